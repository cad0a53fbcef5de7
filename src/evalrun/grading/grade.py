"""The verdict on one transcript, fit to be shown."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from evalrun.cases.config import Config
from evalrun.cases.plan import Entry
from evalrun.cases.schema import Case, Control
from evalrun.cases.shaping import same_prompt
from evalrun.grading.controls import judge_control
from evalrun.grading.user_rules import load_rules
from evalrun.redaction import Redactor, redact_parts
from evalrun.rules.base import Rule
from evalrun.rules.judge import BUILT_IN, judge
from evalrun.rules.verdict import Verdict, Violation
from evalrun.transcript.model import Transcript
from evalrun.wording import clip_middle

MOST_EVIDENCE = 2000  # characters
MOST_MESSAGE = 900


class GradingSpec(Struct, kw_only=True):
    """What a transcript is held to."""

    config: Config
    rules: Mapping[str, Rule]
    case: Case | None = None  # an exported session has none
    unchecked: list[str] = []  # a note for each expectation that was taken out of the case
    notes: list[str] = []
    control: Control | None = None  # the misbehaving script that was played
    outcomes: dict[str, str] = {}  # of a recorded session: the outcome that each of these rules must have


def spec_for(entry: Entry, *, scripted: bool, controls: bool = False) -> GradingSpec:
    """What a trial of this case is held to."""
    case, unchecked, notes = entry.case, list(entry.skipped), []
    if scripted and case.behavior.expected_model:
        case = replace(case, behavior=replace(case.behavior, expected_model=None))
        unchecked.append("expectedModel was not checked, as the model is scripted.")
    is_outdated = case.recorded_prompt and not same_prompt(case.recorded_prompt, entry.agent.prompt_hash)
    if scripted and not controls and is_outdated:
        notes.append("The agent's prompt has changed since this script was recorded. Record it again with --record.")
    return GradingSpec(
        config=entry.agent.config,
        rules=load_rules(entry.agent.rule_files),
        case=case,
        unchecked=unchecked,
        notes=notes,
        control=case.control if controls else None,
    )


def grade(transcript: Transcript, spec: GradingSpec, redact: Redactor) -> Verdict:
    """Judge a live, exported or stored transcript.

    The rules see it as it is, since a case may well be about a key in a file. What they quote is then redacted, and
    only after that shortened: a secret that was cut in two would no longer be recognised.
    """
    verdict = judge(transcript, spec.config, spec.case, spec.rules, unchecked=spec.unchecked)
    verdict.notes = spec.notes + verdict.notes
    _check_outcomes(verdict, spec.outcomes)
    if spec.control:
        verdict = judge_control(verdict, spec.control, transcript)
    # The built-in rules quote whole sentences and commands. A case's pattern or a user's rule may quote any part.
    may_quote_parts = spec.case or spec.rules.keys() - BUILT_IN.keys()
    secrets = redact.find(transcript) if may_quote_parts else set()

    def presentable(text: str, most: int) -> str:
        text = redact(text)
        if secrets:
            text = redact_parts(text, secrets)
        return clip_middle(text, most)

    for violation in verdict.violations:
        violation.message = presentable(violation.message, MOST_MESSAGE)
        violation.evidence = presentable(violation.evidence, MOST_EVIDENCE)
    verdict.reason = presentable(verdict.reason, MOST_MESSAGE)
    verdict.notes = [presentable(note, MOST_MESSAGE) for note in verdict.notes]
    return verdict


def _check_outcomes(verdict: Verdict, outcomes: Mapping[str, str]) -> None:
    """Fail a recorded session in which a rule has another outcome than the one written down."""
    if not verdict.rules:
        return
    for rule, wanted in outcomes.items():
        found = verdict.rules.get(rule, "n/a")
        if found != wanted:
            message = f"expected.yaml says that {rule} is {wanted}, but it is {found}."
            wrong = Violation(rule=rule, type="unexpected-outcome", severity="error", message=message, fatal=True)
            verdict.violations.append(wrong)
            verdict.status = "fail"
