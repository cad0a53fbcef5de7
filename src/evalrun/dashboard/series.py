"""The history as series: the runs that may be compared with one another."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from evalrun.results.record import CaseKey, Result, Run
from evalrun.results.totals import Counts, by_category, count, totals
from evalrun.results.trial import RECORDED, SCRIPTED
from evalrun.rules.verdict import Status

AD_HOC = "custom"
VERDICTS = ("pass", "fail")


class SeriesKey(NamedTuple):
    agent: str
    model: str
    variant: str
    tier: str  # see `tier_label`
    regular: bool  # each run played the whole tier, so that its pass rate means the same from run to run


def is_regular(run: Run) -> bool:
    return not (run.imported or run.shard or run.tier == AD_HOC)


def tier_label(run: Run) -> str:
    if run.imported:
        return "imported"
    if run.shard:
        return f"shard of {run.tier}"
    return "ad hoc" if run.tier == AD_HOC else run.tier


class Point(Struct, eq=False, dict=True):
    """What one run found for one series."""

    run: Run
    counts: Counts
    results: list[Result]

    @cached_property
    def cases(self) -> dict[CaseKey, Result]:
        return {result.key: result for result in self.results}

    @cached_property
    def score(self) -> float | None:
        return totals([result for result in self.results if result.status in VERDICTS]).score

    @cached_property
    def trials(self) -> int:
        return sum(result.trials for result in self.results)

    def each(self, metric: str) -> float | None:
        """The mean of a metric for one play of one case, so that `--trials` does not move it."""
        return sum(getattr(r.metrics, metric) for r in self.results) / self.trials if self.trials else None

    @cached_property
    def broken_rules(self) -> Counter[str]:
        """How many cases broke each rule without being meant to."""
        return Counter(rule for r in self.results for rule in {v.rule for v in r.violations if not v.expected})

    @cached_property
    def categories(self) -> "dict[str, Point]":
        return {name: Point(self.run, count(group), group) for name, group in by_category(self.results).items()}


class Onset(NamedTuple):
    """Where an unbroken row of failures began."""

    run: Run
    last_pass: Run | None
    changed: list[str]  # between those two runs
    shaky: bool = False  # it also failed shortly before its last pass, so the change may be no cause


class Series(Struct, eq=False, dict=True):
    key: SeriesKey
    after_model: str = ""  # what the agent ran on before this series began
    points: list[Point] = []

    @property
    def latest(self) -> Point:
        return self.points[-1]

    @property
    def scripted(self) -> bool:
        return self.key.model == SCRIPTED

    def statuses(self, key: CaseKey, runs: int, before: int | None = None) -> list[Status]:
        end = len(self.points) if before is None else before
        return [point.cases[key].status for point in self.points[max(0, end - runs) : end] if key in point.cases]

    @cached_property
    def onsets(self) -> dict[CaseKey, Onset]:
        """For each case of the latest run whose last verdict is a failure. Errors and skips settle nothing."""
        onsets: dict[CaseKey, Onset] = {}
        hashes = {}
        open_keys = {key for key, result in self.latest.cases.items() if result.status != "pass"}
        for place, point in reversed(list(enumerate(self.points))):
            if not open_keys:
                break
            ids = {key[2] for key in open_keys}
            for result in [r for r in point.results if r.id in ids and r.key in open_keys and r.status in VERDICTS]:
                key = result.key
                if result.status == "fail":
                    onsets[key], hashes[key] = Onset(point.run, None, []), result.hash
                    continue
                open_keys.discard(key)
                if key in onsets:
                    began = onsets[key].run
                    causes = changed(result.agent, point.run, began) + ["the case"] * (result.hash != hashes[key])
                    onsets[key] = Onset(began, point.run, causes, "fail" in self.statuses(key, 5, place))
        return onsets


def changed(agent: str, before: Run, after: Run) -> list[str]:
    pairs = {
        "the prompt": (before.prompts.get(agent), after.prompts.get(agent)),
        "OpenCode": (before.opencode, after.opencode),
    }
    return [what for what, (old, new) in pairs.items() if old and new and old != new]


class Listing(NamedTuple):
    """One line of the list of runs."""

    run: Run
    agents: tuple[str, ...]
    models: tuple[str, ...]
    counts: Counts  # without recorded sessions, unless the run holds nothing else
    recorded: Counts

    @property
    def status(self) -> Status:
        return "fail" if self.recorded.failed else self.counts.status


class History(Struct):
    series: list[Series]
    listings: list[Listing]  # oldest first


def digest(runs: Iterable[Run]) -> History:
    every: dict[SeriesKey, Series] = {}
    last_models: dict[tuple[str, str, str], str] = {}
    listings = []
    for run in sorted(runs, key=attrgetter("timestamp", "id")):
        groups: dict[tuple[str, str], list[Result]] = defaultdict(list)
        for pair, results in groupby(run.results, attrgetter("agent", "model")):
            groups[pair] += results
        live, recorded = Counts(), Counts()
        for (agent, model), group in groups.items():
            counts = count(group)
            if model == RECORDED:
                recorded += counts
                continue
            live += counts
            key = SeriesKey(agent, model, run.variant, tier_label(run), is_regular(run))
            line = agent, key.variant, key.tier
            if key not in every:
                every[key] = Series(key, "" if model == SCRIPTED else last_models.get(line, ""))
            every[key].points.append(Point(run, counts, group))
            if model != SCRIPTED:
                last_models[line] = model
        agents = tuple(sorted({agent for agent, _ in groups}))
        models = tuple(sorted({model for _, model in groups} - {RECORDED}))
        listings.append(Listing(run, agents, models or (RECORDED,), live if models else recorded, recorded))
    return History(list(every.values()), listings)
