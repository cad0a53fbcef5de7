"""OpenCode 2."""
