"""Looks for a case's words in a reply or a file."""

import re

from evalrun.rules.base import quote

_BREAK = re.compile(r"\n|(?<=[.!?])\s")


def find(words: str, text: str, ignore_case: bool) -> str | None:
    """The words as the text spells them, or None."""
    if not ignore_case:
        return words if words in text else None
    found = re.search(re.escape(words), text, re.IGNORECASE)
    return found[0] if found else None


def near_miss(words: str, text: str, verb: str) -> str:
    """A sentence on what differs from the words only in letter case, spaces or punctuation, or nothing."""
    if spelling := find(words, text, ignore_case=True):
        return f" It {verb} {quote(spelling)}; `ignoreCase: true` accepts that."
    parts = re.findall(r"[^\W_]+", words)
    found = re.search(r"[\W_]{0,4}".join(parts), text, re.IGNORECASE) if len(parts) > 1 else None
    return f" It {verb} {quote(found[0])}." if found else ""


def sentence_with(words: str, text: str) -> str:
    """The whole sentence or line in which the words first stand."""
    at = text.find(words)
    start = max((found.end() for found in _BREAK.finditer(text, 0, at)), default=0)
    end = _BREAK.search(text, at + len(words))
    return text[start : end.start() if end else None].strip()
