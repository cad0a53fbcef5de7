"""How the pages say numbers, times and names."""

from datetime import UTC, datetime

from evalrun import wording
from evalrun.dashboard.series import SeriesKey
from evalrun.results.record import Result, Run, Tally
from evalrun.results.trial import NOT_TESTED, RECORDED, SCRIPTED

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
    return "$0" if not dollars else f"${dollars:,.2f}" if dollars >= 0.1 else f"${dollars:.4f}".rstrip("0")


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


def setup(key: SeriesKey) -> str:
    return f"{model(key.model)} · variant {key.variant}" if key.variant else model(key.model)


def causes(result: Result) -> list[Tally]:
    """The violations that the case did not ask for, those that failed it first."""
    return sorted(
        (each for each in result.violations if not each.expected),
        key=lambda v: (v.rule not in result.broken, v.severity),
    )
