"""Which hunks of a change make its cases fall."""

from msgspec import Struct

from evalrun.comparison.gate import Gate
from evalrun.comparison.hunks import Hunk, edits_of, hunks_between
from evalrun.comparison.outcome import Comparison, Fall
from evalrun.comparison.rates import Rates
from evalrun.comparison.search import Changes, Search
from evalrun.comparison.subsets import Subsets, outcome
from evalrun.errors import Exit
from evalrun.results.record import CaseKey
from evalrun.results.trial import Trial
from evalrun.runner.scheduler import Scheduler
from evalrun.wording import counted

LIKELY_TRIALS = 20  # for one guilty hunk and cases that always pass or always fail
MOST_TRIALS = 200
# However clean the comparison's few trials were, a model may do otherwise one time in ten.
STEADIEST = Rates(holding=0.9, fallen=0.1)
SCRIPTED_RATES = Rates(holding=0.999, fallen=0.001)


class Guilty(Struct, kw_only=True):
    """One hunk that makes cases fall, or several that only do so together."""

    hunks: list[Hunk]
    cases: list[CaseKey]
    passed: int  # trials of the first case, on the base with only these hunks
    judged: int
    failure: Trial  # one of them, with its transcript


class Blame(Struct, kw_only=True):
    comparison: Comparison
    guilty: list[Guilty] = []
    unexplained: list[CaseKey] = []  # cases that fell, for which some cause may not have been found
    why: str = ""  # of those
    hunks: int = 0  # of the whole change
    trials: int = 0  # after the comparison

    @property
    def exit_code(self) -> Exit:
        return Exit.NO_VERDICT if self.unexplained and not self.guilty else self.comparison.exit_code


def rates_of(fall: Fall) -> Rates:
    """What the comparison saw, drawn a little together: it was picked for its gap."""
    counts = fall.counts
    holding = min(STEADIEST.holding, (counts.base_passed + 1) / (counts.base_trials + 1))
    fallen = max(STEADIEST.fallen, (counts.head_passed + 0.5) / (counts.head_trials + 1))
    return Rates(holding=holding, fallen=min(fallen, 0.7 * holding))


async def find_guilty(gate: Gate, comparison: Comparison, player: Scheduler) -> Blame:
    """Apply subsets of the hunks to the base, and play only the cases that fell."""
    falls = {fall.key: fall for fall in comparison.falls}
    if not falls:
        return Blame(comparison=comparison)
    base = gate.base.project
    hunks = hunks_between(base, gate.head, gate.changed_files)
    if not hunks:
        return Blame(comparison=comparison, unexplained=list(falls), why="no file of the workspace differs")
    player.note(f"Looking for the cause among {counted(len(hunks), 'hunk')}, with {counted(len(falls), 'case')}.")
    subsets = Subsets(
        player=player,
        trees=gate.base.trees,
        source=base,
        entries=[entry for entry in gate.plan.entries if entry.key in falls],
        edits_for=lambda changes: edits_of(base, [hunks[index] for index in changes]),
        name="hunks",
        most_trials=MOST_TRIALS,
    )

    async def play(changes: Changes, key: CaseKey, count: int) -> list[bool | None]:
        return [outcome(trial, falls[key].rule) for trial in await subsets.play(changes, key, count)]

    rates = {key: SCRIPTED_RATES if gate.scripted else rates_of(fall) for key, fall in falls.items()}
    search = Search(play, rates, all_fell=True)
    found = await search.explain(frozenset(range(len(hunks))))

    guilty = []
    for cause in found.causes:
        lead = cause.cases[0]
        failures = [trial for trial in subsets.trials[cause.changes, lead] if outcome(trial, falls[lead].rule) is False]
        guilty.append(
            Guilty(
                hunks=[hunks[index] for index in sorted(cause.changes)],
                cases=cause.cases,
                passed=sum(search.seen[cause.changes, lead]),
                judged=len(search.seen[cause.changes, lead]),
                failure=player.local.with_transcript(failures[0]),
            )
        )
    return Blame(
        comparison=comparison,
        guilty=guilty,
        unexplained=list(found.unexplained),
        why=subsets.obstacle or "no hunk, nor any few together, made it fall clearly enough",
        hunks=len(hunks),
        trials=subsets.played,
    )
