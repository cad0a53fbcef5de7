"""The history as series: the runs that may be compared with one another."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import groupby
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from evalrun.cases.shaping import same_prompt
from evalrun.results.build import add_up
from evalrun.results.record import CaseKey, Result, Run
from evalrun.results.stored.codec import metrics_of
from evalrun.results.totals import Counts, by_category, count
from evalrun.results.trial import RECORDED, SCRIPTED
from evalrun.rules.verdict import Status
from evalrun.transcript.metrics import Metrics

AD_HOC = "custom"
VERDICTS = ("pass", "fail")


class SeriesKey(NamedTuple):
    agent: str
    model: str
    effort: str
    variant: str
    branch: str  # empty for the default branch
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


class CaseList(Struct, eq=False):
    """The cases that a run played for one agent and model. Runs that played the same ones share it."""

    agent: str
    model: str
    keys: list[CaseKey]


@lru_cache(maxsize=1024)
def _case_list(agent: str, model: str, paths: tuple[str, ...], ids: tuple[str, ...]) -> CaseList:
    keys = [(agent, path, case_id) for path, case_id in zip(paths, ids, strict=True)]
    return CaseList(agent=agent, model=model, keys=keys)


class Point(Struct, eq=False, dict=True):
    """What one run found for one series."""

    run: Run
    counts: Counts
    results: list[Result]

    @cached_property
    def case_list(self) -> CaseList:
        first = self.results[0]
        paths = tuple([result.path for result in self.results])
        ids = tuple([result.id for result in self.results])
        return _case_list(first.agent, first.model, paths, ids)

    @cached_property
    def cases(self) -> dict[CaseKey, Result]:
        return dict(zip(self.case_list.keys, self.results, strict=True))

    @cached_property
    def score(self) -> float | None:
        scores = [result.score for result in self.results if result.status in VERDICTS and result.score is not None]
        return fmean(scores) if scores else None

    @cached_property
    def trials(self) -> int:
        return sum(result.trials for result in self.results)

    @cached_property
    def metrics(self) -> Metrics:
        """Summed over the results."""
        return add_up(metrics_of(self.run, result) for result in self.results)

    def each(self, metric: str) -> float | None:
        """The mean of a metric for one trial of one case, so that `--trials` does not move it."""
        total: float = getattr(self.metrics, metric)
        return total / self.trials if self.trials else None

    @cached_property
    def broken_rules(self) -> Counter[str]:
        """How many cases broke each rule without being meant to."""
        found: Counter[str] = Counter()
        for result in self.results:
            if result.violations:
                found.update({tally.rule for tally in result.violations if not tally.expected})
        return found

    @cached_property
    def categories(self) -> "dict[str, Point]":
        groups = by_category(self.results)
        return {name: Point(run=self.run, counts=count(group), results=group) for name, group in groups.items()}


class Series(Struct, eq=False):
    key: SeriesKey
    after_model: str = ""  # what the agent ran on before this series began
    points: list[Point] = []

    @property
    def latest(self) -> Point:
        return self.points[-1]

    @property
    def scripted(self) -> bool:
        return self.key.model == SCRIPTED


def changed(agent: str, before: Run, after: Run) -> list[str]:
    """What is known to differ between two runs of an agent."""
    found = []
    if not same_prompts(agent, before, after):
        found.append("the prompt")
    if before.opencode and after.opencode and before.opencode != after.opencode:
        found.append("OpenCode")
    if before.grader and after.grader and before.grader != after.grader:
        found.append("the grader")
    return found


def same_prompts(agent: str, one: Run, other: Run) -> bool:
    """Also true where a run does not say what its prompt was."""
    first, second = one.prompts.get(agent), other.prompts.get(agent)
    return not first or not second or first == second or same_prompt(first, second)


class Summary(NamedTuple):
    """What the list of runs says of a run that others may have in common with it."""

    status: Status
    agents: tuple[str, ...]
    models: tuple[str, ...]
    effort: str
    variant: str
    tier: str
    outcomes: tuple[int, ...]  # a Counts that can be hashed

    @property
    def counts(self) -> Counts:
        return Counts(*self.outcomes)


class Listing(NamedTuple):
    """One line of the list of runs."""

    run: Run
    points: list[Point]  # one for each agent and model
    agents: tuple[str, ...]
    models: tuple[str, ...]
    counts: Counts  # without recorded sessions, unless the run holds nothing else
    recorded: Counts

    @property
    def status(self) -> Status:
        return "fail" if self.recorded.failed else self.counts.status

    @property
    def summary(self) -> Summary:
        return Summary(
            status=self.status,
            agents=self.agents,
            models=self.models,
            effort=self.run.effort,
            variant=self.run.variant,
            tier=tier_label(self.run),
            outcomes=astuple(self.counts),
        )


class History(Struct):
    series: list[Series]
    listings: list[Listing]  # oldest first


def oldest_first(runs: Iterable[Run]) -> list[Run]:
    return sorted(runs, key=attrgetter("timestamp", "id"))


def build_history(runs: Iterable[Run], branches: Mapping[str, str]) -> History:
    """`branches` says, by id, where each run was made that does not speak for the default branch."""
    every: dict[SeriesKey, Series] = {}
    last_models: dict[tuple[str, ...], str] = {}
    listings = []
    for run in oldest_first(runs):
        points = _points(run)
        listings.append(_listing(run, points))
        for (agent, model), point in points.items():
            if model == RECORDED:
                continue
            key = SeriesKey(
                agent=agent,
                model=model,
                effort="" if model == SCRIPTED else run.effort,
                variant=run.variant,
                branch=branches.get(run.id, ""),
                tier=tier_label(run),
                regular=is_regular(run),
            )
            any_model = agent, key.variant, key.branch, key.tier
            if key not in every:
                before = last_models.get(any_model, "")
                every[key] = Series(key=key, after_model="" if model in (SCRIPTED, before) else before)
            every[key].points.append(point)
            if model != SCRIPTED:
                last_models[any_model] = model
    return History(series=list(every.values()), listings=listings)


def _points(run: Run) -> dict[tuple[str, str], Point]:
    """By agent and model."""
    groups: dict[tuple[str, str], list[Result]] = defaultdict(list)
    for pair, results in groupby(run.results, attrgetter("agent", "model")):
        groups[pair] += results
    return {pair: Point(run=run, counts=count(results), results=results) for pair, results in groups.items()}


def _listing(run: Run, points: dict[tuple[str, str], Point]) -> Listing:
    live, recorded = Counts(), Counts()
    for (_, model), point in points.items():
        if model == RECORDED:
            recorded += point.counts
        else:
            live += point.counts
    models = sorted({model for _, model in points} - {RECORDED})
    return Listing(
        run=run,
        points=list(points.values()),
        agents=tuple(sorted({agent for agent, _ in points})),
        models=tuple(models or [RECORDED]),
        counts=live if models else recorded,
        recorded=recorded,
    )
