"""Paths as a transcript holds them: with forward slashes, and relative to the project when inside it."""

import posixpath
import re
from collections.abc import Container

_ABSOLUTE = re.compile(r"[/~$]|[A-Za-z]:/")
_UNTIDY = re.compile(r"/[./]|\\|/$")


def relative(path: str, directory: str, inside: str = "") -> str:
    """`path` as seen from the project `directory`, when it was written in the project's folder `inside`."""
    if not path:
        return ""
    if directory and path.startswith(f"{directory}/") and not _UNTIDY.search(path):
        return path[len(directory) + 1 :]
    path = path.replace("\\", "/")
    if inside and not _ABSOLUTE.match(path):
        path = f"{inside}/{path}"
    path = posixpath.normpath(path)
    root = directory.replace("\\", "/").rstrip("/")
    if root and f"{path}/".startswith(f"{root}/"):
        return path[len(root) + 1 :] or "."
    return path


def name(path: str) -> str:
    return path.rstrip("/").rpartition("/")[2]


def ends_with(path: str, tail: str) -> bool:
    """By whole segments: `clean-code.md` does not end with `code.md`."""
    return f"/{path}".endswith(f"/{posixpath.normpath(tail).lstrip('/')}")


def holder(path: str, named: Container[str]) -> str:
    """The path itself or its nearest folder that is among the named ones, or nothing."""
    while path and path not in named:
        path = path.rpartition("/")[0]
    return path
