"""Reads shell commands: which programs a line runs, and what each does."""
