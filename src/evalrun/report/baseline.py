"""A skill's cases with it and without it."""

from collections.abc import Iterable

from evalrun.comparison.baseline import VERDICTS
from evalrun.comparison.outcome import Comparison
from evalrun.report.comparison import p_value
from evalrun.report.document import Block, Code, Heading, Line, Section
from evalrun.results.stored.experiments import Arm, Baseline

STYLES = {"helps": "bold green", "hurts": "bold red", "no verdict": "bold yellow"}
COLUMNS = ("Case", "Verdict", "Without", "With", "Tokens without", "Tokens with")


def describe(baseline: Baseline, comparison: Comparison) -> list[Block]:
    """Whether the skill helps and what it costs, then each case."""
    without = _sum(case.without_skill for case in baseline.cases)
    with_skill = _sum(case.with_skill for case in baseline.cases)
    whole = comparison.whole
    sentences = [f"Trials passed: {_share(with_skill)} with the skill, {_share(without)} without it."]
    if whole.p is not None:
        sentences.append(f"Over all cases, p = {p_value(whole.p)}.")
    if whole.why:
        sentences.append(f"No verdict: {whole.why}.")
    if baseline.verdict == "no difference detected":
        sentences.append("A small one may still be there; more --trials would show it.")

    verdicts = {row.key[1:]: VERDICTS[row.verdict] for row in comparison.cases if row.key}
    rows: list[tuple[Line, ...]] = [
        (
            Code(case.id),
            verdicts[case.path, case.id],
            _share(case.without_skill),
            _share(case.with_skill),
            f"{_tokens(case.without_skill):,}",
            f"{_tokens(case.with_skill):,}",
        )
        for case in baseline.cases
    ]
    return [
        Heading(f"Baseline of {baseline.skill}: {baseline.verdict}", STYLES.get(baseline.verdict, "bold")),
        " ".join(sentences),
        *_cost(baseline),
        Section("Cases, with the mean tokens of a trial", rows, COLUMNS),
    ]


def _cost(baseline: Baseline) -> list[str]:
    """Each case counts once, however many trials it was given."""
    cases = [case for case in baseline.cases if case.with_skill.judged and case.without_skill.judged]
    if not cases:
        return []
    before = sum(_tokens(case.without_skill) for case in cases) // len(cases)
    after = sum(_tokens(case.with_skill) for case in cases) // len(cases)
    share = f" ({(after - before) / before:+.0%})" if before else ""
    return [f"A trial takes {after:,} tokens with the skill and {before:,} without it: {after - before:+,}{share}."]


def _sum(arms: Iterable[Arm]) -> Arm:
    each = list(arms)
    return Arm(passed=sum(arm.passed for arm in each), failed=sum(arm.failed for arm in each))


def _share(arm: Arm) -> str:
    return f"{arm.passed}/{arm.judged}"


def _tokens(arm: Arm) -> int:
    return arm.tokens // arm.judged if arm.judged else 0
