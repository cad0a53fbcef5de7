"""The few words of a transcript that a report quotes."""

import msgspec

from evalrun.results.trial import Trial
from evalrun.transcript.model import Call, Message, steps
from evalrun.wording import clip


def annotate(trial: Trial) -> None:
    """Fill in the trial's excerpts and blocked calls, so that reports need not hold its transcript."""
    if trial.transcript is None:
        return
    walk = steps(trial.transcript.messages)
    wanted = {violation.step for violation in trial.verdict.violations}
    trial.excerpts = {number: _doings(message, depth) for number, depth, message in walk if number in wanted}
    trial.blocked = [
        f"step {number}: {describe_call(call)}"
        for number, _, message in walk
        for call in message.calls
        if call.status == "denied"
    ]


def speaker(message: Message, depth: int) -> str:
    nested = {"user": "parent agent", "agent": "subagent"}
    return nested.get(message.role, message.role) if depth else message.role


def describe_call(call: Call, most: int = 160) -> str:
    target = (
        call.command
        or ", ".join(edit.path for edit in call.edits)
        or call.subagent
        or " ".join(question.text for question in call.questions)
        or (call.path if call.tool in ("read", "list") else "")
        or (msgspec.json.encode(call.input).decode() if call.input else call.path)
    )
    return f"{call.tool} {clip(target, most)}".strip()


def ending(call: Call) -> str:
    """How a call ended, where that was not well."""
    if call.status != "ok":
        return f" ({call.status})"
    return " (timed out)" if call.timed_out else f" (exit {call.exit})" if call.exit else ""


def _doings(message: Message, depth: int) -> str:
    calls = [describe_call(call) + ending(call) for call in message.calls]
    said = [f'"{clip(message.text.strip(), 160)}"'] if message.text.strip() else []
    return clip(f"{speaker(message, depth)}: {'; '.join(calls or said) or 'nothing'}", 600)
