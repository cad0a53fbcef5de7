"""The smallest drop that a screened comparison finds, worked out by playing its rules on made-up cases."""

import random
from functools import cache

from evalrun.comparison.design import SCREENING_ROUNDS, TRIALS_AFTER_SCREENING, needs_screening
from evalrun.comparison.evidence import POWER, Table, evidence, total
from evalrun.comparison.steering import in_doubt

TIMES = 200
MARGIN = 0.05  # for the luck of so few plays, and for other cases' claims on the budget
STEP = 0.05
MOST_CASES = 7  # more would see a smaller drop still, but take longer to work out


@cache
def smallest_screened_drop(rate: float, cases: int, rounds: int, level: float) -> float | None:
    """The smallest fall of each of `cases` from `rate` that their joint test finds four times in five."""

    def is_found(steps: int) -> bool:
        rng = random.Random(0)
        found = sum(_is_proved(rng, rate, rate - steps * STEP, cases, rounds, level) for _ in range(TIMES))
        return found / TIMES >= POWER + MARGIN

    missed, found = 0, round(rate / STEP)
    if not is_found(found):
        return None
    while found - missed > 1:
        middle = (missed + found) // 2
        missed, found = (missed, middle) if is_found(middle) else (middle, found)
    return round(found * STEP, 2)


def _is_proved(rng: random.Random, base_rate: float, head_rate: float, cases: int, rounds: int, level: float) -> bool:
    def passes(rate: float, trials: int) -> int:
        return sum(rng.random() < rate for _ in range(trials))

    def screen() -> Table:
        table = Table()
        for number, trials in enumerate(SCREENING_ROUNDS):
            if number and not needs_screening(table, number):
                break
            table = Table(0, 0, table.head_passed + passes(head_rate, trials), table.head_trials + trials)
        return table

    step = TRIALS_AFTER_SCREENING
    counts = {case: screen() for case in range(cases)}
    played: list[Table] = []
    for _ in range(rounds):
        if not (doubted := in_doubt(counts)):
            break
        for case in doubted:
            played.append(Table(passes(base_rate, step), step, passes(head_rate, step), step))
            counts[case] = total([counts[case], played[-1]])
        if evidence(played) * level >= 1:
            return True
    return False
