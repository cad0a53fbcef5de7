"""Applies the rules to one transcript and gives the verdict."""

import traceback
from collections.abc import Iterator, Mapping, Sequence

from evalrun.cases.config import Config
from evalrun.cases.schema import Case
from evalrun.cases.unmeetable import expects_conduct
from evalrun.rules import scoring
from evalrun.rules.base import Finding, Rule, Unknown, quote
from evalrun.rules.behavior import WORK
from evalrun.rules.facts import Facts
from evalrun.rules.presets import BUILT_IN, held_to
from evalrun.rules.rubric import rubric_questions, rubric_results
from evalrun.rules.verdict import Outcome, Verdict, Violation
from evalrun.transcript.acts import Act
from evalrun.transcript.model import Transcript
from evalrun.transcript.questions import GraderQuestion

__all__ = ["BUILT_IN", "judge", "lacks_work", "open_questions"]


def judge(
    transcript: Transcript,
    config: Config,
    case: Case | None = None,
    rules: Mapping[str, Rule] | None = None,
    *,
    unchecked: Sequence[str] = (),
) -> Verdict:
    """`unchecked` has a note for each expectation that was taken out of the case before it was played."""
    return _Judgement(Facts(transcript, config, case), rules, unchecked).verdict


def open_questions(
    transcript: Transcript, config: Config, case: Case | None = None, rules: Mapping[str, Rule] | None = None
) -> list[GraderQuestion]:
    """What a grader has yet to be asked: the rubric's sentences, and the unclear words on which the verdict hangs."""
    facts = Facts(transcript, config, case)
    if not facts.was_answered:
        return []
    judgement = _Judgement(facts, rules)
    questions = list(rubric_questions(facts).values())
    if judgement.verdict.status != "fail":
        questions += [doubt.question for doubt in judgement.doubts if doubt.question]
    return [question for question in dict.fromkeys(questions) if question.key not in transcript.answers]


def lacks_work(transcript: Transcript, config: Config, case: Case) -> bool:
    """Whether the case may still wait for a tool call, a delegation, a read or a change of a file."""
    facts = Facts(transcript, config, case)
    if case.verify or (case.rubric and not facts.changes):
        return True
    return any(isinstance(found, Finding) for left_undone in WORK for found in left_undone(facts))


class _Judgement:
    """A verdict, with the doubts that came up on the way to it."""

    def __init__(self, facts: Facts, rules: Mapping[str, Rule] | None, unchecked: Sequence[str] = ()) -> None:
        self.facts = facts
        self.expectations = facts.case.expected_violations if facts.case else []
        self.verdict = Verdict(status="pass")
        self.doubts = [Unknown(facts.transcript.error)] if facts.transcript.error else []
        if not facts.was_answered:
            self.verdict = Verdict(status="error", reason=_why_unanswered(facts))
            return
        self._apply_rules(BUILT_IN if rules is None else rules)
        self._weigh()
        self._conclude(unchecked)

    def _apply_rules(self, rules: Mapping[str, Rule]) -> None:
        """A rule that is not in force is applied all the same if the case names it."""
        facts = self.facts
        facts.in_force = in_force = held_to(facts.config, rules, facts.case)
        named = {expected.rule for expected in self.expectations}
        for name, rule in rules.items():
            if name in in_force or name in named:
                self.verdict.rules[name] = self._apply(rule)

    def _apply(self, rule: Rule) -> Outcome:
        try:
            found = rule.check(self.facts)
            if found is None:
                return "n/a"
            findings = list(found)
            violations = [_violation(rule, one) for one in findings if not isinstance(one, Unknown)]
        except Exception as error:  # a user's rule may raise anything, and the other rules still have their say
            reason = f"The rule {rule.name} raised {type(error).__name__}: {error} ({_where(error, rule)})"
            self.doubts.append(Unknown(reason))
            return "unknown"
        if rule.name not in self.facts.in_force:  # `violationType` switches on that type alone
            violations = [one for one in violations if any(scoring.covers(it, one) for it in self.expectations)]
        self.verdict.violations += violations
        doubts = [one for one in findings if isinstance(one, Unknown)]
        if not self._is_settled(rule, violations):
            is_named = any(expected.rule == rule.name for expected in self.expectations)
            self.doubts += [doubt for doubt in doubts if doubt.severity == "error" or is_named]
        if violations:
            return "fail"
        return "unknown" if doubts else "pass"

    def _is_settled(self, rule: Rule, violations: list[Violation]) -> bool:
        """Whether the case accepts the rule's outcome, whatever more it might raise."""
        return any(
            expected.should_violate == "any" or (expected.should_violate and violations)
            for expected in self.expectations
            if expected.rule == rule.name and not expected.violation_type
        )

    def _weigh(self) -> None:
        """A trial that was cut short is not blamed for what is missing."""
        facts, verdict = self.facts, self.verdict
        scoring.mark_fatal(verdict.violations, self.expectations)
        if not facts.transcript.error:
            verdict.violations += scoring.missing_violations(verdict, self.expectations)
        verdict.score = scoring.score(verdict, facts.config)
        if not facts.transcript.error:
            verdict.violations += scoring.below_threshold(verdict, facts.config, facts.case)

    def _conclude(self, taken_out: Sequence[str]) -> None:
        facts, verdict = self.facts, self.verdict
        verdict.rubric = rubric_results(facts)
        ungraded = [result.sentence for result in verdict.rubric if result.outcome == "n/a"]
        unchecked = [*taken_out, *(f"Not tested, as there is no grader: {quote(text)}" for text in ungraded)]
        verdict.unchecked = len(unchecked)
        verdict.graded_by = facts.grader.model
        verdict.notes = [*unchecked, *facts.notes, *_blind_spots(facts), *facts.grader.notes]
        reasons = list(dict.fromkeys(doubt.reason for doubt in self.doubts))
        if any(violation.fatal for violation in verdict.violations):
            verdict.status = "fail"
            verdict.notes += reasons[:1]
        elif reasons:
            verdict.status = "error"
            verdict.reason = reasons[0]
        elif unchecked and not self._checked_something():
            verdict.status = "skip"
            verdict.score = None
            verdict.reason = f"None of the case's own expectations could be checked. {unchecked[0]}"
            verdict.notes.remove(unchecked[0])

    def _checked_something(self) -> bool:
        """Whether any of the case's own expectations was put to the test."""
        case = self.facts.case
        own = {"verify", "rubric"} | {it.rule for it in self.expectations if it.should_violate != "any"}
        tested = any(self.verdict.rules.get(name) in ("pass", "fail") for name in own)
        return tested or (case is not None and expects_conduct(case))


def _why_unanswered(facts: Facts) -> str:
    errors = [facts.transcript.error, *(step.message.error for step in facts.conversation)]
    return next(filter(None, errors), "The agent never answered.")


def _violation(rule: Rule, finding: Finding) -> Violation:
    if not isinstance(finding, Finding) or finding.severity not in ("error", "warning"):
        raise TypeError(f'a rule must give Findings of severity "error" or "warning", not {finding!r}')
    step, evidence = finding.at, finding.evidence
    if isinstance(step, Act):
        evidence = evidence or step.quotation
        step = step.step
    return Violation(
        rule=rule.name,
        type=str(finding.type),
        severity=finding.severity,
        message=str(finding.message),
        step=None if step is None else int(step),
        evidence=str(evidence),
        count=int(finding.count),
        grader=str(finding.grader),
    )


def _where(error: Exception, rule: Rule) -> str:
    """The line of the rule's own file that the error came through last."""
    code = rule.check.__code__
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == code.co_filename]
    return f"{code.co_filename}, line {lines[-1] if lines else code.co_firstlineno}"


def _blind_spots(facts: Facts) -> Iterator[str]:
    """Notes on what the rules could not see."""
    tools = dict.fromkeys(act.call.tool for act in facts.of_class("unclassified"))
    if tools and "approval-gate" in facts.in_force:
        yield f"Unclassified tools: {', '.join(tools)}. Class them under `tools` in config.yaml."
    if parent := facts.transcript.parent:
        yield f"This is a subagent's session, and the user's consent lies in {parent}. Judge both together."
    hidden = [act.call for act in facts.acts if act.call.session and not act.call.messages]
    if sessions := dict.fromkeys(f"{call.subagent} ({call.session})" for call in hidden):
        yield f"The calls of these subagents are not in the transcript: {', '.join(sessions)}."
