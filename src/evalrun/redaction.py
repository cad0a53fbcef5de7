"""Take secrets out of whatever is printed or stored."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from msgspec import Struct, structs

T = TypeVar("T")

REDACTED = "[redacted]"
SECRET_NAME = re.compile(r"key|token|secret|passw|credential|authorization|^access$|^refresh$", re.IGNORECASE)
SHORTEST = 8  # anything shorter would garble ordinary text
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


def redactor(secrets: Iterable[str]) -> Callable[[str], str]:
    # A plain short word is a placeholder, such as a local server's "anything".
    known = {s for s in secrets if len(s) >= SHORTEST and not (s.isalpha() and s.islower() and len(s) < 12)}
    pattern = re.compile("|".join([*map(re.escape, sorted(known, key=len, reverse=True)), *KNOWN_SHAPES]))
    cues = (*known, *CUES)
    # Plain searches are many times quicker than the pattern, and nearly all text has nothing to hide.
    return lambda text: pattern.sub(REDACTED, text) if any(map(text.__contains__, cues)) else text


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
