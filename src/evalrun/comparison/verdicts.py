"""Did the change make the agent worse? A finding for the whole run, each rule and each case."""

from collections.abc import Collection, Sequence
from math import comb

from msgspec import Struct

from evalrun.comparison.evidence import Table, smallest_drop, total
from evalrun.comparison.families import ALPHA, FIRST_LOOK, Families, Round, Series, run_tests, tabulate
from evalrun.comparison.findings import Comparison, Finding, Row
from evalrun.results.record import CaseKey

TRIALS = 5  # a side, in the first round unless told otherwise, and at least in each later one
LATER_ROUNDS = 4
LEAST_BUDGET = 80  # extra trials; a larger comparison may spend as many as its first round took
GROWTH = 2.5  # a case is played again while each round has multiplied its evidence by this much
BETTING_COST = 10  # about how much smaller a p must be to count as an e-value
MOST_ERRORS = 0.2  # of a side's trials
COARSEST = 0.25  # the drop that the whole run must be able to see, where its cases have too few trials each


class Design(Struct, kw_only=True):
    """What was decided before the first trial."""

    keys: list[CaseKey]
    added: Collection[CaseKey] = ()
    trials: int = TRIALS  # a side, for each case in the first round
    budget: int = 0  # extra trials, both sides together

    @property
    def step(self) -> int:
        """Trials a side for each case in a later round."""
        return max(self.trials, TRIALS)

    @property
    def first_look(self) -> float:
        return FIRST_LOOK if self.budget >= 2 * self.step else 1.0

    def spent(self, rounds: Sequence[Round]) -> int:
        return sum(2 * self.step * len({result.key for result in (*base, *head)}) for base, head in rounds[1:])


def default_budget(cases: int, trials: int) -> int:
    return max(LEAST_BUDGET, 2 * cases * trials, 4 * trials)


def next_round(rounds: Sequence[Round], design: Design) -> list[CaseKey]:
    """The cases to play again: those whose sides differ while that is still in doubt, likeliest drop first."""
    affordable = (design.budget - design.spent(rounds)) // (2 * design.step)
    if len(rounds) > LATER_ROUNDS or affordable < 1:
        return []
    families = _tested(rounds, design)
    promise: dict[CaseKey, tuple[bool, float]] = {}
    for series in (families.whole, *families.rules, *families.cases, *families.added):
        for sign, test in ((1, series.worse), (-1, series.better)):
            growing = len(rounds) == 1 or test.evidence >= GROWTH ** (len(rounds) - 1)
            if series.live and not test.found and (growing or test.suspect):
                for key, table in series.by_case.items():
                    if sign * table.drop > 0:
                        own = (sign > 0, test.evidence if series.key else 0)
                        promise[key] = max(promise.get(key, own), own)
    # Half is kept back, so that many flaky cases cannot leave nothing for the one that really fell.
    return sorted(promise, key=promise.__getitem__, reverse=True)[: (affordable + 1) // 2]


def compare(rounds: Sequence[Round], design: Design, *, stopped: bool = False) -> Comparison:
    """Compare a real model's trials. Errors count neither for nor against. `stopped`: a cap cut the rounds short."""
    families = _tested(rounds, design)
    spent = design.spent(rounds)
    reach = 0 if stopped else design.step * min(LATER_ROUNDS, (design.budget - spent) // (2 * design.step))
    cases = [_row(series, design, reach) for series in families.cases]
    added = [_row(series, design, reach) for series in families.added]
    rules = [_row(series, design) for series in families.rules]
    for row, series in zip(added + rules, families.added + families.rules, strict=True):
        row.blocks &= series.worse.suspect  # the base need not be able to play a new case, and a rule may be rare
    whole = _row(families.whole, design)
    if any(row.finding == "too few trials" for row in cases) and (whole.smallest_drop or 1) > COARSEST:
        whole.blocks, whole.why = True, whole.why or "only a very large drop could have been seen"
    if cases and all(each := [row.smallest_drop or 0.0 for row in cases]):
        # A drop that every case's own test would find is found in the whole run.
        whole.smallest_drop = min(whole.smallest_drop or 1, max(each))
    if stopped:
        _cut_short(whole, cases)
    _conclude(whole, [*cases, *added, *rules], "no drop detected")
    return Comparison(whole=whole, rules=rules, cases=cases + added, extra_trials=spent)


def compare_scripted(rounds: Sequence[Round], design: Design) -> Comparison:
    """A script does the same every time, so one trial a side proves a change; it comes from the agent's files."""
    families = tabulate(rounds, design.keys, design.added)
    cases, added, rules = ([*map(_scripted_row, family)] for family in (families.cases, families.added, families.rules))
    for row in (*added, *rules):
        row.blocks = False
    whole = _plain_row(families.whole, "prompt not tested")
    _conclude(whole, [row for row in (*cases, *added, *rules) if row.finding != "better"], "prompt not tested")
    return Comparison(whole=whole, rules=rules, cases=cases + added, scripted=True)


def _tested(rounds: Sequence[Round], design: Design) -> Families:
    families = tabulate(rounds, design.keys, design.added)
    run_tests(families, design.first_look)
    return families


def _cut_short(whole: Row, cases: list[Row]) -> None:
    """A case that is behind would have been played again, so its drop is not dismissed."""
    for row in cases:
        if row.counts.drop > 0 and row.finding != "worse":
            row.finding, row.why, row.blocks = "too few trials", row.why or "it was behind when the run stopped", True
    if whole.blocks or any(row.blocks for row in cases):
        whole.blocks, whole.why = True, "the run was stopped early. Go on with --resume"


def _conclude(whole: Row, parts: list[Row], otherwise: Finding) -> None:
    """A good average hides nothing: the whole run takes the gravest finding of any row."""
    findings = {row.finding for row in (whole, *parts)}
    blocker = next((row for row in (whole, *parts) if row.blocks), None)
    own = whole.finding
    if "worse" in findings:
        whole.finding, whole.why = "worse", ""
    elif blocker:
        whole.finding = "too few trials"
        whole.why = whole.why if blocker is whole else f"{blocker.name}: {blocker.why}"
    else:
        whole.finding, whole.why = "better" if "better" in findings else otherwise, ""
    if whole.finding != own:
        whole.p = None


def _plain_row(series: Series, finding: Finding) -> Row:
    return Row(name=series.name, key=series.key, finding=finding, counts=series.counts, errors=series.errors)


def _row(series: Series, design: Design, reach: int = 0) -> Row:
    row = _plain_row(series, "too few trials")
    row.smallest_drop = _smallest_drop(series, design, reach)
    counts = row.counts
    if series.worse.found:
        row.finding, row.p = "worse", series.worse.p
    elif why := _lost(series):
        row.why, row.blocks = why, True
    elif series.worse.suspect:
        row.why, row.blocks = "it may have dropped, but these trials do not prove it", True
    elif series.better.found:
        row.finding, row.p = "better", series.better.p
    elif comb(counts.base_trials + counts.head_trials, counts.head_trials) < 1 / ALPHA:
        row.why, row.blocks = "even a fall from always to never could be chance", counts.drop > 0
    else:
        row.finding = "no drop detected"
    return row


def _scripted_row(series: Series) -> Row:
    row = _plain_row(series, "prompt not tested")
    drops = {table.drop for table in series.by_case.values()}
    if 1 in drops:
        row.finding = "worse"
    elif why := _lost(series) or ("its trials disagree" if any(drop > 0 for drop in drops) else ""):
        row.finding, row.why, row.blocks = "too few trials", why, True
    elif -1 in drops:
        row.finding = "better"
    return row


def _lost(series: Series) -> str:
    """Why too many trials gave no verdict, if so. What errors hide may be the very drop."""
    counts = series.counts
    for side, judged, errors in zip(
        ("base", "head"), (counts.base_trials, counts.head_trials), series.errors, strict=True
    ):
        if errors and (errors >= judged if series.key else errors > MOST_ERRORS * (judged + errors)):
            return f"{errors} of {judged + errors} trials on the {side} ended in an error"
    return "" if counts.base_trials and counts.head_trials else "it was not played on both sides"


def _smallest_drop(series: Series, design: Design, reach: int) -> float | None:
    """`reach` is how many more trials a side a case that fell would have been given."""
    counts, first = series.counts, total(series.first)
    if not (counts.base_passed and first.base_trials and first.head_trials):
        return None
    rate = counts.base_passed / counts.base_trials
    looks = [(first, series.level * design.first_look)]
    if reach:
        looks.append((Table(0, first.base_trials + reach, 0, first.head_trials + reach), series.level / BETTING_COST))
    drops = (smallest_drop(rate, size.base_trials, size.head_trials, level) for size, level in looks)
    least = min((drop for drop in drops if drop), default=None)
    if least is None and series.later:
        return smallest_drop(rate, counts.base_trials, counts.head_trials, series.level / BETTING_COST)
    return least
