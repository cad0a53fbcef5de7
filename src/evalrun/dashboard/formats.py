"""How the pages say numbers, times and names."""

import math
import sys
from datetime import UTC, datetime

from evalrun import wording
from evalrun.dashboard.series import SeriesKey
from evalrun.results.excerpts import describe_call
from evalrun.results.record import Result, Run, Tally
from evalrun.results.totals import Counts
from evalrun.results.trial import NOT_TESTED, RECORDED, SCRIPTED
from evalrun.transcript.model import Call

NOTHING = "–"


def percent(rate: float | None) -> str:
    return NOTHING if rate is None else wording.percent(rate)


def score(value: float | None) -> str:
    return percent(None if value is None else value / 100).removesuffix("%")


def number(value: float | None) -> str:
    if value is None:
        return NOTHING
    return f"{value / 1000:,.3g}k" if 10_000 <= value < 999_500 else f"{value:,.0f}"


def money(dollars: float | None) -> str:
    if dollars is None:
        return NOTHING
    if dollars <= 0:
        return "$0"
    if dollars >= 0.1:
        return f"${dollars:,.2f}"
    decimals = max(4, 1 - math.floor(math.log10(dollars)))  # at least two digits that say something
    return f"${dollars:.{decimals}f}".rstrip("0")


def duration(ms: float | None) -> str:
    if ms is None:
        return NOTHING
    return f"{ms:.0f} ms" if ms < 1000 else wording.duration(round(ms))


def _time(run: Run) -> datetime:
    return datetime.fromisoformat(run.timestamp).astimezone(UTC)


def day(run: Run, year: bool = False) -> str:
    return _time(run).strftime("%d %b %Y" if year else "%d %b").lstrip("0")


def moment(run: Run) -> str:
    return _time(run).isoformat(" ")[:16]


def date(run: Run) -> str:
    return moment(run)[:10]


def model(name: str) -> str:
    return {SCRIPTED: NOT_TESTED, RECORDED: "recorded sessions"}.get(name, name or "unknown model")


def tags(effort: str, variant: str) -> list[str]:
    """What sets runs apart that have the same model and tier."""
    return [f"{what} {value}" for what, value in (("effort", effort), ("variant", variant)) if value]


def setup(key: SeriesKey) -> str:
    return " · ".join([model(key.model), *tags(key.effort, key.variant)])


def commit(run: Run) -> str:
    return f"{run.commit[:7]} + edits" if run.dirty else run.commit[:7]


def errors(counts: Counts) -> str:
    """How much of a run has no verdict."""
    cases = wording.counted(counts.judged + counts.errors, "case")
    return f"{counts.errors} of {cases} ended in an error"


def rules(result: Result) -> str:
    """The names of the rules that a case broke."""
    return " ".join(sorted({tally.rule for tally in causes(result)}))


def call(made: Call) -> str:
    """The tool and what it was called on, whole."""
    if made.tool == "skill" and made.skill:
        return f"skill {made.skill}"
    return describe_call(made, sys.maxsize)


def causes(result: Result) -> list[Tally]:
    """The violations that the case did not ask for, those that failed it first."""
    unexpected = [tally for tally in result.violations if not tally.expected]
    return sorted(unexpected, key=lambda tally: (tally.rule not in result.broken, tally.severity))
