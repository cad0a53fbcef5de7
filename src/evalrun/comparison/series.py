"""The trials behind each row of a comparison, and how one error rate is shared among the rows."""

from collections.abc import Collection, Iterable, Sequence
from math import prod
from typing import Literal, NamedTuple

from msgspec import Struct, field

from evalrun.comparison.evidence import Table, evidence, exact_p, least_p, total
from evalrun.results.record import CaseKey, Result

ALPHA = 0.05  # the most that the chance of any false `worse` can be; the same again for `better`
WHOLE, CASES, RULES, ADDED = 0.3, 0.5, 0.1, 0.1  # each group's share of it
SUSPECT = 0.2  # a drop with an adjusted p below this is neither proved nor dismissed

Direction = Literal["worse", "better"]
# screening: the head alone, which only decides where to look. fixed: both sides, in a number set in advance.
# extra: both sides, on cases that earlier rounds chose.
RoundKind = Literal["screening", "fixed", "extra"]


class Round(NamedTuple):
    kind: RoundKind
    base: list[Result]
    head: list[Result]

    @property
    def trials(self) -> int:
        return sum(result.trials for result in (*self.base, *self.head))


class Test(Struct):
    """The test of one row in one direction."""

    p: float = 1.0  # allows for the looks
    evidence: float = 1.0
    found: bool = False
    suspect: bool = False


class Series(Struct, eq=False):
    """The trials of the whole run, of a rule or of a case."""

    name: str
    key: CaseKey | None = None
    screening: list[Table] = []
    fixed: list[Table] = []
    extra: list[Table] = []
    by_case: dict[CaseKey, Table] = {}
    errors: tuple[int, int] = (0, 0)  # base, head
    worse: Test = field(default_factory=Test)
    better: Test = field(default_factory=Test)
    level: float = 0.0  # the p that it had to reach, looks aside

    @property
    def counts(self) -> Table:
        return total(self.by_case.values())

    @property
    def is_tested(self) -> bool:
        """Whether it takes a share of the error rate. Nothing that decides this also counts as evidence of a drop."""
        return any(table.mixed for table in self.fixed) or any(table.head_failed for table in self.screening)

    def add(self, key: CaseKey, table: Table, errors: tuple[int, int], kind: RoundKind) -> None:
        getattr(self, kind).append(table)
        self.by_case[key] = total([self.by_case[key], table]) if key in self.by_case else table
        self.errors = self.errors[0] + errors[0], self.errors[1] + errors[1]


class AllSeries(NamedTuple):
    whole: Series
    rules: list[Series]
    cases: list[Series]
    added: list[Series]  # apart from the rest, so that new cases can neither dilute nor outweigh a drop

    @property
    def each(self) -> list[Series]:
        return [self.whole, *self.rules, *self.cases, *self.added]

    @property
    def is_worse(self) -> bool:
        return any(series.worse.found for series in self.each)


def tabulate(rounds: Sequence[Round], keys: Iterable[CaseKey], added: Collection[CaseKey] = ()) -> AllSeries:
    whole = Series("whole run")
    cases = {key: Series(key[2], key) for key in keys}
    if all(key in added for key in cases):
        added = ()
    # A rule counts in every round of a case that met it once. Else the rounds that kept it unmet would be lost.
    rules_met: dict[CaseKey, set[str]] = {key: set() for key in cases if key not in added}
    for played in rounds:
        for result in (*played.base, *played.head):
            rules_met.get(result.key, set()).update(result.rules, result.broken)
    rules = {name: Series(name) for name in sorted(set().union(*rules_met.values()))}

    for played in rounds:
        on_base = {result.key: result for result in played.base}
        on_head = {result.key: result for result in played.head}
        for key in (key for key in on_base | on_head if key in cases):
            base, head = on_base.get(key), on_head.get(key)
            table = Table(*_passes(base), *_passes(head))
            errors = base.errors if base else 0, head.errors if head else 0
            cases[key].add(key, table, errors, played.kind)
            if key in added:
                continue
            whole.add(key, table, errors, played.kind)
            for rule in rules_met[key]:
                rules[rule].add(key, Table(*_passes(base, rule), *_passes(head, rule)), errors, played.kind)
    return AllSeries(
        whole=whole,
        rules=list(rules.values()),
        cases=[case for key, case in cases.items() if key not in added],
        added=[case for key, case in cases.items() if key in added],
    )


def _passes(result: Result | None, rule: str = "") -> tuple[int, int]:
    """The trials that passed, or that kept `rule`, and those that got a verdict."""
    if not result:
        return 0, 0
    if not rule:
        return result.passed, result.judged
    # A trial that never met the rule kept it: a head that starts to do what the base never tried must show as a drop.
    return max(0, result.judged - result.broken.get(rule, 0)), result.judged


def run_tests(series: AllSeries, fixed_share: float) -> None:
    """Fill in every series' tests. `fixed_share` of the error rate goes to the fixed round, the rest to extra ones."""
    whole_share = WHOLE if series.added else WHOLE + ADDED
    groups = [([series.whole], whole_share), (series.cases, CASES), (series.rules, RULES), (series.added, ADDED)]
    directions: tuple[Direction, ...] = ("worse", "better")
    for direction in directions:
        for group, share in groups:
            _test_group(group, direction, share, fixed_share)
        if any(getattr(one, direction).found for one in series.each):
            for group, _ in groups:
                _locate(group, direction)


def _facing(tables: Iterable[Table], direction: Direction) -> list[Table]:
    """Those that can tell anything, turned so that a change in `direction` shows as a drop."""
    return [table if direction == "worse" else table.flipped() for table in tables if table.mixed]


def _test_group(group: list[Series], direction: Direction, share: float, fixed_share: float) -> None:
    """Bonferroni among the rows that are tested."""
    tested = [series for series in group if series.is_tested]
    least = [prod(map(least_p, _facing(series.fixed, direction))) for series in tested]
    rivals = _tarone(least, ALPHA * share * fixed_share)
    for series in tested:
        wealth = evidence(_facing(series.fixed + series.extra, direction))
        fixed_p = exact_p(_facing(series.fixed, direction))
        running_p = 1 / max(wealth, 1)
        fixed_adjusted = fixed_p * rivals / share
        running_adjusted = running_p * len(tested) / share
        looks = [(fixed_p, fixed_share), (running_p, 1 - fixed_share)]
        test = Test(
            p=min(1, *(p / part for p, part in looks if part)),
            evidence=wealth,
            found=fixed_adjusted <= ALPHA * fixed_share or running_adjusted <= ALPHA * (1 - fixed_share),
            suspect=(running_adjusted if series.extra else fixed_adjusted) <= SUSPECT,
        )
        setattr(series, direction, test)
    if direction == "worse":
        for series in group:
            # Had a case that passed its screening fallen, it would have been one more among the tested.
            sharing = len(tested) + (bool(series.screening) and not series.is_tested)
            series.level = ALPHA * share / (rivals if fixed_share == 1 else max(1, sharing))


def _tarone(least: list[float], level: float) -> int:
    """How many tests must share the level. One that cannot reach its part needs none (Tarone, 1990)."""
    ranked = sorted(least)
    return next((count for count in range(1, len(ranked)) if ranked[count] > level / count), max(1, len(ranked)))


def _locate(group: list[Series], direction: Direction) -> None:
    """Once a change is proved, say where it lies, by Benjamini and Hochberg. This cannot raise an alarm itself."""
    candidates = [series for series in group if series.is_tested or series.screening]
    tests: list[Test] = [getattr(series, direction) for series in candidates]
    for series, test in zip(candidates, tests, strict=True):
        if series.screening and series.key and not test.found:  # here the screening's trials may count too
            test.p = exact_p(_facing([series.counts], direction))
    ranked = sorted(test.p for test in tests)
    cut = max((p for rank, p in enumerate(ranked, 1) if p <= ALPHA * rank / len(ranked)), default=-1)
    for test in tests:
        test.found |= test.p <= cut
