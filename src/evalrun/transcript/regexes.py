"""The regular expressions that a case gives, searched with a time limit."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from evalrun.errors import HarnessError

MAX_SECONDS = 2.0

_interruption: type[BaseException] | None = None  # what every search raises, once a signal has come


class RegexTimeout(HarnessError):
    """A search was given up, so nobody knows whether the text matches."""


def search(pattern: str, text: str, *, multiline: bool = False, ignore_case: bool = False) -> str | None:
    """The first match, or None."""
    import regex  # slow to import, and few cases need it

    flags = (regex.MULTILINE if multiline else 0) | (regex.IGNORECASE if ignore_case else 0)
    compiled = regex.compile(pattern, flags)
    if _interruption:
        raise _interruption
    try:
        found = compiled.search(text, timeout=MAX_SECONDS)
    except TimeoutError:
        raise RegexTimeout(
            f'The regular expression "{pattern}" took over {MAX_SECONDS:g} s on {len(text):,} characters. '
            "Rewrite it with no repetition inside another, as there is in (a+)+."
        ) from None
    return found[0] if found else None


@contextmanager
def interruptible(error: type[BaseException]) -> Iterator[Callable[[FrameType | None], None]]:
    """Gives a function for a signal's handler, which makes the search under way and all later ones raise `error`."""
    global _interruption

    def interrupt(frame: FrameType | None) -> None:
        global _interruption
        _interruption = error
        if frame and frame.f_code is search.__code__:
            raise error

    try:
        yield interrupt
    finally:
        _interruption = None


def problem(pattern: str) -> str:
    """Why the pattern is no regular expression, or nothing."""
    import regex

    try:
        regex.compile(pattern)
    except (regex.error, RecursionError, OverflowError, ValueError) as error:
        return str(error)
    return ""
