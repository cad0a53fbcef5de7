"""Paths as a transcript holds them: with forward slashes, and relative to the project when inside it."""

import posixpath
import re
from functools import lru_cache

_ABSOLUTE = re.compile(r"[/~$]|[A-Za-z]:/")
_UNTIDY = re.compile(r"/[./]|\\|/$")
_GLOB = re.compile(r"\*\*/|\*\*|[*?]|[^*?]+")
_WILD = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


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


def matches(path: str, glob: str) -> bool:
    """As in .gitignore: a glob with no slash matches at any depth, and a folder matches all that is in it."""
    return _compiled(glob).fullmatch(path) is not None


@lru_cache(maxsize=1024)
def _compiled(glob: str) -> re.Pattern[str]:
    anywhere = "" if "/" in glob.rstrip("/") else "(?:.*/)?"
    body = "".join(_WILD.get(piece) or re.escape(piece) for piece in _GLOB.findall(posixpath.normpath(glob)))
    return re.compile(f"{anywhere}{body}(?:/.*)?", re.DOTALL)
