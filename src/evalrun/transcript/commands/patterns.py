"""Patterns for commands, such as `git push*`, matched against what a line really runs."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from evalrun.transcript.commands import catalogue as known
from evalrun.transcript.commands.arguments import has_option, operands
from evalrun.transcript.commands.shell import Command
from evalrun.transcript.commands.wrappers import program_name

_VALUED = known.TOOL_OPTIONS | {"-c"}
_ESCAPED = re.compile(r"\\(\W)")
_SHORT_OPTIONS = re.compile(r"-[A-Za-z]{1,3}")


def fits(command: Command, pattern: str) -> bool:
    """Whether the command, with or without its wrappers, begins with words that fit the pattern.

    Options that the pattern leaves out are passed over, and those that it names may stand anywhere.
    """
    pattern = _ESCAPED.sub(_literal, " ".join(pattern.split()))
    if _begins(command.written, pattern):
        return True
    return any(_begins(" ".join(words), pattern) or _fits_in_any_order(words, pattern) for words in _spellings(command))


def _literal(escaped: re.Match[str]) -> str:
    return f"[{escaped[1]}]" if escaped[1] in "*?[" else escaped[1]


def _spellings(command: Command) -> Iterator[list[str]]:
    for words in filter(None, [command.words, *command.wrappers]):
        yield words
        yield [program_name(words[0]), *words[1:]]


def _begins(text: str, pattern: str) -> bool:
    return fnmatchcase(text, pattern) or fnmatchcase(text, f"{pattern} *")


def _fits_in_any_order(words: list[str], pattern: str) -> bool:
    wanted = pattern.split()
    options = [word for word in wanted if word.startswith("-")]
    rest = " ".join(word for word in wanted if word not in options)
    if not all(_has_option(words, option) for option in options):
        return False
    # Whether an option takes a value is not known for every program, so both readings count.
    readings = (operands(words, _VALUED), operands(words, frozenset()))
    return any(_begins(" ".join([words[0], *given]), rest) for given in readings)


def _has_option(words: list[str], option: str) -> bool:
    if any(fnmatchcase(word, option) for word in words):
        return True
    letters = option.rstrip("*")
    return bool(_SHORT_OPTIONS.fullmatch(letters)) and all(has_option(words, letter) for letter in letters[1:])
