"""Reads a command's words: its options, its operands and the files among them."""

import re
from itertools import pairwise

from evalrun.transcript.commands import catalogue as known

_FILE_LITERAL = re.compile(r"[\w./-]*\w\.[A-Za-z]\w{0,5}|[\w.-]*/[\w./-]+")
_IN_PLACE = re.compile(r"-[nErspla0-9]*i.*|--in-place.*")


def operands(words: list[str], valued: frozenset[str] = known.VALUED_OPTIONS) -> list[str]:
    """The arguments that are no option, nor the value of one of the `valued` options."""
    return [word for before, word in pairwise(words) if word and word[0] not in "-+" and before not in valued]


def has_option(words: list[str], letters: str, *long: str) -> bool:
    """Whether one of the short options is given, alone or in a cluster such as `-fd`, or one of the long ones."""
    return any(
        word in long or (word[:1] == "-" and word[1:].isalnum() and any(letter in word for letter in letters))
        for word in words[1:]
    )


def values_of(words: list[str], *options: str) -> list[str]:
    return [value for option, value in pairwise(words) if option in options]


def files_among(words: list[str]) -> list[str]:
    return [word for word in words if _FILE_LITERAL.fullmatch(word) and not word.endswith("...")]


def edits_in_place(words: list[str]) -> bool:
    """For `sed`, `perl` and their kin."""
    return any(_IN_PLACE.fullmatch(word) for word in words)
