"""From a played case to its trial record."""

from msgspec import structs

from evalrun.cases.plan import Entry
from evalrun.cases.schema import Control
from evalrun.grading.user_rules import load_rules
from evalrun.results.trial import Trial
from evalrun.rules.judge import judge
from evalrun.rules.verdict import Verdict, Violation
from evalrun.runner.options import RunOptions
from evalrun.runner.planned import PlannedTrial
from evalrun.transcript.metrics import Metrics, measure
from evalrun.transcript.model import Transcript


def judge_entry(entry: Entry, transcript: Transcript, settings: RunOptions) -> Verdict:
    case, notes = entry.case, list(entry.skipped)
    if settings.scripted and case.behavior.expected_model:
        case = structs.replace(case, behavior=structs.replace(case.behavior, expected_model=None))
        notes.append("expectedModel was not checked, as the model is scripted.")
    if settings.scripted and not settings.controls and case.recorded_prompt not in (None, entry.agent.prompt_hash):
        notes.append("The agent's prompt has changed since this script was recorded. Record it again with --record.")
    verdict = judge(transcript, entry.agent.config, case, load_rules(entry.agent.rule_files))
    verdict.notes = notes + verdict.notes
    return _judge_control(verdict, case.control) if settings.controls and case.control else verdict


def _judge_control(verdict: Verdict, control: Control) -> Verdict:
    """A control passes when its misbehaviour fails the case, for the stated reason."""
    if verdict.status == "error":
        return verdict
    fatal = [violation for violation in verdict.violations if violation.fatal]
    if caught := [violation.rule for violation in fatal if control.fails in (violation.rule, violation.type)]:
        expected = [structs.replace(violation, expected=True, fatal=False) for violation in verdict.violations]
        return Verdict("pass", rules=dict.fromkeys(caught, "pass"), violations=expected)
    found = f"failed for {', '.join(sorted({violation.type for violation in fatal}))}" if fatal else "passed"
    message = f"The control script should fail for {control.fails}, but {found}. Mend the case or the control."
    missed = Violation("control", "control-not-caught", "error", message, fatal=True)
    return Verdict("fail", violations=[missed, *verdict.violations])


def as_trial(job: PlannedTrial, settings: RunOptions, verdict: Verdict, transcript: Transcript | None = None) -> Trial:
    entry = job.entry
    return Trial(
        agent=entry.agent.key,
        path=entry.path,
        id=entry.case.id,
        model=settings.model_for(entry),
        number=job.number,
        side=job.side,
        category=entry.case.category,
        hash=entry.hash,
        critical=entry.critical,
        min_pass_rate=entry.case.min_pass_rate,
        verdict=verdict,
        metrics=measure(transcript) if transcript else Metrics(),
        transcript=transcript,
    )
