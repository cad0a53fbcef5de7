"""The trials behind each row of a comparison, and how one error rate is shared among the rows."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from math import prod
from typing import NamedTuple

from msgspec import Struct, field

from evalrun.comparison.evidence import Table, evidence, exact_p, least_p, total
from evalrun.results.record import CaseKey, Result

ALPHA = 0.05  # the most that the chance of any false `worse` can be; the same again for `better`
WHOLE, CASES, RULES, ADDED = 0.3, 0.5, 0.1, 0.1  # each family's share of it
FIRST_LOOK = 0.5  # the first round's share, where more may follow
SUSPECT = 0.2  # a drop with an adjusted p below this is neither proved nor dismissed


class Round(NamedTuple):
    base: list[Result]
    head: list[Result]


class Test(Struct):
    """The test of one row in one direction."""

    p: float = 1.0  # allows for the looks
    evidence: float = 1.0
    found: bool = False
    suspect: bool = False


class Series(Struct, eq=False):
    name: str
    key: CaseKey | None = None
    first: list[Table] = []  # of the first round, whose size was fixed in advance
    later: list[Table] = []
    by_case: dict[CaseKey, Table] = {}
    errors: tuple[int, int] = (0, 0)
    worse: Test = field(default_factory=Test)
    better: Test = field(default_factory=Test)
    level: float = 0.0  # the p that it had to reach, looks aside

    @property
    def counts(self) -> Table:
        return total(self.by_case.values())

    @property
    def live(self) -> bool:
        return any(table.mixed for table in self.first)

    def add(self, key: CaseKey, table: Table, errors: tuple[int, int], first: bool) -> None:
        (self.first if first else self.later).append(table)
        self.by_case[key] = total([self.by_case[key], table]) if key in self.by_case else table
        self.errors = self.errors[0] + errors[0], self.errors[1] + errors[1]


class Families(NamedTuple):
    whole: Series
    rules: list[Series]
    cases: list[Series]
    added: list[Series]  # apart from the rest, so that new cases can neither dilute nor outweigh a drop


def tabulate(rounds: Sequence[Round], keys: Iterable[CaseKey], added: Collection[CaseKey] = ()) -> Families:
    whole = Series("whole run")
    cases = {key: Series(key[2], key) for key in keys}
    if all(key in added for key in cases):
        added = ()
    rules: dict[str, Series] = defaultdict(lambda: Series(""))
    for number, (base_results, head_results) in enumerate(rounds):
        sides = [{result.key: result for result in results} for results in (base_results, head_results)]
        for key, case in cases.items():
            base, head = sides[0].get(key), sides[1].get(key)
            if not (base or head):
                continue
            table = Table(*_passes(base), *_passes(head))
            errors = base.errors if base else 0, head.errors if head else 0
            case.add(key, table, errors, not number)
            if key in added:
                continue
            whole.add(key, table, errors, not number)
            for rule in {rule for result in (base, head) if result for rule in (*result.rules, *result.broken)}:
                rules[rule].name = rule
                rules[rule].add(key, Table(*_passes(base, rule), *_passes(head, rule)), errors, not number)
    return Families(
        whole,
        [rules[name] for name in sorted(rules)],
        [case for key, case in cases.items() if key not in added],
        [case for key, case in cases.items() if key in added],
    )


def _passes(result: Result | None, rule: str = "") -> tuple[int, int]:
    # A trial that never met the rule kept it: a head that starts to do what the base never tried must show as a drop.
    if not result:
        return 0, 0
    judged = result.judged
    return judged - min(judged, result.broken.get(rule, 0)) if rule else result.passed, judged


def run_tests(families: Families, first_look: float) -> None:
    """Fill in every series' tests. `first_look` is 1 where no later round was ever possible."""
    shared = [([families.whole], WHOLE), (families.cases, CASES), (families.rules, RULES), (families.added, ADDED)]
    for direction in ("worse", "better"):
        for family, share in shared:
            _test_family(family, direction, share, first_look)
        if any(getattr(series, direction).found for family, _ in shared for series in family):
            for family, _ in shared:
                _locate([getattr(series, direction) for series in family if series.live])


def _test_family(family: list[Series], direction: str, share: float, first_look: float) -> None:
    """Bonferroni among the rows whose first round could tell anything, which does not depend on the sides' labels."""

    def facing(tables: list[Table]) -> list[Table]:
        return [table if direction == "worse" else table.flipped() for table in tables if table.mixed]

    live = [series for series in family if series.live]
    rivals = _tarone([prod(map(least_p, facing(series.first))) for series in live], ALPHA * share * first_look)
    for series in live:
        wealth = evidence(facing(series.first + series.later))
        first, later = exact_p(facing(series.first)), 1 / max(wealth, 1)
        adjusted_first, adjusted_later = first * rivals / share, later * len(live) / share
        test = Test(
            p=min(1, first / first_look, later / (1 - first_look) if first_look < 1 else 1),
            evidence=wealth,
            found=adjusted_first <= ALPHA * first_look or adjusted_later <= ALPHA * (1 - first_look),
            suspect=(adjusted_later if series.later else adjusted_first) <= SUSPECT,
        )
        setattr(series, direction, test)
    if direction == "worse":
        for series in family:
            series.level = ALPHA * share / (rivals if first_look == 1 else max(1, len(live)))


def _tarone(least: list[float], level: float) -> int:
    """How many tests must share the level. One that cannot reach its part needs none (Tarone, 1990)."""
    ranked = sorted(least)
    return next((count for count in range(1, len(ranked)) if ranked[count] > level / count), max(1, len(ranked)))


def _locate(tests: list[Test]) -> None:
    """Once a change is proved, say where it lies, by Benjamini and Hochberg. This cannot raise an alarm itself."""
    ranked = sorted(test.p for test in tests)
    cut = max((p for rank, p in enumerate(ranked, 1) if p <= ALPHA * rank / len(ranked)), default=-1)
    for test in tests:
        test.found |= test.p <= cut
