"""Keeps the server and each of its commands inside their own folders."""
