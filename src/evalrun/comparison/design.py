"""Which trials a comparison plays, round by round."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from evalrun.comparison.evidence import Table, total
from evalrun.comparison.series import AllSeries, Round, RoundKind, Series, run_tests, tabulate
from evalrun.comparison.steering import doubt, in_doubt
from evalrun.results.record import CaseKey

USUAL_TRIALS = 5  # a side for each case: what the budget allows for, and the least of a round after a fixed one
LEAST_BUDGET = 80  # extra trials; a larger comparison may spend as many as its first round took

SCREENING_ROUNDS = (2, 2, 4)  # trials of the head; the last is for cases that have failed exactly once
CLEAN_PASSES = sum(SCREENING_ROUNDS[:2])  # all that a case costs whose head never fails
TRIALS_AFTER_SCREENING = 3  # a side, in each round
ROUNDS_AFTER_SCREENING = 10
LIKELY_FALL = 10  # the doubt at which a case is not let go without a verdict of its own

ROUNDS_AFTER_FIXED = 4
FIXED_SHARE = 0.5  # the fixed round's share of the error rate, where more may follow
GROWTH = 2.5  # after a fixed round, a case is played again while each round has multiplied its evidence by this much


class Design(Struct, kw_only=True):
    """What was decided before the first trial."""

    keys: list[CaseKey]
    added: Collection[CaseKey] = ()
    trials: int | None = None  # a side, for each case in a fixed first round; None screens the head instead
    budget: int = 0  # trials after the fixed round or the screening, both sides together
    history: Mapping[CaseKey, Table] = {}  # stored trials of the base

    @property
    def first_kind(self) -> RoundKind:
        return "fixed" if self.trials else "screening"

    @property
    def step(self) -> int:
        """Trials a side for each case in an extra round."""
        return max(self.trials, USUAL_TRIALS) if self.trials else TRIALS_AFTER_SCREENING

    @property
    def most_extra_rounds(self) -> int:
        return ROUNDS_AFTER_FIXED if self.trials else ROUNDS_AFTER_SCREENING

    @property
    def fixed_share(self) -> float:
        if not self.trials:
            return 0.0
        return FIXED_SHARE if self.budget >= 2 * self.step else 1.0

    def affordable(self, rounds: Sequence[Round]) -> int:
        """How many more times a case can be given an extra round."""
        return (self.budget - extra_trials(rounds)) // (2 * self.step)


class PlannedRound(NamedTuple):
    kind: RoundKind
    keys: list[CaseKey]
    trials: int  # of each case, on each side that plays


def budget_for(cases: int, trials: int | None, extra: int | None = None) -> int:
    """`extra` is --extra-trials. What a screening saves of a usual first round may be spent after it."""
    first = trials or USUAL_TRIALS
    if extra is None:
        extra = max(LEAST_BUDGET, 2 * cases * first, 4 * first)
    saved = 0 if trials else cases * (2 * USUAL_TRIALS - CLEAN_PASSES)
    return extra + saved


def extra_trials(rounds: Sequence[Round]) -> int:
    return sum(played.trials for played in rounds if played.kind == "extra")


def tested_series(rounds: Sequence[Round], design: Design) -> AllSeries:
    series = tabulate(rounds, design.keys, design.added)
    run_tests(series, design.fixed_share)
    return series


def needs_screening(table: Table, rounds_played: int) -> bool:
    """Two failures bring in the base. One may be a slip, which the head's trials tell at half the cost."""
    return table.head_failed < 2 if rounds_played == 1 else table.head_failed == 1


def next_round(rounds: Sequence[Round], design: Design) -> PlannedRound | None:
    """What to play next, or None when no trial could change the answer or the budget is spent."""
    if not rounds:
        return PlannedRound(design.first_kind, design.keys, design.trials or SCREENING_ROUNDS[0])
    if not design.trials and rounds[-1].kind == "screening" and len(rounds) < len(SCREENING_ROUNDS):
        series = tabulate(rounds, design.keys)
        if keys := [case.key for case in series.cases if case.key and needs_screening(case.counts, len(rounds))]:
            return PlannedRound("screening", keys, SCREENING_ROUNDS[len(rounds)])

    affordable = design.affordable(rounds)
    if sum(played.kind == "extra" for played in rounds) >= design.most_extra_rounds or affordable < 1:
        return None
    keys = _after_fixed(rounds, design) if design.trials else _after_screening(rounds, design)
    # Half is kept back, so that many flaky cases cannot leave nothing for the one that really fell.
    return PlannedRound("extra", keys[: (affordable + 1) // 2], design.step) if keys else None


def _after_fixed(rounds: Sequence[Round], design: Design) -> list[CaseKey]:
    """The cases whose sides differ, either way, while that is still in doubt. The likeliest drop comes first."""
    promise: dict[CaseKey, tuple[bool, float]] = {}
    for series in tested_series(rounds, design).each:
        for sign, test in ((1, series.worse), (-1, series.better)):
            growing = len(rounds) == 1 or test.evidence >= GROWTH ** (len(rounds) - 1)
            if not series.is_tested or test.found or not (growing or test.suspect):
                continue
            own = (sign > 0, test.evidence if series.key else 0)
            for key, table in series.by_case.items():
                if sign * table.drop > 0:
                    promise[key] = max(promise.get(key, own), own)
    return sorted(promise, key=promise.__getitem__, reverse=True)


def _after_screening(rounds: Sequence[Round], design: Design) -> list[CaseKey]:
    """The cases that may have fallen. Once the run is worse, one more round goes to saying which did."""
    series = tested_series(rounds, design)
    cases = {case.key: case for case in (*series.cases, *series.added) if case.key}
    if series.is_worse:
        if tested_series(rounds[:-1], design).is_worse:
            return []
        return [key for key, case in cases.items() if not case.worse.found and doubt(case.counts) >= LIKELY_FALL]

    tables = {key: _steering_table(key, case, series.rules, design) for key, case in cases.items()}
    # Only the base can tell a ruined case from one that never worked, whatever is stored.
    unopposed = [key for key, case in cases.items() if case.is_tested and not (case.extra or case.counts.head_passed)]
    suspects = [key for one in series.each if one.worse.suspect for key, table in one.by_case.items() if table.drop > 0]
    return list(dict.fromkeys([*in_doubt(tables), *suspects, *unopposed]))


def _steering_table(key: CaseKey, case: Series, rules: list[Series], design: Design) -> Table:
    """The case's trials with the stored ones. Where the base fails too, only a rule's row can show a new fault."""
    own = total([case.counts, design.history.get(key, Table())])
    if 2 * own.base_passed >= own.base_trials:
        return own
    by_rule = [rule.by_case[key] for rule in rules if key in rule.by_case]
    return max([own, *(table for table in by_rule if table.base_trials)], key=doubt)
