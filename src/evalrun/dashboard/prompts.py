"""What is known of the parts of a prompt, and of skills: ablations, baselines and trigger rates."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from evalrun.dashboard.series import Series
from evalrun.project import Project
from evalrun.results.record import Result
from evalrun.results.stored.experiments import Ablation, Arm, Baseline, Experiment, read_experiments

MOST_EXPERIMENTS = 20  # of a kind

Kind = TypeVar("Kind", bound=Experiment)


class Experiments(NamedTuple):
    """The newest of each agent and model, newest first."""

    ablations: list[Ablation]
    baselines: list[Baseline]


def newest_experiments(project: Project, warn: Callable[[str], None]) -> Experiments:
    return Experiments(
        ablations=_newest(read_experiments(project, Ablation, warn)),
        baselines=_newest(read_experiments(project, Baseline, warn)),
    )


def _newest(every: Iterable[Kind]) -> list[Kind]:
    newest: dict[tuple[str, str, str], Kind] = {}
    for experiment in sorted(every, key=lambda each: each.run.timestamp, reverse=True):
        newest.setdefault((experiment.agent, experiment.model, experiment.run.effort), experiment)
    return list(newest.values())[:MOST_EXPERIMENTS]


def total(arms: Iterable[Arm]) -> Arm:
    """One side of a baseline, over all its cases."""
    arms = list(arms)
    return Arm(
        passed=sum(arm.passed for arm in arms),
        failed=sum(arm.failed for arm in arms),
        tokens=sum(arm.tokens for arm in arms),
    )


class TriggerRate(NamedTuple):
    """How often a skill loaded, for the queries that should load it or for those that should not."""

    wanted: bool
    queries: list[Result]

    @property
    def loaded(self) -> int:
        return sum(query.loaded for query in self.queries)

    @property
    def judged(self) -> int:
        return sum(query.judged for query in self.queries)


def trigger_rates(series: Series) -> list[TriggerRate]:
    """Of the latest run. The queries that went wrong come first."""
    queries = [result for result in series.latest.results if result.should_trigger is not None and result.judged]
    queries.sort(key=lambda query: query.passed / query.judged)
    rates = [
        TriggerRate(wanted=wanted, queries=[query for query in queries if query.should_trigger == wanted])
        for wanted in (True, False)
    ]
    return [rate for rate in rates if rate.queries]
