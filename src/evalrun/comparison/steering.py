"""Where more trials could change the answer. These guesses choose what is played; they never prove anything."""

from collections.abc import Mapping
from functools import cache
from math import exp, log
from typing import TypeVar

from evalrun.comparison.evidence import LARGEST_LOG, Table, log_sum

Key = TypeVar("Key")

# What we expect before any trial: the pass rates that cases have, and what a harmful change leaves of one.
USUAL_RATES = {0.02: 0.1, 0.15: 0.05, 0.3: 0.05, 0.5: 0.08, 0.7: 0.12, 0.85: 0.15, 0.95: 0.2, 0.995: 0.25}
FALL_OF_ONE = (0.65, 0.55, 0.3, 0.05)
FALL_OF_ALL = (0.7,)
LEAST_TO_FALL_FROM = 0.3
# Trials go on while a fall explains those so far at least this well, next to no change.
DOUBT_OF_ONE = 0.35
DOUBT_OF_ALL = 0.5
ENOUGH_OF_THE_BASE = 6  # trials


@cache
def doubt(table: Table, falls: tuple[float, ...] = FALL_OF_ONE) -> float:
    """The Bayes factor of a fall against no change."""
    high = {rate: weight for rate, weight in USUAL_RATES.items() if rate >= LEAST_TO_FALL_FROM}
    share = 1 / (len(falls) * sum(high.values()))
    fallen = [log(share * high[rate]) + _log_chance(table, rate, rate * left) for rate in high for left in falls]
    same = [log(weight) + _log_chance(table, rate, rate) for rate, weight in USUAL_RATES.items()]
    return exp(max(-LARGEST_LOG, min(LARGEST_LOG, log_sum(fallen) - log_sum(same))))


def in_doubt(tables: Mapping[Key, Table]) -> list[Key]:
    """The cases that may have fallen, alone or along with the others, likeliest first."""
    failing = [key for key, table in tables.items() if table.head_failed and not _is_level(table)]
    together = sum(log(doubt(table, FALL_OF_ALL)) for table in tables.values())
    if len(failing) < 2 or together < log(DOUBT_OF_ALL):
        failing = [key for key in failing if doubt(tables[key]) >= DOUBT_OF_ONE]
    return sorted(failing, key=lambda key: doubt(tables[key]), reverse=True)


def _is_level(table: Table) -> bool:
    """Whether the head has kept up with the base for long enough. A flaky case stays a little in doubt for ever."""
    return table.base_trials >= ENOUGH_OF_THE_BASE and table.drop <= 0


def _log_chance(table: Table, base_rate: float, head_rate: float) -> float:
    base_failed = table.base_trials - table.base_passed
    on_base = table.base_passed * log(base_rate) + base_failed * log(1 - base_rate)
    return on_base + table.head_passed * log(head_rate) + table.head_failed * log(1 - head_rate)
