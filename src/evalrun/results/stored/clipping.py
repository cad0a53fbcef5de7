"""A failed trial made small enough to publish, without losing what broke the rule."""

from collections.abc import Callable
from typing import Any

import msgspec

from evalrun.results.stored.evidence import Evidence, Span, failure_spans, split
from evalrun.results.trial import Trial
from evalrun.transcript.model import Call, Text, Transcript, steps

TEXT_MOST = 2_000  # characters of one text, beside its evidence
OFFENDING_MOST = 20_000  # of a command or a reply in a step that a violation points to
TRIAL_MOST = 100_000  # bytes; a longer trial's other texts are clipped harder


def clipped(trial: Trial) -> Trial:
    """A copy with the middle of long texts left out. Every step stays, since violations point to steps by number."""
    evidence = Evidence(trial)
    whole = msgspec.json.encode(trial)
    for most in (TEXT_MOST, 400, 80):
        short = msgspec.json.decode(whole, type=Trial)
        for violation in short.verdict.violations:
            violation.message = _clip(violation.message, [], TEXT_MOST)
            violation.evidence = _clip(violation.evidence, [], TEXT_MOST)
        if short.transcript:
            _drop_files(short.transcript)
            _clip_transcript(short.transcript, evidence, most)
        if len(msgspec.json.encode(short)) <= TRIAL_MOST:
            break
    return short


def _drop_files(transcript: Transcript) -> None:
    transcript.directory = ""  # it names the user's home
    transcript.diff = ""
    for change in transcript.changes or ():
        change.content = change.before = None


def _clip_transcript(transcript: Transcript, evidence: Evidence, most: int) -> None:
    for check in transcript.checks:
        check.output = _clip(check.output, failure_spans(check.output), TEXT_MOST)
    for number, _, message in steps(transcript.messages):
        message.error = _clip(message.error, [], most)
        for part in message.parts:
            _clip_part(part, evidence, number, most)


def _clip_part(part: Text | Call, evidence: Evidence, step: int, most: int) -> None:
    def clip(text: str, most: int = most) -> str:
        return _clip(text, evidence.spans(text, step), most)

    # A violation need not quote the very words that broke the rule.
    own_most = OFFENDING_MOST if step in evidence.steps else most
    if isinstance(part, Text):
        part.text = clip(part.text, own_most)
        return
    part.command = clip(part.command, own_most)
    part.output = _clip(part.output, evidence.spans(part.output, step) + failure_spans(part.output), most)
    part.input = _map_texts(part.input, clip)
    for edit in part.edits:
        edit.text = clip(edit.text)
    for question in part.questions:
        question.text = clip(question.text, own_most)
    for prompt in part.prompts:
        prompt.patterns = _map_texts(prompt.patterns, clip)


def _map_texts(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _map_texts(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_map_texts(item, change) for item in value]
    return change(value) if isinstance(value, str) else value


def _clip(text: str, spans: list[Span], most: int) -> str:
    return "".join(
        text[start:end] if kept else f"\n[… {end - start:,} characters left out …]\n"
        for start, end, kept in split(text, spans, most)
    )
