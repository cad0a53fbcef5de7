"""What single trials say of whether a case holds or has fallen."""

from collections import defaultdict
from math import ceil, log
from typing import NamedTuple

from evalrun.comparison.evidence import POWER

MOST_TRIALS_OF_A_STATE = 4  # times those that it takes when all agree


class Odds(NamedTuple):
    """How sure the trials must make us that a case holds in some state, or falls."""

    holds: float
    falls: float


LIKELY, SURE = Odds(30, 30), Odds(200, 200)
EXPECTED_TO_HOLD, EXPECTED_TO_FALL = Odds(5, 200), Odds(200, 5)


class Rates(NamedTuple):
    """How often a case is expected to pass."""

    holding: float
    fallen: float

    def weight(self, passed: bool) -> float:
        """The logarithm of how much likelier this outcome is if the case fell."""
        return log(self.fallen / self.holding) if passed else log((1 - self.fallen) / (1 - self.holding))


def trials_to_reach(weight: float, rates: Rates) -> int:
    """How many trials that all agree it takes to add up to this weight."""
    return max(1, ceil(weight / rates.weight(passed=weight < 0) - 1e-9))


def most_trials(rates: Rates) -> int:
    return MOST_TRIALS_OF_A_STATE * trials_to_reach(-log(SURE.holds), rates)


def smallest_shown_drop(rates: Rates) -> float:
    """The least fall of a case from always passing that the last check sees four times in five."""
    drops = (percent / 100 for percent in range(5, 100, 5))
    return next((drop for drop in drops if _chance_to_hold(1 - drop, rates) <= 1 - POWER), 1.0)


def _chance_to_hold(rate: float, rates: Rates) -> float:
    """That the sequential test takes a case of this pass rate to hold."""
    held = 0.0
    going = {0: 1.0}  # by the number of passes so far
    for trials in range(1, most_trials(rates) + 1):
        after: dict[int, float] = defaultdict(float)
        for passes, chance in going.items():
            after[passes + 1] += chance * rate
            after[passes] += chance * (1 - rate)
        going = {}
        for passes, chance in after.items():
            weight = passes * rates.weight(True) + (trials - passes) * rates.weight(False)
            if weight <= -log(SURE.holds):
                held += chance
            elif weight < log(SURE.falls):
                going[passes] = chance
    return held
