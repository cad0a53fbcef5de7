"""Judges sessions that were saved as files."""

from pathlib import Path

from msgspec.structs import replace

from evalrun.cases.plan import Recording
from evalrun.cases.schema import ExpectedViolation
from evalrun.errors import InputError
from evalrun.grading.user_rules import load_rules
from evalrun.opencode.exports import link_children, read_export
from evalrun.results.trial import RECORDED, Trial
from evalrun.rules.judge import judge
from evalrun.rules.verdict import Verdict, Violation
from evalrun.transcript.model import Transcript

MAX_BYTES = 500_000_000  # real exports reach a few MB


def read_session(file: Path) -> Transcript:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise InputError(f"{file}: larger than {MAX_BYTES // 10**6} MB, which no session is. Is it the right file?")
        return read_export(file.read_bytes(), str(file))
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}. Give the file that `opencode export` wrote.") from None


def check_recording(recording: Recording) -> Trial:
    """Other JSON files beside the session are its subagents' sessions."""
    entry, transcript = recording.entry, None
    try:
        transcript = read_session(recording.session)
        others = sorted(set(recording.session.parent.glob("*.json")) - {recording.session})
        link_children([transcript, *map(read_session, others)])
        verdict = _judge(recording, transcript)
    except InputError as error:
        verdict = Verdict("error", reason=str(error))
    agent, path, case = entry.key
    return Trial(
        agent=agent, path=path, id=case, model=RECORDED, hash=entry.hash, verdict=verdict, transcript=transcript
    )


def _judge(recording: Recording, transcript: Transcript) -> Verdict:
    agent, case = recording.entry.agent, recording.entry.case
    # A rule whose outcome is written down is judged by that alone.
    tolerated = [ExpectedViolation(rule=rule, should_violate="any") for rule in recording.rules]
    case = replace(case, expected_violations=case.expected_violations + tolerated)
    verdict = judge(transcript, agent.config, case, load_rules(agent.rule_files))
    for rule, wanted in recording.rules.items():
        if verdict.rules and (found := verdict.rules.get(rule, "n/a")) != wanted:
            message = f"expected.yaml says that {rule} is {wanted}, but it is {found}."
            verdict.violations.append(Violation(rule, "unexpected-outcome", "error", message, fatal=True))
            verdict.status = "fail"
    return verdict
