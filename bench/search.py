"""With `python -m bench.search`: what blame and ablate cost and how often they are wrong, on made-up agents.

The trials go through the code of the two commands, but no OpenCode runs.
"""

import asyncio
import random
import sys
from collections.abc import Callable
from typing import NamedTuple

from bench.simulation import compare_once
from evalrun.comparison import blame
from evalrun.comparison.ablation import rates_for, search_sections
from evalrun.comparison.search import Changes, Explanation, Play, Search

TIMES = 1000
CASES = 7

# Given some changes in a random order: for each case, the sets of them that make it fall.
Causes = Callable[[list[int]], list[list[set[int]]]]


class Outcome(NamedTuple):
    right: float  # the share of searches that named just the guilty changes
    wrong: float  # that named an innocent one
    trials: float
    most_trials: int


class _Agent:
    def __init__(self, rng: random.Random, causes: list[list[set[int]]], holding: float, fallen: float) -> None:
        self.rng, self.causes, self.holding, self.fallen = rng, causes, holding, fallen
        self.trials = 0

    def rate(self, changes: Changes, case: int) -> float:
        return self.fallen if any(cause <= changes for cause in self.causes[case]) else self.holding

    def player(self, most: int) -> Play[int]:
        async def play(changes: Changes, case: int, count: int) -> list[bool | None]:
            if self.trials >= most:
                return []
            self.trials += count
            return [self.rng.random() < self.rate(changes, case) for _ in range(count)]

        return play


async def _blame(agent: _Agent, changes: Changes) -> Explanation[int]:
    rates = [(agent.holding, agent.rate(changes, case)) for case in range(len(agent.causes))]
    comparison = compare_once(agent.rng, rates)
    agent.trials = comparison.whole.counts.base_trials + comparison.whole.counts.head_trials
    expected = {int(fall.key[2][1:]): blame.rates_of(fall) for fall in comparison.falls}
    return await Search(agent.player(agent.trials + blame.MOST_TRIALS), expected, all_fell=True).explain(changes)


async def _ablate(agent: _Agent, changes: Changes) -> Explanation[int]:
    search = Search(agent.player(600), dict.fromkeys(range(len(agent.causes)), rates_for(None)))
    return await search_sections(search, len(changes))


def simulate(command: str, changes: int, causes: Causes, rates: tuple[float, float], times: int) -> Outcome:
    """`rates` are how often a case passes while it holds, and once it has fallen."""
    rng = random.Random(0)
    right, wrong, trials = 0, 0, []
    for _ in range(times):
        truth = causes(rng.sample(range(changes), changes))
        agent = _Agent(rng, truth, *rates)
        found = asyncio.run((_blame if command == "blame" else _ablate)(agent, frozenset(range(changes))))
        guilty = {frozenset(cause) for of_a_case in truth for cause in of_a_case}
        named = {cause.changes for cause in found.causes}
        right += named == guilty
        wrong += bool(frozenset().union(*named).difference(*guilty))
        trials.append(agent.trials)
    return Outcome(right=right / times, wrong=wrong / times, trials=sum(trials) / times, most_trials=max(trials))


def _others(count: int) -> list[list[set[int]]]:
    return [[] for _ in range(CASES - count)]


SCENARIOS: dict[str, tuple[str, int, Causes]] = {
    "one hunk of 16 fells one case": ("blame", 16, lambda pick: [[{pick[0]}], *_others(1)]),
    "one hunk of 16 fells all 7": ("blame", 16, lambda pick: [[{pick[0]}]] * CASES),
    "two hunks of 16 fail only together": ("blame", 16, lambda pick: [[{pick[0], pick[1]}], *_others(1)]),
    "two hunks of 16 fell a case each": ("blame", 16, lambda pick: [[{pick[0]}], [{pick[1]}], *_others(2)]),
    "3 sections of 20, one case each": ("ablate", 20, lambda pick: [*([{one}] for one in pick[:3]), *_others(3)]),
    "3 sections of 20, shared by the 7": ("ablate", 20, lambda pick: [[{pick[case % 3]}] for case in range(CASES)]),
    "3 sections of 20, all needed by all": ("ablate", 20, lambda pick: [[{one} for one in pick[:3]]] * CASES),
    "a rule in 2 sections of 20": ("ablate", 20, lambda pick: [[{pick[0], pick[1]}], *_others(1)]),
}

if __name__ == "__main__":
    print(
        "| Command | Truth | Cases pass | Right | Names an innocent one | Trials | Most trials |\n" + "|---" * 7 + "|"
    )
    for what, (command, changes, causes) in SCENARIOS.items():
        for rates in ((1.0, 0.0), (0.9, 0.2)):
            got = simulate(command, changes, causes, rates, int(sys.argv[1]) if sys.argv[1:] else TIMES)
            figures = f"{got.right:.1%} | {got.wrong:.1%} | {got.trials:.0f} | {got.most_trials}"
            print(f"| {command} | {what} | {rates[0]:.0%} against {rates[1]:.0%} | {figures} |", flush=True)
