"""Finds which of many changes make cases fall, in few trials. It knows nothing of files: blame and ablate give those.

Trials are noisy, so no single one is believed. A bisection keeps a chance for each candidate, and its answer must then
win a fresh comparison.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping
from itertools import accumulate
from math import exp, log
from typing import Generic, TypeVar

from msgspec import Struct

from evalrun.comparison.evidence import Table, evidence, total
from evalrun.comparison.rates import (
    EXPECTED_TO_FALL,
    EXPECTED_TO_HOLD,
    LIKELY,
    SURE,
    Odds,
    Rates,
    most_trials,
    trials_to_reach,
)
from evalrun.comparison.steering import DOUBT_OF_ONE, doubt

Case = TypeVar("Case")
T = TypeVar("T")
Changes = frozenset[int]  # indexes of the changes that are applied
# Plays a case so many more times with these changes. Each trial passed, failed or, for None, got no verdict.
Play = Callable[[Changes, Case, int], Awaitable[list[bool | None]]]

NOTHING: Changes = frozenset()
BISECTION_TRIALS = 2  # at a time; each new state costs an environment
BISECTION_CHANCE = 0.9
MOST_BISECTION_STEPS = 30
LARGEST_CAUSE = 8  # long prompts do state one rule so often
CONFIRMING_TRIALS = 3  # a side; all against none comes about by chance once in 20
CONFIRMING_EVIDENCE = 40
CONFIRMING_ROUNDS = 10
ATTEMPTS = 3


class Cause(Struct, Generic[Case]):
    """Changes that make cases fall together, and not when any one is left out."""

    changes: Changes
    cases: list[Case]


class Explanation(Struct, Generic[Case]):
    """What a search found."""

    causes: list[Cause[Case]] = []
    unexplained: dict[Case, Changes] = {}  # cases that may fall by some of these changes, for no cause that was found

    def add(self, changes: Changes, case: Case) -> None:
        if known := next((cause for cause in self.causes if cause.changes == changes), None):
            known.cases.append(case)
        else:
            self.causes.append(Cause(changes=changes, cases=[case]))

    @property
    def explained(self) -> set[Case]:
        return {case for cause in self.causes for case in cause.cases}


class Undecided(Exception):
    """The trials do not tell, or cannot be played."""


class Search(Generic[Case]):
    """With no change each case holds. `explain` finds what makes it fall.

    `all_fell` says that every case is known to fall with all the changes, as after a comparison.
    """

    def __init__(self, play: Play[Case], rates: Mapping[Case, Rates], *, all_fell: bool = False) -> None:
        self.play = play
        self.rates = dict(rates)
        self.all_fell = all_fell
        self.seen: dict[tuple[Changes, Case], list[bool]] = defaultdict(list)

    async def explain(self, changes: Changes) -> Explanation[Case]:
        """Find causes until every case holds with the rest of the changes."""
        found: Explanation[Case] = Explanation()
        # The cases that some change is known to bring down.
        sensitive = list(self.rates) if self.all_fell else await self._falling(changes, list(self.rates), LIKELY)
        rest = changes
        lead = sensitive[0] if sensitive else await self._next_lead(rest, sensitive, found)
        while lead is not None:
            try:
                guilty = await self._find_cause(rest, lead)
            except Undecided:
                found.unexplained[lead] = rest
            else:
                others = [case for case in sensitive if case != lead and case not in found.unexplained]
                found.add(guilty, lead)
                for case in await self._falling(guilty, others, EXPECTED_TO_FALL if self.all_fell else LIKELY):
                    found.add(await self._least_part(guilty, case), case)
                rest -= guilty
            lead = await self._next_lead(rest, sensitive, found) if rest else None
        if self.all_fell:
            found.unexplained |= {case: changes for case in self.rates if case not in found.explained}
        return found

    async def falls(self, changes: Changes, case: Case, odds: Odds) -> bool | None:
        """Wald's sequential test of one state. None if its trials do not tell."""
        rates, outcomes = self.rates[case], self.seen[changes, case]
        low, high = -log(odds.holds), log(odds.falls)
        while low < (weight := sum(map(rates.weight, outcomes))) < high:
            if len(outcomes) >= most_trials(rates):
                return None
            # As few as could settle it either way, so that none is wasted.
            needed = min(trials_to_reach(low - weight, rates), trials_to_reach(high - weight, rates))
            try:
                await self._sample(changes, case, needed)
            except Undecided:
                return None
        return weight > 0

    async def _falling(self, changes: Changes, cases: list[Case], odds: Odds) -> list[Case]:
        verdicts = await gather(self.falls(changes, case, odds) for case in cases)
        return [case for case, fell in zip(cases, verdicts, strict=True) if fell]

    async def _least_part(self, guilty: Changes, case: Case) -> Changes:
        """What one case needs of another's cause to fall. It may be less."""
        for change in sorted(guilty):
            if len(guilty) > 1 and await self.falls(guilty - {change}, case, SURE):
                guilty -= {change}
        return guilty

    async def _next_lead(self, rest: Changes, sensitive: list[Case], found: Explanation[Case]) -> Case | None:
        """A case that falls with the rest of the changes. One that neither holds nor falls is recorded as such."""
        leads = [cause.cases[0] for cause in found.causes]
        # The likeliest go first, and alone: once one falls, the others' trials would be lost.
        waiting = [case for case in sensitive if case not in found.explained and case not in found.unexplained]
        for case in [*waiting, *(case for case in leads[-1:] if case not in found.unexplained)]:
            if await self.falls(rest, case, LIKELY):
                return case

        cases = [case for case in self.rates if case not in found.unexplained]
        settled = found.explained - set(leads) if self.all_fell else set()
        verdicts = await gather(self.falls(rest, case, EXPECTED_TO_HOLD if case in settled else SURE) for case in cases)
        falling = [case for case, fell in zip(cases, verdicts, strict=True) if fell]
        sensitive += [case for case in falling if case not in sensitive]
        if falling:
            return falling[0]
        found.unexplained |= {case: rest for case, fell in zip(cases, verdicts, strict=True) if fell is None}
        return None

    async def _find_cause(self, changes: Changes, case: Case) -> Changes:
        """Take the change at which the case first falls. If it does not do so alone, seek a partner before it."""
        for attempt in range(ATTEMPTS):
            # A failed attempt had bad luck or wrong rates, so the next asks for more.
            chance = 1 - (1 - BISECTION_CHANCE) / 5**attempt
            guilty, candidates = NOTHING, sorted(changes)
            while candidates and len(guilty) < LARGEST_CAUSE:
                index = await self._bisect(guilty, candidates, case, chance)
                guilty |= {candidates[index]}
                candidates = candidates[:index]
                fresh = await self._sample(guilty, case, CONFIRMING_TRIALS)
                if await self.falls(guilty, case, LIKELY) is False:
                    continue
                if await self._confirm(guilty, case, fresh):
                    return guilty
                break
        raise Undecided

    async def _bisect(self, applied: Changes, candidates: list[int], case: Case, chance: float) -> int:
        """The index of the first candidate at which the case falls, when they are applied in order."""
        states = [applied.union(candidates[: index + 1]) for index in range(len(candidates) - 1)]
        for _ in range(MOST_BISECTION_STEPS):
            chances = self._chances(states, case)
            if max(chances) >= chance:
                return chances.index(max(chances))
            up_to = list(accumulate(chances))
            halfway = min(range(len(states)), key=lambda index: abs(up_to[index] - 0.5))
            await self._sample(states[halfway], case, BISECTION_TRIALS)
        raise Undecided

    def _chances(self, states: list[Changes], case: Case) -> list[float]:
        """For each candidate, the chance that it is the first to make the case fall. All states from its own on do."""
        weights = [sum(map(self.rates[case].weight, self.seen.get((state, case), ()))) for state in states]
        logs = list(accumulate(reversed(weights), initial=0.0))[::-1]
        likelihoods = [exp(value - max(logs)) for value in logs]
        return [likelihood / sum(likelihoods) for likelihood in likelihoods]

    async def _confirm(self, guilty: Changes, case: Case, fresh: list[bool]) -> bool:
        """Whether new trials show the case worse with these changes than with any one of them left out.

        `fresh` are the first trials of `guilty` since it was chosen.
        """
        lesser: dict[Changes, list[Table]] = {guilty - {change}: [] for change in sorted(guilty)}
        for number in range(CONFIRMING_ROUNDS):
            fallen = await self._sample(guilty, case, CONFIRMING_TRIALS) if number else fresh
            others = await gather(self._sample(state, case, CONFIRMING_TRIALS) for state in lesser)
            for (state, tables), holding in zip(list(lesser.items()), others, strict=True):
                tables.append(Table(sum(holding), len(holding), sum(fallen), len(fallen)))
                if self._is_proved(tables, case):
                    del lesser[state]
                elif doubt(total(tables)) < DOUBT_OF_ONE:
                    return False
            if not lesser:
                return True
        return False

    def _is_proved(self, tables: list[Table], case: Case) -> bool:
        """One clean split will do for a case that has never passed and failed in the same state."""
        is_steady = all(len(set(outcomes)) < 2 for (_, its), outcomes in self.seen.items() if its == case)
        clean_split = Table(CONFIRMING_TRIALS, CONFIRMING_TRIALS, 0, CONFIRMING_TRIALS)
        return (is_steady and tables == [clean_split]) or evidence(tables) >= CONFIRMING_EVIDENCE

    async def _sample(self, changes: Changes, case: Case, trials: int) -> list[bool]:
        """Play more trials of a state. Errors may pass, so they get a second try."""
        for _ in range(2):
            if outcomes := [passed for passed in await self.play(changes, case, trials) if passed is not None]:
                self.seen[changes, case] += outcomes
                return outcomes
        raise Undecided


async def gather(steps: Iterable[Awaitable[T]]) -> list[T]:
    """Each step runs to its end, also when another fails: no trial may outlive the search."""
    outcomes = await asyncio.gather(*steps, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, BaseException):
            raise outcome
    return [outcome for outcome in outcomes if not isinstance(outcome, BaseException)]
