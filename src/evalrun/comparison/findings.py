"""What a comparison of two sides says."""

from typing import Literal

from msgspec import Struct

from evalrun.comparison.evidence import Table
from evalrun.errors import Exit
from evalrun.results.record import CaseKey

Finding = Literal["worse", "better", "no drop detected", "too few trials", "prompt not tested"]


class Row(Struct, kw_only=True):
    """The whole run, a rule or a case. For a rule, a trial passes unless that rule failed it."""

    name: str
    key: CaseKey | None = None
    finding: Finding
    counts: Table
    errors: tuple[int, int] = (0, 0)  # base, head
    p: float | None = None  # of a `worse` or a `better`; it allows for the looks, not for the other rows
    smallest_drop: float | None = None  # from 0 to 1; None if no drop could have been seen
    why: str = ""  # too few trials
    blocks: bool = False  # so much is unknown that the whole run has no verdict


class Changes(Struct):
    """How the head's cases and settings differ from the base's."""

    added: list[CaseKey] = []
    changed: list[CaseKey] = []
    deleted: list[CaseKey] = []
    notes: list[str] = []


class Comparison(Struct, kw_only=True):
    whole: Row
    rules: list[Row]
    cases: list[Row]
    scripted: bool = False
    base: str = ""  # what each side was, in words
    head: str = ""
    model: str = ""
    extra_trials: int = 0
    unpaired: list[Row] = []  # cases of an agent that only the head has; their finding means nothing
    changes: Changes | None = None
    notes: list[str] = []

    @property
    def exit(self) -> Exit:
        return {"worse": Exit.FAILED, "too few trials": Exit.NO_VERDICT}.get(self.whole.finding, Exit.PASSED)
