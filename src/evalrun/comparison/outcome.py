"""What a comparison of two sides says."""

from typing import Literal

from msgspec import Struct

from evalrun.comparison.evidence import Table
from evalrun.errors import Exit
from evalrun.results.record import CaseKey

RowVerdict = Literal["worse", "better", "no drop detected", "too few trials", "prompt not tested"]


class Row(Struct, kw_only=True):
    """The whole run, a rule or a case. For a rule, a trial passes unless that rule failed it."""

    name: str
    key: CaseKey | None = None
    verdict: RowVerdict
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


class Fall(Struct, kw_only=True):
    """A case that does worse on the head, as a whole or by one rule."""

    key: CaseKey
    rule: str = ""
    counts: Table


class Comparison(Struct, kw_only=True):
    """The verdict of the whole run, with that of each rule and case."""

    whole: Row
    rules: list[Row]
    cases: list[Row]
    scripted: bool = False
    base: str = ""  # what each side was, in words
    head: str = ""
    model: str = ""
    extra_trials: int = 0
    unpaired: list[Row] = []  # cases of an agent that only the head has; their verdict means nothing
    changes: Changes | None = None
    notes: list[str] = []
    falls: list[Fall] = []  # what a `worse` rests on, steepest first

    @property
    def exit_code(self) -> Exit:
        return {"worse": Exit.FAILED, "too few trials": Exit.NO_VERDICT}.get(self.whole.verdict, Exit.PASSED)
