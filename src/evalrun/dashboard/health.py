"""Is the agent all right, and if not, since when?"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Literal, NamedTuple

from evalrun.dashboard.series import VERDICTS, Onset, Point, Series, changed
from evalrun.results.record import CaseKey, Result
from evalrun.results.totals import WORST_FIRST, Counts
from evalrun.rules.verdict import Status

LOOK_BACK = 100  # runs in which a case's last verdicts are sought
FLAKY_RUNS = 10
FLAKY_FLIPS = 3  # two flips may be one regression and its fix
DORMANT = timedelta(days=30)

Change = Literal["newly failing", "still failing", "fixed", ""]


class Standing(NamedTuple):
    """A case in the latest run of a series."""

    result: Result
    change: Change
    flaky: bool
    onset: Onset | None  # kept through errors and skips, which settle nothing

    @property
    def notable(self) -> bool:
        return self.result.status in ("fail", "error") or bool(self.change) or self.flaky

    @property
    def urgency(self) -> tuple[int, bool, bool, bool]:
        return (
            WORST_FIRST[self.result.status],
            self.change in ("still failing", ""),
            not self.flaky,
            not self.result.critical,
        )


def standings(series: Series) -> dict[CaseKey, Standing]:
    """The most urgent first."""
    found = [_standing(series, key, result) for key, result in series.latest.cases.items()]
    return {each.result.key: each for each in sorted(found, key=lambda each: (each.urgency, each.result.key))}


def _standing(series: Series, key: CaseKey, result: Result) -> Standing:
    verdicts: list[tuple[Point, Result]] = []  # newest first
    for point in reversed(series.points[-LOOK_BACK:]):
        if len(verdicts) == FLAKY_RUNS:
            break
        if (past := point.cases.get(key)) and past.status in VERDICTS:
            verdicts.append((point, past))
    onset = series.onsets.get(key)
    change: Change = ""
    if result.status == "fail" and onset:
        change = "newly failing" if onset.run is series.latest.run else "still failing"
    elif result.status == "pass" and len(verdicts) > 1 and verdicts[1][1].status == "fail":
        change = "fixed"
    flips = sum(
        new.status != old.status and new.hash == old.hash and not changed(result.agent, before.run, after.run)
        for (after, new), (before, old) in pairwise(verdicts)
    )
    return Standing(result, change, result.flaky or flips >= FLAKY_FLIPS, onset)


def marks(series: Series, points: list[Point]) -> list[dict[str, str]]:
    """For each of the series' last points, what differs from the run before it: a sentence by kind."""
    found = [_marks(series.key.agent, *pair, series.key.regular) for pair in pairwise(points)]
    began = series.after_model and points[0] is series.points[0]
    return [{"model": f"model {series.after_model} → {series.key.model}"} if began else {}, *found]


def _marks(agent: str, before: Point, after: Point, regular: bool) -> dict[str, str]:
    found = {}
    differs = changed(agent, before.run, after.run)
    if "the prompt" in differs:
        found["prompt"] = "prompt changed"
    if "OpenCode" in differs:
        found["opencode"] = f"OpenCode {before.run.opencode} → {after.run.opencode}"
    if regular and (cases := case_changes(before, after)):
        found["cases"] = f"cases: {cases}"
    return found


def case_changes(before: Point, after: Point) -> str:
    old, new = before.cases, after.cases
    numbers = {
        "added": len(new.keys() - old.keys()),
        "removed": len(old.keys() - new.keys()),
        "edited": sum(old[key].hash != result.hash for key, result in new.items() if key in old),
    }
    return ", ".join(f"{number} {what}" for what, number in numbers.items() if number)


class Health(NamedTuple):
    """The latest runs of some series, taken together."""

    series: list[Series]

    @property
    def counts(self) -> Counts:
        return sum((series.latest.counts for series in self.series), Counts())

    @property
    def status(self) -> Status:
        return self.counts.status

    def cases(self, status: Status) -> int:
        """A case that is in two tiers, or ran on two models, is one case."""
        return len({r.key for series in self.series for r in series.latest.results if r.status == status})

    @property
    def drops(self) -> list[tuple[Series, Onset, int]]:
        """The runs at which today's failures began, each with how many did. The largest first, then the newest."""
        groups = defaultdict(list)
        for series in self.series:
            for result in series.latest.results:
                if result.status == "fail" and (onset := series.onsets.get(result.key)):
                    groups[series, onset.run.id, bool(onset.last_pass), tuple(onset.changed), onset.shaky].append(onset)
        found = [(key[0], onsets[0], len(onsets)) for key, onsets in groups.items()]
        return sorted(found, key=lambda drop: (drop[2], not drop[1].shaky, drop[1].run.timestamp), reverse=True)

    @property
    def agents(self) -> set[str]:
        return {series.key.agent for series in self.series}

    @property
    def untested(self) -> list[str]:
        """The agents whose prompt no real model has judged."""
        real = {series.key.agent for series in self.series if not series.scripted and series.latest.counts.judged}
        return sorted({series.key.agent for series in self.series if series.scripted} - real)


def current(every: Iterable[Series]) -> list[Series]:
    """The series that speak for the agents as they are: whole tiers, on the agent's own prompt, still being run."""
    regular = [series for series in every if series.key.regular]
    own = [series for series in regular if not series.key.variant] or regular
    times = [datetime.fromisoformat(series.latest.run.timestamp) for series in own]
    newest = max(times, default=datetime.min)
    awake = [series for series, time in zip(own, times, strict=True) if newest - time <= DORMANT]
    tiers = defaultdict(list)
    for series in awake:
        tiers[series.key[:3]].append(series.latest)
    return [series for series in awake if not _overtaken(series.latest, tiers[series.key[:3]])]


def _overtaken(point: Point, others: list[Point]) -> bool:
    """Whether all that went wrong in this run has since passed in another tier."""
    wrong = {result.key for result in point.results if result.status in ("fail", "error")}
    later = [other for other in others if other.run.timestamp > point.run.timestamp]
    return bool(wrong) and wrong <= {r.key for other in later for r in other.results if r.status == "pass"}
