"""Exact tests of whether the head fails more often than the base.

All of them rest on one fact. If the two sides are alike, then given how many of a case's trials failed in a round,
every way of dealing those failures to the sides is as likely as any other, whatever the case's own pass rate.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from math import exp, lgamma, log
from typing import NamedTuple

ODDS = (2, 4, 10, 40, 400)  # the falls that `evidence` bets on, as odds ratios
POWER = 0.8
NEGLIGIBLE = 1e-15
LARGEST_LOG = 600  # whose exponential a float still holds


class Table(NamedTuple):
    """Trials that got a verdict."""

    base_passed: int = 0
    base_trials: int = 0
    head_passed: int = 0
    head_trials: int = 0

    @property
    def mixed(self) -> bool:
        """Some passed and some failed. This does not depend on which side is which."""
        return 0 < self.base_passed + self.head_passed < self.base_trials + self.head_trials

    @property
    def head_failed(self) -> int:
        return self.head_trials - self.head_passed

    @property
    def base_rate(self) -> float:
        return self.base_passed / self.base_trials if self.base_trials else 0.0

    @property
    def head_rate(self) -> float:
        return self.head_passed / self.head_trials if self.head_trials else 0.0

    @property
    def drop(self) -> float:
        return self.base_rate - self.head_rate if self.base_trials and self.head_trials else 0.0

    def flipped(self) -> "Table":
        return Table(self.head_passed, self.head_trials, self.base_passed, self.base_trials)


def total(tables: Iterable[Table]) -> Table:
    """All their trials in one table."""
    return Table(*map(sum, zip(*tables, strict=True)))


def exact_p(tables: Iterable[Table]) -> float:
    """The chance of the head passing this seldom: Fisher's one-sided test, stratified. Valid for one look only."""
    chances, fewest = [1.0], 0  # of each total of passes from `fewest` up, counted from the head's own
    for table in (table for table in tables if table.mixed):
        deals = _deals(table)
        summed = [0.0] * (len(chances) + len(deals) - 1)
        for shift, (_, log_chance) in enumerate(deals):
            span, chance = slice(shift, shift + len(chances)), exp(log_chance)
            summed[span] = [so_far + chance * more for so_far, more in zip(summed[span], chances, strict=True)]
        start = next(index for index, chance in enumerate(summed) if chance > NEGLIGIBLE)
        while summed[-1] <= NEGLIGIBLE:
            summed.pop()
        chances, fewest = summed[start:], fewest + deals[0][0] - table.head_passed + start
    return min(1.0, sum(chances[: max(0, 1 - fewest)]))


def least_p(table: Table) -> float:
    """The smallest p that any deal of these failures could give."""
    return exp(_deals(table)[0][1])


def evidence(tables: Iterable[Table]) -> float:
    """An e-value: the wealth of a gambler who starts with 1 and bets on the head failing, at fair odds.

    If the head is no worse, the chance that it ever reaches 1/p is at most p (Ville's inequality). That holds however
    often one looks, and however earlier rounds decide which cases are played again.
    """
    counted = Counter(table for table in tables if table.mixed)
    logs = (sum(times * _log_ratio(table, odds) for table, times in counted.items()) for odds in ODDS)
    return sum(exp(min(value, LARGEST_LOG)) for value in logs) / len(ODDS)


@cache
def smallest_drop(rate: float, base_trials: int, head_trials: int, level: float) -> float | None:
    """The smallest fall from `rate` that a test at `level` finds four times in five; None if no fall would do."""
    base_passed = round(rate * base_trials)
    low, high = -1, head_trials  # the head's most passes that are significant lie between these
    while high - low > 1:
        middle = (low + high) // 2
        significant = exact_p([Table(base_passed, base_trials, middle, head_trials)]) <= level
        low, high = (middle, high) if significant else (low, middle)
    if low < 0:
        return None
    drops = (percent / 100 for percent in range(1, round(rate * 100)))
    return next((drop for drop in drops if _at_most(low, head_trials, rate - drop) >= POWER), rate)


def _at_most(passed: int, trials: int, rate: float) -> float:
    return sum(exp(_log_choose(trials, k) + k * log(rate) + (trials - k) * log(1 - rate)) for k in range(passed + 1))


@cache
def _log_ratio(table: Table, odds: int) -> float:
    """How much likelier the head's passes are if its odds of passing fell by this factor."""
    terms = [log_chance + (table.head_passed - passed) * log(odds) for passed, log_chance in _deals(table)]
    return -log_sum(terms)


def log_sum(logs: list[float]) -> float:
    """The logarithm of a sum of numbers that are given as logarithms, and may be too small for a float."""
    top = max(logs)
    return top + log(sum(exp(value - top) for value in logs))


@cache
def _deals(table: Table) -> list[tuple[int, float]]:
    """Each number of passes that the head could have been dealt, fewest first, with the logarithm of its chance."""
    passes, base, head = table.base_passed + table.head_passed, table.base_trials, table.head_trials
    ways = _log_choose(base + head, passes)
    return [
        (passed, _log_choose(head, passed) + _log_choose(base, passes - passed) - ways)
        for passed in range(max(0, passes - base), min(head, passes) + 1)
    ]


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
