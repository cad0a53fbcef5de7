"""--baseline: a skill's cases with it and without it, judged as a change is."""

from collections.abc import Iterable
from typing import Literal

from evalrun.cases.formats.placement import without_skill
from evalrun.cases.plan import Entry
from evalrun.comparison.design import Design, budget_for
from evalrun.comparison.outcome import RowVerdict
from evalrun.comparison.pairs import Pair
from evalrun.comparison.rounds import PlayedRounds, Sides
from evalrun.results.record import CaseKey, Result
from evalrun.results.stored.experiments import Arm, BaselineCase
from evalrun.runner.planned import WORK_TREE, Variant

USUAL_TRIALS = 3  # a side; both are always played, since their tokens are part of the answer
WITHOUT_SKILL = Variant(name="without-skill")
VERDICTS: dict[RowVerdict, Literal["helps", "hurts", "no difference detected", "no verdict"]] = {
    "better": "helps",
    "worse": "hurts",
    "no drop detected": "no difference detected",
    "too few trials": "no verdict",
}


def baseline_sides(entries: Iterable[Entry], trials: int | None) -> Sides:
    """The side without the skill is the base. Trigger queries have none, and are left out."""
    pairs = [Pair(key=entry.key, base=base, head=entry) for entry in entries if (base := without_skill(entry))]
    trials = trials or USUAL_TRIALS
    design = Design(keys=[pair.key for pair in pairs], trials=trials, budget=budget_for(len(pairs), trials))
    return Sides(base=WITHOUT_SKILL, head=WORK_TREE, pairs=pairs, design=design)


def baseline_cases(played: PlayedRounds) -> list[BaselineCase]:
    return [
        BaselineCase(
            path=key[1],
            id=key[2],
            with_skill=_arm(key, (result for one in played.rounds for result in one.head)),
            without_skill=_arm(key, (result for one in played.rounds for result in one.base)),
        )
        for key in played.design.keys
    ]


def _arm(key: CaseKey, results: Iterable[Result]) -> Arm:
    own = [result for result in results if result.key == key and result.judged]
    return Arm(
        passed=sum(result.passed for result in own),
        failed=sum(result.failed for result in own),
        tokens=sum(result.metrics.tokens * result.judged // result.trials for result in own),
    )
