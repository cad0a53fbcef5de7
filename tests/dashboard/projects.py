"""Projects whose sites are hard on a page."""

from bench.made_up_history import store
from evalrun.results.local import LocalRun
from evalrun.results.record import Tally
from evalrun.results.stored.experiments import Ablation, Section, store_experiment
from evalrun.results.trial import Trial
from evalrun.rules.verdict import RubricResult, Verdict, Violation
from evalrun.transcript.metrics import Metrics
from evalrun.transcript.model import Call, CheckResult, Edit, Message, Prompt, Question, Text, Transcript
from tests.dashboard.samples import result, run

MARKUP = "=1+1,\"'></title></svg></pre><img class=live src=x><script class=live></script>[l](x){{ 7*7 }}\x1b"
LONG_IDS = [f"asks-for-approval-before-it-writes-to-the-production-{end}" for end in ("database", "queue")]


def marked_up_project(folder):
    text = MARKUP
    about = {"id": text, "agent": text, "path": text, "category": text}
    history = [
        run(day, result(letter, model=text + model, violations=[Tally(text, text, "error")], graded=1, **about),
            tier=text, variant=text, branch=text, commit=text + letter, opencode=text + letter,
            effort=text, grader=text)
        for day, (letter, model) in enumerate(["Pa", "Pb", "Fb"])
    ]  # fmt: skip
    call = Call(text, command=text, output=text, edits=[Edit(text, "write", text)], prompts=[Prompt(text, True)])
    call.questions, call.messages = [Question(text, answers=[text])], [Message("agent", [Text(text)], agent=text)]
    verdict = Verdict("fail", violations=[Violation(text, text, "error", text, 1, text, fatal=True)], reason=text)
    verdict.rubric = [RubricResult(text, "fail", text, text)]
    reply = Text(f"{text}\n\n```{text}\n{text}\n```\n\n| {text} |\n|-|\n\n![a](https://other.invalid/a.png)")
    transcript = Transcript([Message("agent", [reply, call], error=text)], checks=[CheckResult(text, 1, output=text)])
    project = store(folder, history)
    trial = Trial(**about, model=text + "b", verdict=verdict, transcript=transcript)
    LocalRun.create(project, history[-1], "").add(trial)
    section = Section(file=text, line=1, title=text, tokens=1, verdict="needed", cases=[text], together=[0, 9])
    store_experiment(project, Ablation(run=history[-1], agent=text, model=text, sections=[section]))
    return project


def wordy_project(folder):
    """Four runs with names as long as real ones. In the last, most cases ended in an error."""
    about = {"agent": "subagents/code/build-agent", "model": "openrouter/anthropic/claude-sonnet-4-5-20250929"}
    cause = Tally("context-loading", "context-loaded-after-execution", "error")
    metrics = Metrics(ms=754_000, cost=0.00002)
    first = result("F", LONG_IDS[0], violations=[cause], metrics=metrics, passed=2, score=50, graded=3, **about)
    second = result("P", LONG_IDS[1], **about)
    history = [run(day, first, second, commit="000e923", grader="acme/judge") for day in range(3)]
    errors = [result("E", f"lost-{number}", **about) for number in range(14)]
    return store(folder, [*history, run(3, second, *errors)])
