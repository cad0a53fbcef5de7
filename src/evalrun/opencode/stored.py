"""What the stored messages of OpenCode's two major versions have in common."""

import re
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from evalrun.transcript.model import CallStatus, Usage

T = TypeVar("T")

KILLED = 128  # a shell reports death by a signal as this plus the signal's number

# A whole pair or an escaped backslash is matched first, so that only a lone half is left for the last branch.
_SURROGATE = re.compile(rb"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w", re.IGNORECASE)
_ERRORS: list[tuple[CallStatus, re.Pattern[str]]] = [
    ("rejected", re.compile(r"The user (rejected permission|dismissed this question|declined this)")),
    ("denied", re.compile(r"The user has specified a rule which prevents you")),
    ("aborted", re.compile(r"Tool execution (aborted|interrupted)")),
    ("invalid", re.compile(r"tool was called with invalid arguments|Invalid arguments for tool")),
    ("invalid", re.compile(r"No tool named|tried to call unavailable tool")),
]


class Cache(Struct, frozen=True):
    read: float = 0
    write: float = 0


class Tokens(Struct, frozen=True):
    input: float = 0
    output: float = 0
    reasoning: float = 0
    cache: Cache = Cache()


class Time(Struct, frozen=True):
    created: float | None = None
    ran: float | None = None
    completed: float | None = None
    start: float | None = None
    end: float | None = None

    @property
    def ms(self) -> int:
        first, last = self.start or self.ran or self.created, self.end or self.completed
        return max(0, int(last - first)) if first and last else 0


def decode(decoder: msgspec.json.Decoder[T], raw: bytes) -> T:
    """JavaScript cuts long output in the middle of an emoji and writes the half, which is not valid Unicode."""
    try:
        return decoder.decode(raw)
    except msgspec.ValidationError:
        raise
    except msgspec.DecodeError as error:
        if end := re.search(r"trailing characters \(byte (\d+)", str(error)):
            rest = raw[int(end[1]) - 1 :]
            if b'"messages"' not in rest and b'"parts"' not in rest:  # a plug-in's log line, and no second export
                return decoder.decode(raw[: int(end[1]) - 1])
        return decoder.decode(whole_characters(raw))


def whole_characters(raw: bytes) -> bytes:
    """OpenCode may cut a long output in the middle of an emoji, and half of one is not valid JSON text."""
    return _SURROGATE.sub(lambda found: found[1] or rb"\ufffd", raw) if b"\\ud" in raw or b"\\uD" in raw else raw


def usage(tokens: Tokens | None, cost: float | None) -> Usage | None:
    if tokens is None:
        return None
    read = tokens.input + tokens.cache.read + tokens.cache.write
    return Usage(int(read), int(tokens.output + tokens.reasoning), cost or 0.0)


def step_usage(step: Any) -> Usage:
    """From the event that ends one reply of the model."""
    return usage(msgspec.convert(step.get("tokens"), Tokens | None), step.get("cost")) or Usage()


def error_status(error: str) -> CallStatus:
    return next((status for status, pattern in _ERRORS if pattern.search(error, 0, 300)), "error")


def whole_number(value: object) -> int | None:
    return value if type(value) is int else None
