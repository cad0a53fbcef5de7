"""What a set of results adds up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from statistics import fmean

from msgspec import Struct
from msgspec.structs import astuple

from evalrun.results.record import Result, Run
from evalrun.results.trial import RECORDED
from evalrun.rules.verdict import Status

WORST_FIRST = {"fail": 0, "error": 1, "pass": 2, "skip": 3}


class Counts(Struct):
    """Cases by outcome. Errors and skips are no verdict, so they never enter the rate."""

    passed: int = 0
    failed: int = 0
    errors: int = 0
    skipped: int = 0

    @property
    def judged(self) -> int:
        return self.passed + self.failed

    @property
    def rate(self) -> float | None:
        return self.passed / self.judged if self.judged else None

    @property
    def status(self) -> Status:
        return "fail" if self.failed else "error" if self.errors else "pass" if self.passed else "skip"

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.passed + other.passed,
            self.failed + other.failed,
            self.errors + other.errors,
            self.skipped + other.skipped,
        )


class Totals(Counts, kw_only=True):
    trials_passed: int
    trials_judged: int
    score: float | None  # the mean of the cases that have one
    rules: dict[str, tuple[int, int]]  # trials that kept a rule, trials that tested it


def count(results: Iterable[Result]) -> Counts:
    statuses = [result.status for result in results]
    return Counts(statuses.count("pass"), statuses.count("fail"), statuses.count("error"), statuses.count("skip"))


def played(results: Iterable[Result]) -> list[Result]:
    """Without the recorded sessions, which say nothing of today's agent."""
    return [result for result in results if result.model != RECORDED]


def subject(run: Run) -> list[Result]:
    """What a run is about: the cases that it played, or else its recorded sessions."""
    return played(run.results) or run.results


def by_category(results: Iterable[Result]) -> dict[str, list[Result]]:
    groups = defaultdict(list)
    for result in results:
        groups[result.category or "other"].append(result)
    return dict(sorted(groups.items()))


def totals(results: list[Result]) -> Totals:
    scores = [result.score for result in results if result.score is not None]
    rules: dict[str, tuple[int, int]] = {}
    # Most cases have the same counts, so each is added once.
    for (rule, (kept, tested)), cases in Counter(chain(*[result.rules.items() for result in results])).items():
        before = rules.get(rule, (0, 0))
        rules[rule] = before[0] + kept * cases, before[1] + tested * cases
    return Totals(
        *astuple(count(results)),
        trials_passed=sum([result.passed for result in results]),
        trials_judged=sum([result.passed + result.failed for result in results]),
        score=fmean(scores) if scores else None,
        rules=dict(sorted(rules.items())),
    )
