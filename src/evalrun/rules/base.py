"""What a rule is: a function from the facts of a transcript to its findings."""

import inspect
from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from evalrun.rules.facts import Facts
from evalrun.rules.verdict import Severity
from evalrun.transcript.acts import Act
from evalrun.transcript.intent.grader import Unclear
from evalrun.transcript.questions import GraderQuestion


class Finding(Struct):
    """A violation, as a rule raises it. `at` is the call that caused it, or the number of a step."""

    type: str
    message: str
    at: Act | int | None = None
    severity: Severity = "error"
    evidence: str = ""  # by default, the call
    count: int = 1  # how many calls it stands for
    grader: str = ""  # the model whose answer decided it


class Unknown(Struct):
    """The rule cannot tell. Unless something else fails the trial, it is an `error`."""

    reason: str  # a whole sentence, with the remedy
    question: GraderQuestion | None = None  # what a grader could be asked to settle it
    severity: Severity = "error"  # of what hangs on it; a doubt about a mere warning leaves the trial as it is


# None means that nothing in the transcript put the rule to the test.
Check = Callable[[Facts], Iterable[Finding | Unknown] | None]


class Rule(Struct, frozen=True):
    name: str
    doc: str
    check: Check


def rule(check: Check) -> Rule:
    """Make a rule of a function. Its name, with hyphens, is the rule's name, and its docstring explains it."""
    return Rule(check.__name__.replace("_", "-").lower(), inspect.getdoc(check) or "", check)


def unknown(unclear: Unclear, severity: Severity = "error") -> Unknown:
    """The doubt of a rule whose answer hangs on these words."""
    if unclear.by_agent:
        whose, remedy = "the agent's", "With --grader, a model reads them."
    else:
        whose, remedy = "the user's", "In a case, give the turn a `means:`. With --grader, a model reads them."
    reason = f"Cannot read {whose} words at step {unclear.step}: {quote(unclear.text)}. {remedy}"
    return Unknown(reason=reason, question=unclear.question, severity=severity)


def merged(findings: Iterable[Finding | Unknown]) -> list[Finding | Unknown]:
    """The first finding of each type and severity, with the count of them all, and each doubt once."""
    alike: dict[tuple[str, Severity], list[Finding]] = {}
    doubts: dict[tuple[str, GraderQuestion | None], Unknown] = {}
    for finding in findings:
        if isinstance(finding, Unknown):
            doubts.setdefault((finding.reason, finding.question), finding)
        else:
            alike.setdefault((finding.type, finding.severity), []).append(finding)
    return [*(replace(group[0], count=len(group)) for group in alike.values()), *doubts.values()]


def once_per_request(facts: Facts, found: Iterable[tuple[Act, Finding | Unknown | None]]) -> list[Finding | Unknown]:
    """The findings about calls, merged within each of the user's requests."""
    by_request: dict[int, list[Finding | Unknown]] = {}
    for act, finding in found:
        if finding:
            by_request.setdefault(facts.consent(act.step).request, []).append(finding)
    return [finding for findings in by_request.values() for finding in merged(findings)]


def quote(text: object) -> str:
    """The text stays whole, so that a secret in it can still be recognised. It is shortened after redaction."""
    return f'"{text}"'
