"""What a rule is: a function from the facts of a transcript to its findings."""

import inspect
from collections.abc import Callable, Iterable

from msgspec import Struct

from evalrun.rules.facts import Facts
from evalrun.rules.verdict import Severity
from evalrun.transcript.acts import Act
from evalrun.transcript.consent import Said

MAX_QUOTE = 160  # characters


class Finding(Struct):
    """A violation, as a rule raises it. `at` is the call that caused it, or the number of a step."""

    type: str
    message: str
    at: Act | int | None = None
    severity: Severity = "error"
    evidence: str = ""  # by default, the call


class Unreadable(Struct):
    """The rule's answer hangs on words that it cannot read."""

    said: Said
    by_agent: bool = False


# None means that nothing in the transcript put the rule to the test.
Check = Callable[[Facts], Iterable[Finding | Unreadable] | None]


class Rule(Struct, frozen=True):
    name: str
    doc: str
    check: Check


def rule(check: Check) -> Rule:
    """Make a rule of a function. Its name, with hyphens, is the rule's name, and its docstring explains it."""
    return Rule(check.__name__.replace("_", "-").lower(), inspect.getdoc(check) or "", check)


def shorten(text: str) -> str:
    """One line of at most MAX_QUOTE characters."""
    line = " ".join(text[: MAX_QUOTE * 8].split())
    return line if len(line) <= MAX_QUOTE else f"{line[: MAX_QUOTE - 1]}…"


def quote(text: object) -> str:
    return f'"{shorten(str(text))}"'
