"""What a set of results adds up to."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from statistics import fmean

from msgspec import Struct

from evalrun.history.record import Result
from evalrun.history.trial import RECORDED


class Totals(Struct):
    passed: int  # cases
    failed: int
    errors: int
    skipped: int
    trials_passed: int
    trials_judged: int
    score: float | None  # the mean of the cases that have one
    rules: dict[str, tuple[int, int]]  # trials that kept a rule, trials that tested it

    @property
    def pass_rate(self) -> float | None:
        """From 0 to 1, of the cases that have a verdict."""
        return self.passed / (self.passed + self.failed) if self.passed + self.failed else None


def played(results: Iterable[Result]) -> list[Result]:
    """Without the recorded sessions, which say nothing of today's agent."""
    return [result for result in results if result.model != RECORDED]


def totals(results: list[Result]) -> Totals:
    count = Counter([result.status for result in results])
    scores = [result.score for result in results if result.score is not None]
    rules: dict[str, tuple[int, int]] = {}
    # Most cases have the same counts, so each is added once.
    for (rule, (kept, tested)), cases in Counter(chain(*[result.rules.items() for result in results])).items():
        before = rules.get(rule, (0, 0))
        rules[rule] = before[0] + kept * cases, before[1] + tested * cases
    return Totals(
        passed=count["pass"],
        failed=count["fail"],
        errors=count["error"],
        skipped=count["skip"],
        trials_passed=sum([result.passed for result in results]),
        trials_judged=sum([result.passed + result.failed for result in results]),
        score=fmean(scores) if scores else None,
        rules=dict(sorted(rules.items())),
    )
