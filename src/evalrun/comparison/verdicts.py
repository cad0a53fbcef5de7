"""Did the change make the agent worse? A verdict for the whole run, each rule and each case."""

from collections.abc import Sequence
from math import comb

from evalrun.comparison.design import LIKELY_FALL, Design, extra_trials, tested_series
from evalrun.comparison.evidence import Table, smallest_drop, total
from evalrun.comparison.outcome import Comparison, Fall, Row, RowVerdict
from evalrun.comparison.power import MOST_CASES, smallest_screened_drop
from evalrun.comparison.series import ALPHA, AllSeries, Round, Series, tabulate
from evalrun.comparison.steering import doubt

BETTING_COST = 10  # about how much smaller a p must be to count as an e-value
MOST_ERRORS = 0.2  # of a side's trials
COARSEST = 0.25  # the drop that the whole run must be able to see, where its cases have too few trials each
ROUNDS_OF_A_FALLEN_CASE = 5  # that it gets even among flaky ones
NOTHING_PASSED = "no trial passed on either side, so a drop could not show"


def compare(rounds: Sequence[Round], design: Design, *, stopped: bool = False) -> Comparison:
    """Compare a real model's trials. Errors count neither for nor against. `stopped`: a cap cut the rounds short."""
    series = tested_series(rounds, design)
    rounds_left = 0 if stopped else min(design.most_extra_rounds, design.affordable(rounds))
    usual_rate = total(table for table in series.whole.by_case.values() if table.head_passed).head_rate

    def row_of(one: Series) -> Row:
        row = _row(one, design)
        if design.trials:
            row.smallest_drop = _smallest_fixed_drop(one, design, rounds_left if one.key else 0)
        else:
            row.smallest_drop = _smallest_screened_drop(one, design, rounds_left, usual_rate or 1.0)
        return row

    cases = [row_of(case) for case in series.cases]
    added = [row_of(case) for case in series.added]
    rules = [row_of(rule) for rule in series.rules]
    for row, one in zip(added + rules, series.added + series.rules, strict=True):
        row.blocks &= one.worse.suspect  # the base need not be able to play a new case, and a rule may be rare
    whole = row_of(series.whole)
    if any(row.verdict == "too few trials" for row in cases) and (whole.smallest_drop or 1) > COARSEST:
        whole.blocks = True
        whole.why = whole.why or ("only a very large drop could have been seen" if design.trials else "")
    if cases and all(each := [row.smallest_drop or 0.0 for row in cases]):
        # A drop that every case's own test would find is found in the whole run.
        whole.smallest_drop = min(whole.smallest_drop or 1, max(each))
    if stopped:
        _cut_short(whole, cases, screened=not design.trials)
    _conclude(whole, [*cases, *added, *rules], "no drop detected")
    comparison = Comparison(whole=whole, rules=rules, cases=cases + added, extra_trials=extra_trials(rounds))
    comparison.falls = _falls(comparison, series)
    return comparison


def compare_scripted(rounds: Sequence[Round], design: Design) -> Comparison:
    """A script does the same every time, so one trial a side proves a change; it comes from the agent's files."""
    series = tabulate(rounds, design.keys, design.added)
    cases, added, rules = ([*map(_scripted_row, group)] for group in (series.cases, series.added, series.rules))
    for row in (*added, *rules):
        row.blocks = False
    whole = _plain_row(series.whole, "prompt not tested")
    _conclude(whole, [row for row in (*cases, *added, *rules) if row.verdict != "better"], "prompt not tested")
    comparison = Comparison(whole=whole, rules=rules, cases=cases + added, scripted=True)
    comparison.falls = _falls(comparison, series)
    return comparison


def _falls(comparison: Comparison, series: AllSeries) -> list[Fall]:
    """The cases that are worse. Where only the whole run or a rule is, those that are furthest behind."""
    if comparison.whole.verdict != "worse":
        return []
    falls = [Fall(key=row.key, counts=row.counts) for row in comparison.cases if row.key and row.verdict == "worse"]
    worse_rules = {row.name for row in comparison.rules if row.verdict == "worse"}
    behind = [
        Fall(key=key, rule="" if one is series.whole else one.name, counts=table)
        for one in (series.whole, *(rule for rule in series.rules if rule.name in worse_rules))
        for key, table in one.by_case.items()
        if table.drop > 0
    ]
    for fall in sorted(behind, key=lambda fall: doubt(fall.counts), reverse=True):
        is_new = all(fall.key != known.key for known in falls)
        if is_new and (not falls or doubt(fall.counts) >= LIKELY_FALL):
            falls.append(fall)
    return sorted(falls, key=lambda fall: fall.counts.drop, reverse=True)


def _cut_short(whole: Row, cases: list[Row], *, screened: bool) -> None:
    """A case that is behind would have been played again, so its drop is not dismissed."""
    for row in cases:
        is_behind = row.counts.drop > 0 or (row.counts.head_failed and not row.counts.base_trials)
        if is_behind and row.verdict != "worse":
            row.verdict, row.blocks = "too few trials", True
            row.why = row.why or "it was behind when the run stopped"
    if screened or whole.blocks or any(row.blocks for row in cases):
        whole.blocks, whole.why = True, "the run was stopped early. Go on with --resume"


def _conclude(whole: Row, parts: list[Row], otherwise: RowVerdict) -> None:
    """A good average hides nothing: the whole run takes the gravest verdict of any row."""
    counts = whole.counts
    if counts.head_trials and not counts.base_passed + counts.head_passed and not whole.why:
        whole.blocks, whole.why = True, NOTHING_PASSED
    verdicts = {row.verdict for row in (whole, *parts)}
    blockers = [row for row in (whole, *parts) if row.blocks]
    own = whole.verdict
    if "worse" in verdicts:
        whole.verdict, whole.why = "worse", ""
    elif blockers:
        whole.verdict = "too few trials"
        whole.why = whole.why or next((f"{row.name}: {row.why}" for row in parts if row.blocks), "")
    else:
        whole.verdict = "better" if "better" in verdicts else otherwise
        whole.why = ""
    if whole.verdict != own:
        whole.p = None


def _plain_row(series: Series, verdict: RowVerdict) -> Row:
    return Row(name=series.name, key=series.key, verdict=verdict, counts=series.counts, errors=series.errors)


def _row(series: Series, design: Design) -> Row:
    row = _plain_row(series, "too few trials")
    counts = row.counts
    # Among many flaky cases, one always looks as if it had fallen.
    left_in_doubt = not design.trials and series.key and doubt(counts) >= LIKELY_FALL * len(design.keys)

    if series.worse.found:
        row.verdict, row.p = "worse", series.worse.p
    elif why := _lost(series):
        row.why, row.blocks = why, True
    elif series.worse.suspect or left_in_doubt:
        row.why, row.blocks = "it may have dropped, but these trials do not prove it", True
    elif series.better.found:
        row.verdict, row.p = "better", series.better.p
    elif design.trials and comb(counts.base_trials + counts.head_trials, counts.head_trials) < 1 / ALPHA:
        row.why, row.blocks = "even a fall from always to never could be chance", counts.drop > 0
    else:
        row.verdict = "no drop detected"
    return row


def _scripted_row(series: Series) -> Row:
    row = _plain_row(series, "prompt not tested")
    drops = {table.drop for table in series.by_case.values()}
    if 1 in drops:
        row.verdict = "worse"
    elif why := _lost(series) or ("its trials disagree" if any(drop > 0 for drop in drops) else ""):
        row.verdict, row.why, row.blocks = "too few trials", why, True
    elif -1 in drops:
        row.verdict = "better"
    return row


def _lost(series: Series) -> str:
    """Why too many trials gave no verdict, if so. What errors hide may be the very drop."""
    counts = series.counts
    sides = [("base", counts.base_trials, series.errors[0]), ("head", counts.head_trials, series.errors[1])]
    for side, judged, errors in sides:
        too_many = errors >= judged if series.key else errors > MOST_ERRORS * (judged + errors)
        if errors and too_many:
            return f"{errors} of {judged + errors} trials on the {side} ended in an error"
    spared_the_base = series.screening and counts.head_passed
    return "" if counts.head_trials and (counts.base_trials or spared_the_base) else "it was not played on both sides"


def _smallest_fixed_drop(series: Series, design: Design, rounds_left: int) -> float | None:
    """`rounds_left` is how many more rounds a case that fell would have been given."""
    counts, first = series.counts, total(series.fixed)
    if not (counts.base_passed and first.base_trials and first.head_trials):
        return None
    rate = counts.base_passed / counts.base_trials
    looks = [(first, series.level * design.fixed_share)]
    if more := rounds_left * design.step:
        looks.append((Table(0, first.base_trials + more, 0, first.head_trials + more), series.level / BETTING_COST))
    drops = (smallest_drop(rate, size.base_trials, size.head_trials, level) for size, level in looks)
    least = min((drop for drop in drops if drop), default=None)
    if least is None and series.extra:
        return smallest_drop(rate, counts.base_trials, counts.head_trials, series.level / BETTING_COST)
    return least


def _smallest_screened_drop(series: Series, design: Design, rounds_left: int, usual_rate: float) -> float | None:
    """Where the base was not played, the head stands in. A few clean trials show no more than the cases' usual rate."""
    tables = series.by_case.values()
    rates = [table.base_rate if table.base_trials else min(table.head_rate, usual_rate) for table in tables]
    if not (rates := [rate for rate in rates if rate]):
        return None
    cases = min(len(rates), MOST_CASES)
    rounds = design.budget // (2 * design.step * cases)
    if series.key:  # a case that fell would have gone before the flaky ones that used up the budget
        rounds = max(len(series.extra) + rounds_left, min(rounds, ROUNDS_OF_A_FALLEN_CASE))
    rate = round(sum(rates) / len(rates), 1)
    return smallest_screened_drop(rate, cases, min(rounds, design.most_extra_rounds), float(f"{series.level:.1g}"))
