"""Applies the rules to one transcript and gives the verdict."""

import re
import traceback
from collections.abc import Mapping

from evalrun.cases.config import Config
from evalrun.cases.schema import Case, ExpectedViolation
from evalrun.rules.approval_gate import approval_gate
from evalrun.rules.base import Finding, Rule, Unreadable, quote, shorten
from evalrun.rules.behavior import behavior
from evalrun.rules.cleanup_confirmation import cleanup_confirmation
from evalrun.rules.context_loading import context_loading
from evalrun.rules.delegation import delegation
from evalrun.rules.execution_balance import execution_balance
from evalrun.rules.expectations import bounds, calls, conduct, files
from evalrun.rules.facts import Facts
from evalrun.rules.report_first import report_first
from evalrun.rules.stop_on_failure import stop_on_failure
from evalrun.rules.tool_usage import tool_usage
from evalrun.rules.verdict import Outcome, Verdict, Violation
from evalrun.transcript.acts import Act
from evalrun.transcript.model import Transcript

BUILT_IN: Mapping[str, Rule] = {
    rule.name: rule
    for rule in (
        approval_gate,
        context_loading,
        delegation,
        tool_usage,
        stop_on_failure,
        report_first,
        cleanup_confirmation,
        execution_balance,
        behavior,
    )
}


def judge(
    transcript: Transcript, config: Config, case: Case | None = None, rules: Mapping[str, Rule] | None = None
) -> Verdict:
    facts = Facts(transcript, config, case)
    verdict = Verdict("pass", notes=facts.notes)
    doubts = [transcript.error] if transcript.error else []
    if not any(visit.message.parts for visit in facts.conversation if visit.message.role == "agent"):
        errors = [visit.message.error for visit in facts.conversation if visit.message.error]
        return Verdict("error", reason=(doubts or errors or ["The agent never answered."])[0])
    for rule in _chosen(BUILT_IN if rules is None else rules, config, case):
        verdict.rules[rule.name] = _apply(rule, facts, verdict, doubts)
    _compare(verdict, case.expected_violations if case else [], cut=bool(transcript.error))
    _score(verdict, config, case, cut=bool(transcript.error))
    _note_blind_spots(facts)
    if any(violation.fatal for violation in verdict.violations):
        verdict.status = "fail"
    elif doubts:
        verdict.status, verdict.reason = "error", doubts.pop(0)
    verdict.notes += doubts if verdict.status == "fail" else []
    return verdict


def lacks_work(transcript: Transcript, config: Config, case: Case) -> bool:
    """Whether the case still waits for a tool call, a delegation, a read or a change of a file."""
    facts = Facts(transcript, config, case)
    undone = [finding.type for group in (calls, files, bounds, conduct) for finding in group.left_undone(facts)]
    return any(kind != "min-messages" and not re.search("approval|confidence", kind) for kind in undone)


def _chosen(rules: Mapping[str, Rule], config: Config, case: Case | None) -> list[Rule]:
    listed = case.evaluators if case and case.evaluators is not None else config.evaluators
    named = {"behavior", *(expected.rule for expected in case.expected_violations)} if case else set()
    return [rule for name, rule in rules.items() if listed is None or name in listed or name in named]


def _apply(rule: Rule, facts: Facts, verdict: Verdict, doubts: list[str]) -> Outcome:
    try:
        found = rule.check(facts)
        if found is None:
            return "n/a"
        findings = list(found)
        violations = [_violation(rule, one) for one in findings if not isinstance(one, Unreadable)]
    except Exception as error:  # a user's rule may raise anything, and the other rules still have their say
        doubts.append(f"The rule {rule.name} raised {type(error).__name__}: {error} ({_where(error, rule)})")
        return "unknown"
    verdict.violations += violations
    if violations:
        return "fail"
    unreadable = next((one for one in findings if isinstance(one, Unreadable)), None)
    if unreadable and not _is_tolerated(rule.name, facts.case):
        whose = "the agent's words" if unreadable.by_agent else "the reply"
        remedy = "The judge reads English." if unreadable.by_agent else "In a case, say what it means with `means:`."
        said = unreadable.said
        doubts.append(f"{rule.name} cannot read {whose} at step {said.step}: {quote(said.text)}. {remedy}")
    return "unknown" if unreadable else "pass"


def _is_tolerated(name: str, case: Case | None) -> bool:
    return bool(case and any(one.rule == name and one.should_violate == "any" for one in case.expected_violations))


def _violation(rule: Rule, finding: Finding) -> Violation:
    if not isinstance(finding, Finding) or finding.severity not in ("error", "warning"):
        raise TypeError(f'a rule must give Problems of severity "error" or "warning", not {finding!r}')
    at = finding.at
    step, evidence = (at.step, finding.evidence or str(at)) if isinstance(at, Act) else (at, finding.evidence)
    step = None if step is None else int(step)
    return Violation(rule.name, str(finding.type), finding.severity, str(finding.message), step, shorten(evidence))


def _where(error: Exception, rule: Rule) -> str:
    code = rule.check.__code__
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    line = next((line for file, line in reversed(frames) if file == code.co_filename), code.co_firstlineno)
    return f"{code.co_filename}, line {line}"


def _compare(verdict: Verdict, expectations: list[ExpectedViolation], cut: bool) -> None:
    """Marks which violations the case expects and which fail the trial."""
    for violation in verdict.violations:
        about = [one.should_violate for one in expectations if _covers(one, violation)]
        violation.expected = bool(about) and False not in about
        violation.fatal = False in about or (violation.severity == "error" and not violation.expected)
    for one in expectations:
        raised = any(_covers(one, violation) for violation in verdict.violations)
        if one.should_violate is True and not raised and not cut and verdict.rules.get(one.rule) != "unknown":
            what = f"{one.rule} to raise {one.violation_type or 'a violation'}"
            message = f"The case expects {what}, and it did not. To tolerate one, write `shouldViolate: any`."
            verdict.violations.append(Violation(one.rule, "expected-violation-missing", "warning", message, fatal=True))


def _covers(expected: ExpectedViolation, violation: Violation) -> bool:
    return expected.rule == violation.rule and expected.violation_type in (None, violation.type)


def _score(verdict: Verdict, config: Config, case: Case | None, cut: bool) -> None:
    """A rule with no weight of its own counts as much as the lightest that has one."""
    default = min((weight for weight in config.scoring.values() if weight > 0), default=1.0)
    tested = {name: config.scoring.get(name, default) for name, got in verdict.rules.items() if got in ("pass", "fail")}
    if not (total := sum(tested.values())):
        return
    broken = {violation.rule for violation in verdict.violations if not violation.expected}
    verdict.score = round(100 * sum(weight for name, weight in tested.items() if name not in broken) / total, 1)
    threshold = case.pass_threshold if case and case.pass_threshold is not None else config.pass_threshold
    if threshold is not None and verdict.score < threshold and not cut:
        message = f"The score is {verdict.score:g}, below the threshold of {threshold:g}: {', '.join(sorted(broken))}."
        verdict.violations.append(Violation("score", "below-threshold", "error", message, fatal=True))


def _note_blind_spots(facts: Facts) -> None:
    if tools := dict.fromkeys(act.call.tool for act in facts.of_class("unclassified")):
        facts.notes.append(f"Unclassified tools: {', '.join(tools)}. Class them under `tools` in config.yaml.")
    if parent := facts.transcript.parent:
        facts.notes.append(
            f"This is a subagent's session, and the user's consent lies in {parent}. Judge both together."
        )
    hidden = [act.call for act in facts.acts if act.call.session and not act.call.messages]
    if sessions := dict.fromkeys(f"{call.subagent} ({call.session})" for call in hidden):
        facts.notes.append(f"The calls of these subagents are not in the transcript: {', '.join(sessions)}.")
