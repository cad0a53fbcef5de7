"""OpenCode's patterns: `*` is any text, slashes too, `?` is one character, and a closing " *" is optional."""

import fnmatch
import re
from collections.abc import Iterable, Sequence
from functools import cache

OTHER = "\uffff"  # stands for a character that no pattern names
MOST_STATES = 20_000


def matches(text: str, pattern: str) -> bool:
    """Whether the whole text matches the pattern."""
    return bool(_regex(pattern).match(text.replace("\\", "/")))


@cache
def _regex(pattern: str) -> re.Pattern[str]:
    """fnmatch's expressions never backtrack over a star, however many there are."""
    return re.compile("|".join(fnmatch.translate(form.replace("[", "[[]")) for form in _forms(pattern)))


def _forms(pattern: str) -> list[str]:
    pattern = pattern.replace("\\", "/")
    return [pattern, pattern[:-2]] if pattern.endswith(" *") else [pattern]


def typical(pattern: str) -> str:
    """A match that only a pattern as wide as this one matches too."""
    return pattern.replace("*", OTHER * 8).replace("?", OTHER)


def overlap(one: str, other: str, but: Sequence[str] = ()) -> bool:
    """Whether some text matches both patterns and none of `but`. Where that is too hard to tell, it is taken to."""
    if not _may_meet(one, other):
        return False
    # Most questions are settled by one of these.
    for text in (typical(one), typical(other), typical(one + other), typical(other + one)):
        if matches(text, one) and matches(text, other) and not any(matches(text, pattern) for pattern in but):
            return True
    excluded = _start(pattern for pattern in but if _may_meet(pattern, one) and _may_meet(pattern, other))
    todo = [(left, right, excluded) for left in _start([one]) for right in _start([other])]
    seen = set(todo)
    while todo and len(seen) < MOST_STATES:
        left, right, excluded = todo.pop()
        if "*" in excluded or not (left and right):
            if not (left or right or "" in excluded):
                return True
            continue
        # Where both are free, a character that no pattern names escapes the most of `but`.
        character = next((rest[0] for rest in (left, right) if rest[0] not in "*?"), OTHER)
        lefts = _step(frozenset([left]), character)
        rights = _step(frozenset([right]), character)
        after = _step(excluded, character)
        fresh = {(left, right, after) for left in lefts for right in rights} - seen
        seen |= fresh
        todo += fresh
    return bool(todo)


def _may_meet(one: str, other: str) -> bool:
    one, other = _fixed_start(one), _fixed_start(other)
    return one.startswith(other) or other.startswith(one)


@cache
def _fixed_start(pattern: str) -> str:
    return re.split(r" ?\*|\?|\\", pattern, maxsplit=1)[0]


def _start(patterns: Iterable[str]) -> frozenset[str]:
    """A state is the set of pattern ends that the rest of the text may match."""
    forms = (re.sub(r"\*+", "*", form) for pattern in patterns for form in _forms(pattern))
    return frozenset(rest for form in forms for rest in _skipping(form))


def _skipping(rest: str) -> tuple[str, ...]:
    return (rest, rest[1:]) if rest.startswith("*") else (rest,)


def _step(rests: frozenset[str], character: str) -> frozenset[str]:
    moved = (rest if rest[0] == "*" else rest[1:] for rest in rests if rest and rest[0] in ("*", "?", character))
    return frozenset(end for rest in moved for end in _skipping(rest))
