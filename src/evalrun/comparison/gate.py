"""--against: both sides play the same cases in turn, and those that differ are played again."""

from collections.abc import Awaitable, Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from evalrun.cases.plan import Plan, Selection
from evalrun.cases.rulenames import KnownRules
from evalrun.comparison.base import Base
from evalrun.comparison.evidence import Table
from evalrun.comparison.families import Round
from evalrun.comparison.findings import Changes, Comparison, Row
from evalrun.comparison.pairs import Pair, pair_up
from evalrun.comparison.verdicts import TRIALS, Design, compare, compare_scripted, default_budget, next_round
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.results.build import results_of
from evalrun.results.record import Result
from evalrun.results.trial import Side, Trial
from evalrun.runner.planned import PlannedTrial
from evalrun.wording import listed

Play = Callable[[list[PlannedTrial]], Awaitable[list[Trial]]]


class Gate(Struct):
    base: Base
    plan: Plan  # the head's side
    pairs: list[Pair]
    changes: Changes
    design: Design
    scripted: bool

    @property
    def jobs(self) -> list[PlannedTrial]:
        """Of the first round. New cases come last, so that they cannot use up a cap."""
        added, numbers = set(self.design.added), range(1, self.design.trials + 1)
        groups = ([pair for pair in self.pairs if (pair.key in added) is new] for new in (False, True))
        return [job for group in groups for job in _interleaved(group, numbers)]

    @property
    def most_trials(self) -> int:
        return len(self.jobs) + self.design.budget


def plan_gate(
    project: Project,
    base: Base,
    selection: Selection,
    known_rules: KnownRules,
    *,
    scripted: bool,
    trials: int | None = None,
    extra: int | None = None,
) -> Gate:
    pairs, changes, plan = pair_up(project, base, selection, known_rules)
    if not pairs:
        raise InputError("The selection holds no case to play, so there is nothing to compare. Choose another.")
    trials = trials or (1 if scripted else TRIALS)
    budget = 0 if scripted else default_budget(len(pairs), trials) if extra is None else extra
    keys = [pair.key for pair in pairs if pair.base]
    design = Design(keys=keys, added=frozenset(changes.added), trials=trials, budget=budget)
    return Gate(base, plan, pairs, changes, design, scripted)


async def play_gate(
    gate: Gate, play: Play, *, note: Callable[[str], None], model: str, halted: Callable[[], bool] = lambda: False
) -> Comparison:
    """`halted` says whether a cap has kept `play` from playing a job."""
    trials = await play(gate.jobs)
    skipped = {trial.key: trial.verdict.reason for trial in trials if trial.verdict.status == "skip"}
    design = replace(gate.design, keys=[key for key in gate.design.keys if key not in skipped])
    by_key = {pair.key: pair for pair in gate.pairs}
    rounds = [_round(trials)]
    while not halted() and (keys := next_round(rounds, design)):
        start = design.trials + (len(rounds) - 1) * design.step + 1
        jobs = _interleaved([by_key[key] for key in keys], range(start, start + design.step))
        note(f"The sides differ on {len(keys)} of the cases, which get {design.step} more trials a side.")
        rounds.append(_round(await play(jobs)))

    comparison = compare_scripted(rounds, design) if gate.scripted else compare(rounds, design, stopped=halted())
    comparison.base, comparison.head, comparison.model = gate.base.label, "the work tree", model
    comparison.changes = gate.changes
    comparison.unpaired = [_alone(it) for it in rounds[0].head if not by_key[it.key].base and it.status != "skip"]
    for reason in dict.fromkeys(skipped.values()):
        ids = [key[2] for key in skipped if skipped[key] == reason]
        comparison.notes.append(f"Skipped ({reason}): {listed(ids, 20)}.")
    if not design.keys and not (gate.scripted and comparison.unpaired):
        comparison.whole.finding, comparison.whole.why = "too few trials", "no case was played on both sides"
    return comparison


def _interleaved(pairs: list[Pair], numbers: Iterable[int]) -> list[PlannedTrial]:
    """The sides take turns to go first, so that a provider's bad minute falls on both."""
    jobs = []
    for number in numbers:
        for index, pair in enumerate(pairs):
            order: tuple[Side, Side] = ("base", "head") if (index + number) % 2 else ("head", "base")
            jobs += [
                PlannedTrial(entry, number, side) for side in order if pair.head and (entry := getattr(pair, side))
            ]
    return jobs


def _round(trials: list[Trial]) -> Round:
    return Round(*(results_of(it for it in trials if it.side == side) for side in ("base", "head")))


def _alone(result: Result) -> Row:
    counts = Table(0, 0, result.passed, result.judged)
    return Row(name=result.id, key=result.key, finding="too few trials", counts=counts, errors=(0, result.errors))
