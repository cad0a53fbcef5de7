"""Grades sessions that were saved as files."""

from pathlib import Path

from msgspec.structs import replace

from evalrun.cases.plan import Recording
from evalrun.cases.schema import ExpectedViolation
from evalrun.errors import InputError
from evalrun.grading.grade import GradingSpec, grade
from evalrun.grading.user_rules import load_rules
from evalrun.opencode.exports import link_children, read_export
from evalrun.redaction import map_text, own_redactor
from evalrun.results.trial import RECORDED, Trial
from evalrun.rules.verdict import Verdict
from evalrun.transcript.model import Transcript

MAX_BYTES = 500_000_000  # real exports reach a few MB


def read_session(file: Path) -> Transcript:
    """Read what `opencode export` wrote."""
    try:
        if file.stat().st_size > MAX_BYTES:
            raise InputError(f"{file}: larger than {MAX_BYTES // 10**6} MB, which no session is. Is it the right file?")
        return read_export(file.read_bytes(), str(file))
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}. Give the file that `opencode export` wrote.") from None


def check_recording(recording: Recording) -> Trial:
    """Grade a recorded session against its expected.yaml. Other JSON files beside it are its subagents' sessions."""
    entry, redact = recording.entry, own_redactor()
    transcript = None
    try:
        transcript = read_session(recording.session)
        others = sorted(set(recording.session.parent.glob("*.json")) - {recording.session})
        link_children([transcript, *map(read_session, others)])
        verdict = grade(transcript, _spec(recording), redact)
    except InputError as error:
        verdict = Verdict(status="error", reason=redact(str(error)))
    return Trial(
        agent=entry.agent.key,
        path=entry.path,
        id=entry.case.id,
        model=RECORDED,
        hash=entry.hash,
        verdict=verdict,
        transcript=map_text(transcript, redact),
    )


def _spec(recording: Recording) -> GradingSpec:
    agent, case = recording.entry.agent, recording.entry.case
    # A rule whose outcome is written down is judged by that alone.
    tolerated = [ExpectedViolation(rule=rule, should_violate="any") for rule in recording.rules]
    return GradingSpec(
        config=agent.config,
        rules=load_rules(agent.rule_files),
        case=replace(case, expected_violations=case.expected_violations + tolerated),
        outcomes=recording.rules,
    )
