"""From violations to what fails a trial: the case's `expectedViolations`, the score and its threshold."""

from evalrun.cases.config import Config
from evalrun.cases.schema import Case, ExpectedViolation
from evalrun.rules.verdict import Verdict, Violation


def covers(expected: ExpectedViolation, violation: Violation) -> bool:
    return expected.rule == violation.rule and expected.violation_type in (None, violation.type)


def mark_fatal(violations: list[Violation], expectations: list[ExpectedViolation]) -> None:
    """Marks which violations the case expects, and which fail the trial."""
    for violation in violations:
        stances = [expected.should_violate for expected in expectations if covers(expected, violation)]
        forbidden = False in stances
        violation.expected = bool(stances) and not forbidden
        violation.fatal = forbidden or (violation.severity == "error" and not violation.expected)


def missing_violations(verdict: Verdict, expectations: list[ExpectedViolation]) -> list[Violation]:
    """A violation for each one that the case requires and no rule raised."""
    missing = []
    for expected in expectations:
        if expected.should_violate is not True or verdict.rules.get(expected.rule) == "unknown":
            continue
        if not any(covers(expected, violation) for violation in verdict.violations):
            what = f"{expected.rule} to raise {expected.violation_type or 'a violation'}"
            violation = Violation(
                rule=expected.rule,
                type="expected-violation-missing",
                severity="warning",
                message=f"The case expects {what}, and it did not. To tolerate one, write `shouldViolate: any`.",
                fatal=True,
            )
            missing.append(violation)
    return missing


def score(verdict: Verdict, config: Config) -> float | None:
    """The weighted share of the tested rules that were kept. A rule with no weight counts as the lightest does."""
    default = min((weight for weight in config.scoring.values() if weight > 0), default=1.0)
    tested = [name for name, outcome in verdict.rules.items() if outcome in ("pass", "fail")]
    weights = {name: config.scoring.get(name, default) for name in tested}
    if not (total := sum(weights.values())):
        return None
    broken = _broken_rules(verdict)
    kept = sum(weight for name, weight in weights.items() if name not in broken)
    return round(100 * kept / total, 1)


def below_threshold(verdict: Verdict, config: Config, case: Case | None) -> list[Violation]:
    threshold = case.pass_threshold if case and case.pass_threshold is not None else config.pass_threshold
    if threshold is None or verdict.score is None or verdict.score >= threshold:
        return []
    broken = ", ".join(sorted(_broken_rules(verdict)))
    message = f"The score is {verdict.score:g}, below the threshold of {threshold:g}: {broken}."
    return [Violation(rule="score", type="below-threshold", severity="error", message=message, fatal=True)]


def _broken_rules(verdict: Verdict) -> set[str]:
    return {violation.rule for violation in verdict.violations if not violation.expected}
