"""Comparisons of made-up agents with known pass rates, through the code that `--against` uses."""

import random
from collections import Counter
from typing import NamedTuple

from evalrun.comparison.design import USUAL_TRIALS, Design, budget_for, next_round
from evalrun.comparison.outcome import Comparison
from evalrun.comparison.series import Round
from evalrun.comparison.verdicts import compare
from evalrun.results.record import Result

RULES = ("approval-gate", "context-loading", "stop-on-failure", "behavior")

Rates = list[tuple[float, float]]  # for each case, its pass rate on the base and on the head


class Outcome(NamedTuple):
    shares: dict[str, float]  # of each verdict
    trials: float  # the mean of a comparison

    def share(self, verdict: str) -> str:
        return f"{self.shares.get(verdict, 0):.1%}"


def play(rng: random.Random, case: str, rate: float, trials: int, error_rate: float = 0) -> Result:
    judged = sum(rng.random() >= error_rate for _ in range(trials))
    broken = Counter(rng.choice(RULES) for _ in range(judged) if rng.random() >= rate)
    return Result(
        agent="helper",
        path=f"agents/helper/tests/{case}.yaml",
        id=case,
        model="made/up",
        status="fail" if broken else "pass",
        passed=judged - broken.total(),
        failed=broken.total(),
        errors=trials - judged,
        rules={rule: (judged - broken[rule], judged) for rule in RULES},
        broken=dict(broken),
    )


def compare_once(
    rng: random.Random, rates: Rates, trials: int | None = None, stored: bool = False, error_rate: float = 0
) -> Comparison:
    """`trials` is --trials. `stored` compares two stored runs, to which no trial can be added."""
    by_key = {("helper", f"agents/helper/tests/c{n}.yaml", f"c{n}"): pair for n, pair in enumerate(rates)}
    if stored:
        design = Design(keys=list(by_key), trials=trials or USUAL_TRIALS)
    else:
        design = Design(keys=list(by_key), trials=trials, budget=budget_for(len(rates), trials))
    rounds: list[Round] = []
    while planned := next_round(rounds, design):
        base_keys = [] if planned.kind == "screening" else planned.keys
        base = [play(rng, key[2], by_key[key][0], planned.trials, error_rate) for key in base_keys]
        head = [play(rng, key[2], by_key[key][1], planned.trials, error_rate) for key in planned.keys]
        rounds.append(Round(planned.kind, base, head))
    return compare(rounds, design)


def simulate(
    rates: Rates, times: int, trials: int | None = None, stored: bool = False, error_rate: float = 0
) -> Outcome:
    rng = random.Random(0)
    wholes = [compare_once(rng, rates, trials, stored, error_rate).whole for _ in range(times)]
    verdicts = Counter(whole.verdict for whole in wholes)
    played = sum(whole.counts.base_trials + whole.counts.head_trials + sum(whole.errors) for whole in wholes)
    return Outcome(shares={verdict: count / times for verdict, count in verdicts.items()}, trials=played / times)
