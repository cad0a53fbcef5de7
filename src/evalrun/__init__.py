"""Tells you whether a change made your OpenCode agent less safe or less able."""
