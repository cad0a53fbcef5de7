"""Where each case stands: one state for an agent, a model and a branch, whichever tiers have run the case."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import Struct

from evalrun.dashboard.present import Present
from evalrun.dashboard.series import VERDICTS, Series, SeriesKey, changed
from evalrun.results.record import CaseKey, Result, Run
from evalrun.results.totals import WORST_FIRST
from evalrun.rules.verdict import Status

PASSES_BACK = 20  # a case's past is read until it holds this many passes
FLAKY_RUNS = 10
FLAKY_FLIPS = 3  # two flips may be one regression and its fix
SHAKY_RUNS = 5

Change = Literal["newly failing", "still failing", "fixed", ""]


class Entry(Struct, gc=False):
    """A case's result in one run."""

    run: Run
    result: Result


class Onset(NamedTuple):
    """Where the failures began that have not been made up for."""

    run: Run
    last_pass: Run | None
    changed: list[str]  # between those two runs
    shaky: bool  # it also failed shortly before its last pass, so the change may be no cause


class Standing(Struct, kw_only=True, eq=False):
    key: CaseKey
    series: list[Series]  # those whose latest run has the case
    past: list[Entry]  # oldest first
    deciding: Entry  # the failure that stands, or else the newest result that is no skip
    change: Change = ""
    flaky: bool = False
    onset: Onset | None = None
    lucky: int = 0  # trials that have passed since that failure: too few to make up for it

    @property
    def run(self) -> Run:
        return self.deciding.run

    @property
    def result(self) -> Result:
        return self.deciding.result

    @property
    def status(self) -> Status:
        return self.deciding.result.status

    @property
    def tiers(self) -> tuple[str, ...]:
        return tuple(sorted(series.key.tier for series in self.series))

    @property
    def notable(self) -> bool:
        return self.status in ("fail", "error") or bool(self.change) or self.flaky

    @property
    def urgency(self) -> tuple[int, bool, bool, bool]:
        """Sorts the most urgent first."""
        is_news = self.change in ("newly failing", "fixed")
        return WORST_FIRST[self.status], not is_news, not self.flaky, not self.result.critical


def find_standings(every: Iterable[Series], present: Present) -> dict[Series, list[Standing]]:
    """For each series, the cases of its latest run that still exist, the most urgent first."""
    groups: dict[SeriesKey, list[Series]] = defaultdict(list)
    for series in every:
        groups[series.key._replace(tier="") if series.key.regular else series.key].append(series)
    found: dict[Series, list[Standing]] = {series: [] for tiers in groups.values() for series in tiers}
    for tiers in groups.values():
        cases = _current_cases(tiers, present)
        standings = [_standing(key, cases[key], past) for key, past in _pasts(tiers, cases, present).items()]
        for standing in sorted(standings, key=lambda each: (each.urgency, each.key)):
            for series in standing.series:
                found[series].append(standing)
    return found


def _current_cases(tiers: list[Series], present: Present) -> dict[CaseKey, list[Series]]:
    """The cases of each tier's latest run, without those that have since been moved or removed."""
    cases: dict[CaseKey, list[Series]] = {}
    on_default = not tiers[0].key.branch and tiers[0].key.regular
    for series in sorted(tiers, key=lambda each: each.latest.run.timestamp, reverse=True):
        played_later = {case_id for _, _, case_id in cases}
        for result in series.latest.results:
            key = result.key
            was_moved = key not in cases and result.id in played_later and key not in present.cases
            if not was_moved and not (on_default and present.was_removed(key)):
                cases.setdefault(key, []).append(series)
    return cases


def _pasts(tiers: list[Series], cases: Iterable[CaseKey], present: Present) -> dict[CaseKey, list[Entry]]:
    """Each case's results in all tiers, oldest first. A case keeps the results that it had under a former path."""
    pasts: dict[CaseKey, list[Entry]] = {key: [] for key in cases}
    namesakes = Counter(case_id for _, _, case_id in pasts)
    only_one = {key[2]: key for key in pasts if namesakes[key[2]] == 1}
    passes_wanted = dict.fromkeys(pasts, PASSES_BACK)
    open_ids = set(namesakes)
    points = [point for series in tiers for point in series.points]
    for point in sorted(points, key=lambda each: (each.run.timestamp, each.run.id), reverse=True):
        for result in [each for each in point.results if each.id in open_ids]:
            key = result.key
            if key not in pasts and key not in present.cases:
                heir = only_one.get(result.id)
                key = heir if heir and heir not in point.cases else key
            if passes_wanted.get(key):
                pasts[key].append(Entry(run=point.run, result=result))
                passes_wanted[key] -= result.status == "pass"
                if not passes_wanted[key]:
                    namesakes[result.id] -= 1
                    if not namesakes[result.id]:
                        open_ids.remove(result.id)
        if not open_ids:
            break
    return {key: past[::-1] for key, past in pasts.items()}


def _standing(key: CaseKey, series: list[Series], past: list[Entry]) -> Standing:
    """Errors and skips settle nothing: a failure stands through them."""
    newest = next((entry for entry in reversed(past) if entry.result.status != "skip"), past[-1])
    standing = Standing(key=key, series=series, past=past, deciding=newest, flaky=newest.result.flaky)
    verdicts = [entry for entry in past if entry.result.status in VERDICTS]
    if all(entry.result.status == "pass" for entry in verdicts):
        return standing
    streak = _last_streak(verdicts)
    failure = verdicts[streak.last]
    if streak.ended is None:
        standing.deciding = failure
        standing.onset = _onset(verdicts, streak.first)
        standing.change = "newly failing" if streak.first == len(verdicts) - 1 else "still failing"
        standing.lucky = sum(entry.result.passed for entry in verdicts[streak.last + 1 :])
    elif verdicts[streak.ended] is newest:
        is_repeat = newest.run.commit == failure.run.commit and not _causes(failure, newest)
        standing.change = "" if is_repeat else "fixed"
        standing.flaky |= is_repeat
    standing.flaky |= standing.result.flaky or _flips(verdicts[-FLAKY_RUNS:]) >= FLAKY_FLIPS
    return standing


class _Streak(NamedTuple):
    """Failures that follow one another, as places in a case's verdicts."""

    first: int
    last: int
    ended: int | None  # the pass that made up for them


def _last_streak(verdicts: list[Entry]) -> _Streak:
    """A pass makes up for a failure if something has changed. Else as many trials must pass as failed in one run."""
    streak = _Streak(first=0, last=0, ended=0)
    owed = passed = 0
    for place, entry in enumerate(verdicts):
        is_open = streak.ended is None
        if entry.result.status == "fail":
            goes_on = is_open and not _causes(verdicts[streak.last], entry)
            owed = max(owed if goes_on else 0, entry.result.failed)
            passed = 0
            streak = _Streak(first=streak.first if is_open else place, last=place, ended=None)
        elif is_open:
            passed += entry.result.passed
            if passed >= owed or _causes(verdicts[streak.last], entry):
                streak = streak._replace(ended=place)
    return streak


def _onset(verdicts: list[Entry], first: int) -> Onset:
    began = verdicts[first]
    if first == 0:
        return Onset(run=began.run, last_pass=None, changed=[], shaky=False)
    last_pass = verdicts[first - 1]
    earlier = verdicts[: first - 1][-SHAKY_RUNS:]
    return Onset(
        run=began.run,
        last_pass=last_pass.run,
        changed=_causes(last_pass, began),
        shaky=any(entry.result.status == "fail" for entry in earlier),
    )


def _causes(before: Entry, after: Entry) -> list[str]:
    """What differs between two results of a case that could turn its verdict."""
    found = changed(after.result.agent, before.run, after.run)
    return found if before.result.hash == after.result.hash else [*found, "the case"]


def _flips(verdicts: list[Entry]) -> int:
    """How often the verdict turned with nothing changed."""
    turns = [(before, after) for before, after in pairwise(verdicts) if before.result.status != after.result.status]
    return sum(not _causes(before, after) for before, after in turns)
