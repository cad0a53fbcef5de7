"""Comparisons of made-up agents with known pass rates, through the code that `--against` uses."""

import random
from collections import Counter
from typing import NamedTuple

from evalrun.comparison.families import Round
from evalrun.comparison.findings import Comparison
from evalrun.comparison.verdicts import TRIALS, Design, compare, default_budget, next_round
from evalrun.results.record import Result

RULES = ("approval-gate", "context-loading", "stop-on-failure", "behavior")

Rates = list[tuple[float, float]]  # for each case, its pass rate on the base and on the head


class Outcome(NamedTuple):
    shares: dict[str, float]  # of each finding
    extra: float  # extra trials for each one of the first round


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
    rng: random.Random, rates: Rates, trials: int = TRIALS, stored: bool = False, error_rate: float = 0
) -> Comparison:
    by_key = {("helper", f"agents/helper/tests/c{n}.yaml", f"c{n}"): pair for n, pair in enumerate(rates)}
    design = Design(keys=list(by_key), trials=trials, budget=0 if stored else default_budget(len(rates), trials))
    rounds: list[Round] = []
    keys = design.keys
    while keys:
        size = design.step if rounds else trials
        sides = ([play(rng, key[2], by_key[key][side], size, error_rate) for key in keys] for side in (0, 1))
        rounds.append(Round(*sides))
        keys = next_round(rounds, design)
    return compare(rounds, design)


def simulate(rates: Rates, times: int, trials: int = TRIALS, stored: bool = False, error_rate: float = 0) -> Outcome:
    rng = random.Random(0)
    comparisons = [compare_once(rng, rates, trials, stored, error_rate) for _ in range(times)]
    findings = Counter(comparison.whole.finding for comparison in comparisons)
    extra = sum(comparison.extra_trials for comparison in comparisons) / (times * 2 * trials * len(rates))
    return Outcome({finding: count / times for finding, count in findings.items()}, extra)
