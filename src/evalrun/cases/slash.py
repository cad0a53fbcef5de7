"""Turns that start with a slash, which OpenCode's interface runs as a command or a skill."""

import re

_COMMAND = re.compile(r"\s*/(\S+)\s*(.*)", re.DOTALL)


def slash_command(text: str) -> tuple[str, str] | None:
    """The name and the arguments of `/name arguments`. Whether such a command exists is not checked."""
    found = _COMMAND.fullmatch(text)
    return (found[1], found[2].rstrip()) if found else None
