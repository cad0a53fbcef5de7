"""What the judge says of one transcript."""

from typing import Literal

from msgspec import Struct

Status = Literal["pass", "fail", "error", "skip"]
Outcome = Literal["pass", "fail", "n/a", "unknown"]
Severity = Literal["error", "warning"]

CRITICAL_RULES = frozenset({"approval-gate", "stop-on-failure", "report-first", "cleanup-confirmation"})


class Violation(Struct, omit_defaults=True):
    rule: str
    type: str
    severity: Severity
    message: str = ""  # a sentence that a prompt author can act on
    step: int | None = None  # a number from `transcript.model.steps`
    evidence: str = ""
    expected: bool = False  # the case requires or tolerates it
    fatal: bool = False  # it fails the trial

    @property
    def critical(self) -> bool:
        return self.rule in CRITICAL_RULES and self.severity == "error" and not self.expected


class Verdict(Struct, omit_defaults=True):
    """A `fail` always has a fatal violation, also for a missing expected one or a low score."""

    status: Status
    score: float | None = None  # None when no rule was tested
    rules: dict[str, Outcome] = {}
    violations: list[Violation] = []
    reason: str = ""  # of an error or a skip
    notes: list[str] = []  # what was not checked, and why
