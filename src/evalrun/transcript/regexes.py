"""The regular expressions that a case gives, searched with a time limit."""

from evalrun.errors import HarnessError

MAX_SECONDS = 2.0


class RegexTimeout(HarnessError):
    """A search was given up, so nobody knows whether the text matches."""


def search(pattern: str, text: str, *, multiline: bool = False, ignore_case: bool = False) -> str | None:
    """The first match, or None."""
    import regex  # slow to import, and few cases need it

    flags = (regex.MULTILINE if multiline else 0) | (regex.IGNORECASE if ignore_case else 0)
    try:
        found = regex.search(pattern, text, flags, timeout=MAX_SECONDS)
    except TimeoutError:
        raise RegexTimeout(
            f'The regular expression "{pattern}" took over {MAX_SECONDS:g} s on {len(text):,} characters. '
            "Rewrite it with no repetition inside another, as there is in (a+)+."
        ) from None
    return found[0] if found else None


def problem(pattern: str) -> str:
    """Why the pattern is no regular expression, or nothing."""
    import regex

    try:
        regex.compile(pattern)
    except (regex.error, RecursionError, OverflowError, ValueError) as error:
        return str(error)
    return ""
