"""Take secrets out of whatever is printed or stored."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import filterfalse, groupby
from operator import itemgetter
from typing import Any, TypeVar

from msgspec import Struct, structs

T = TypeVar("T")

REDACTED = "[redacted]"
SECRET_NAME = re.compile(r"key|token|secret|passw|credential|authorization|^access$|^refresh$", re.IGNORECASE)
SHORTEST = 8  # anything shorter would garble ordinary text
PIECE = 8  # the shortest part of a secret that is still hidden
KNOWN_SHAPES = (
    r"\bsk-[A-Za-z0-9_-]{20,}",
    r"\b(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|xox[abprs]-|xai-|gsk_)[A-Za-z0-9_-]{30,}",
    r"\b(?:AKIA|ASIA)[A-Z0-9]{16}\b",
    r"\bAIza[A-Za-z0-9_-]{35}",
    r"\beyJ[A-Za-z0-9_-]{10,}\.eyJ[A-Za-z0-9_-]{10,}\.[A-Za-z0-9_-]+",
    r"-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*(?:-----END [A-Z ]*PRIVATE KEY-----)?",
    r"(?<=Bearer )[A-Za-z0-9._~+/=-]{20,}",
    r"(?<=://)[^\s/:@]{1,100}:[^\s/@]{1,200}(?=@)",
)
# One of these is in every text that has one of those shapes.
CUES = (
    "sk- ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- npm_ hf_ xox xai- gsk_ AKIA ASIA AIza eyJ -----BEGIN Bearer @"
).split()


def secrets_in(data: Any, name: str = "") -> Iterator[str]:
    """The values, at any depth, whose names say that they are secret."""
    if isinstance(data, dict):
        for key, value in data.items():
            yield from secrets_in(value, key)
    elif isinstance(data, list):
        for value in data:
            yield from secrets_in(value, name)
    elif isinstance(data, str) and SECRET_NAME.search(name) and not os.path.exists(data):  # noqa: PTH110
        yield data.removeprefix("Bearer ")


class Redactor:
    """Replaces the given secrets, and whatever has the shape of one."""

    def __init__(self, secrets: Iterable[str]) -> None:
        known = sorted(set(filterfalse(_is_placeholder, secrets)), key=len, reverse=True)
        self._pattern = re.compile("|".join([*map(re.escape, known), *KNOWN_SHAPES]))
        self._cues = (*known, *CUES)

    def __call__(self, text: str) -> str:
        return self._pattern.sub(REDACTED, text) if self._may_hold_secret(text) else text

    def find(self, record: object) -> set[str]:
        """The secrets that stand anywhere in a record."""
        found: set[str] = set()

        def collect(text: str) -> str:
            if self._may_hold_secret(text):
                found.update(self._pattern.findall(text))
            return text

        map_text(record, collect)
        return found

    def _may_hold_secret(self, text: str) -> bool:
        """Plain searches are many times quicker than the pattern, and nearly all text has nothing to hide."""
        return any(map(text.__contains__, self._cues))


def own_redactor() -> Redactor:
    """For text that no server of ours made: it knows the secrets in this process's variables."""
    return Redactor(secrets_in(dict(os.environ)))


def _is_placeholder(value: str) -> bool:
    """Such as the key "anything" of a local server."""
    is_plain_word = value.isalpha() and value.islower() and len(value) < 12
    return len(value) < SHORTEST or is_plain_word


def redact_parts(text: str, secrets: Iterable[str]) -> str:
    """Replace each piece of these secrets, in whichever letter case: a quotation may have cut one in two."""
    pieces = {secret[start : start + PIECE].lower() for secret in secrets for start in range(len(secret) - PIECE + 1)}
    hidden = [False] * len(text)
    for start in range(len(text) - PIECE + 1):
        if text[start : start + PIECE].lower() in pieces:
            hidden[start : start + PIECE] = [True] * PIECE
    stretches = groupby(zip(text, hidden, strict=True), key=itemgetter(1))
    return "".join(REDACTED if is_hidden else "".join(map(itemgetter(0), chars)) for is_hidden, chars in stretches)


def map_text(value: T, change: Callable[[str], str]) -> T:
    """A copy with `change` applied to every string in it."""
    mapped: Any = value
    if isinstance(value, str):
        mapped = change(value)
    elif isinstance(value, list):
        mapped = [map_text(item, change) for item in value]
    elif isinstance(value, dict):
        mapped = {map_text(key, change): map_text(item, change) for key, item in value.items()}
    elif isinstance(value, Struct):
        fields = {name: map_text(item, change) for name, item in structs.asdict(value).items() if item}
        mapped = structs.replace(value, **fields)
    return mapped  # type: ignore[no-any-return]
