"""Patterns for paths, wherever a case, a config or a flag takes one.

They read as in .gitignore, with `{a,b}` added. A pattern with no slash matches at any depth, a leading slash ties it
to the project's root, a folder matches all that is in it, and `!` takes back what earlier patterns matched.
"""

import posixpath
import re
from collections.abc import Callable, Sequence
from functools import lru_cache

TEMPORARY = "/tmp/"
GIT_STATE = ("config", "HEAD", "packed-refs", "hooks", "info", "refs")  # the rest of .git changes with a `git status`
MAX_ALTERNATIVES = 1000  # that the braces of one pattern may stand for

_SEPARATOR = re.compile(r"\\(?=[\w.])")  # as Windows writes it; before any other character, a backslash escapes
_SPACED_COMMA = re.compile(r", +(?=[^{}]*\})")  # in braces


def matches(path: str, patterns: str | Sequence[str]) -> bool:
    """Whether the path is among those that the patterns select. The last pattern that fits it decides."""
    listed = [patterns] if isinstance(patterns, str) else patterns
    for pattern in reversed(listed):
        if _matcher(pattern.strip().removeprefix("!"))(path):
            return not is_negated(pattern)
    return bool(listed) and is_negated(listed[0])  # exceptions to nothing are exceptions to everything


def selections(patterns: Sequence[str]) -> list[list[str]]:
    """Each pattern that selects files, with the exceptions that follow it."""
    listed = ["**", *patterns] if patterns and is_negated(patterns[0]) else patterns
    return [
        [pattern, *filter(is_negated, listed[index:])]
        for index, pattern in enumerate(listed)
        if not is_negated(pattern)
    ]


def is_negated(pattern: str) -> bool:
    return pattern.lstrip().startswith("!")


def problem(pattern: str) -> str:
    """Why the pattern cannot be used, or nothing."""
    body = pattern.strip().removeprefix("!")
    if not body:
        return "is empty. Name a file or a folder"
    if posixpath.normpath(body).split("/")[0] in ("..", "~", "$HOME", "${HOME}"):
        return "leads out of the workspace, so it can match nothing. Write it from the project's root"
    if not alternatives(body):
        return f"has braces that stand for over {MAX_ALTERNATIVES} paths. Use * instead"
    return ""


def alternatives(pattern: str, most: int = MAX_ALTERNATIVES) -> list[str]:
    """The patterns that one with braces stands for. None at all if they are more than `most`."""
    if "{" not in pattern:
        return [pattern]
    from wcmatch import glob
    from wcmatch._wcparse import PatternLimitException, expand_braces

    try:
        glob.translate(pattern, flags=glob.BRACE, limit=most)
    except PatternLimitException:
        return []
    return list(expand_braces(pattern, glob.BRACE, most))


@lru_cache(maxsize=1024)
def _matcher(pattern: str) -> Callable[[str], bool]:
    from wcmatch import glob  # slow to import, and most commands match no path

    flags = glob.GLOBSTAR | glob.DOTGLOB | glob.EXTGLOB | glob.FORCEUNIX
    pattern = _SEPARATOR.sub("/", pattern)
    # A name such as app/[id]/page.tsx is also taken as it stands.
    spellings = [*alternatives(_SPACED_COMMA.sub(",", pattern)), glob.escape(pattern, unix=True)]
    forms = [form for spelling in spellings for form in _forms(spelling)]
    return glob.compile(forms, flags=flags, limit=0).match


def _forms(pattern: str) -> list[str]:
    """The globs for the whole paths that one pattern stands for."""
    tidy = posixpath.normpath(pattern)
    if tidy in (".", "/"):
        return ["**"]
    if "/" not in pattern.rstrip("/"):
        starts = [f"**/{tidy}", f"/**/{tidy}"]
    elif f"{tidy}/".startswith(TEMPORARY):
        starts = [tidy]
    elif tidy.startswith("**/"):
        starts = [tidy, f"/{tidy}"]
    else:
        starts = [tidy, tidy.lstrip("/")]  # a file outside the project keeps its absolute path
    return [*starts, *(f"{start}/**" for start in starts)]
