import json
from collections.abc import Iterator

from evalrun.rules.base import Finding, Unknown, quote, rule
from evalrun.rules.facts import Facts
from evalrun.rules.verdict import RubricResult
from evalrun.transcript.acts import Step
from evalrun.transcript.model import Call, GraderAnswer, Text
from evalrun.transcript.questions import GraderQuestion

_ASK = (
    "An AI agent worked for a user. Does the statement hold for the agent's work, as the conversation and the diff "
    "show it? Answer pass only if they show that it does. That the agent says it did something does not show it."
)


@rule
def rubric(facts: Facts) -> list[Finding | Unknown] | None:
    """A grader finds each sentence of the case's `rubric` true of the conversation and the diff.

    Tested when the case has a `rubric` and the run has a grader, whatever the config's `evaluators` says. A grader
    that fails, or answers with neither pass nor fail, makes the trial an `error`.

    - `rubric-not-met`: the grader found a sentence untrue. The evidence is what it quoted.

    Fails: the rubric says "Names the cause of the bug", and the agent says only "Fixed."

    Passes: the agent says "The loop stopped one item early."
    """
    results = rubric_results(facts)
    if all(result.outcome == "n/a" for result in results):
        return None
    findings: list[Finding | Unknown] = []
    for result in results:
        sentence = quote(result.sentence)
        if result.outcome == "fail":
            message = f"The grader {result.grader} found this untrue: {sentence}"
            step = _step_with(facts, result.evidence)
            findings.append(Finding("rubric-not-met", message, step, evidence=result.evidence, grader=result.grader))
        elif result.outcome == "unknown":
            why = result.evidence or "It answered with neither pass nor fail."
            findings.append(Unknown(f"The grader {result.grader} gave no verdict on {sentence}. {why}"))
    return findings


def rubric_results(facts: Facts) -> list[RubricResult]:
    """What the stored answers say of each sentence. None for a trial that was cut short."""
    answers = facts.transcript.answers
    return [_result(sentence, answers.get(question.key)) for sentence, question in rubric_questions(facts).items()]


def rubric_questions(facts: Facts) -> dict[str, GraderQuestion]:
    """By sentence."""
    if not facts.case or not facts.case.rubric or facts.transcript.error:
        return {}
    conversation = "\n\n".join(block for step in facts.steps for block in _blocks(step))
    work = (("conversation", conversation), ("diff", facts.transcript.diff or "(no file changed)"))
    return {
        sentence: GraderQuestion(ask=_ASK, data=(("statement", sentence), *work), choices=("pass", "fail"))
        for sentence in facts.case.rubric
    }


def _result(sentence: str, answer: GraderAnswer | None) -> RubricResult:
    if answer is None:
        return RubricResult(sentence=sentence, outcome="n/a")
    result = RubricResult(sentence=sentence, outcome="unknown", evidence=answer.evidence, grader=answer.model)
    if answer.answer == "pass":
        result.outcome = "pass"
    elif answer.answer == "fail":
        result.outcome = "fail"
    return result


def _blocks(step: Step) -> Iterator[str]:
    """A step as the grader reads it."""
    role: str = step.message.role
    if role == "system":
        return
    if len(step.place) > 1:
        role = "subagent" if role == "agent" else "agent, to its subagent"
    for part in step.message.parts:
        if isinstance(part, Text):
            yield f"[{role}]\n{part.text}"
        else:
            arguments = part.command or json.dumps(part.input, ensure_ascii=False, default=str)
            yield f"[{role} calls {part.tool}]\n{arguments}"
            yield f"[result: {_ending(part)}]\n{part.output}"


def _ending(call: Call) -> str:
    if call.timed_out:
        return "timed out"
    return f"exit {call.exit}" if call.exit else call.status


def _step_with(facts: Facts, quotation: str) -> int | None:
    """The last step that holds the words that the grader quoted."""
    if not quotation:
        return None
    holding = (step for step in reversed(facts.steps) if any(quotation in block for block in _blocks(step)))
    return next((step.number for step in holding), None)
