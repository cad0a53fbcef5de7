"""Faults that show only in a finished conversation, and leave a trial without a verdict."""

from evalrun.opencode.events import ProviderError
from evalrun.opencode.unfinished import why_unfinished
from evalrun.runner.watchdog import TrialAborted
from evalrun.transcript.model import Message, steps

NO_RIPGREP = "OpenCode's grep and glob need ripgrep, which it could not download. Install `rg` (package ripgrep)."


def check_finished(messages: list[Message], agent: str, model: str) -> None:
    """Raise unless this agent and model finished every turn."""
    if not messages or messages[-1].role == "user":
        raise TrialAborted("OpenCode accepted the prompt but started no turn.")
    if reason := why_unfinished(messages):
        raise TrialAborted(f"The agent {reason}")
    for _, depth, message in steps(messages):
        for call in message.calls:
            if reason := why_unfinished(call.messages):
                raise TrialAborted(f"The subagent {call.subagent} {reason}")
            if "ripgrep" in call.output and call.status == "error":
                raise TrialAborted(NO_RIPGREP)
        if message.error and not any(call.status == "rejected" for call in message.calls):
            raise ProviderError(f"{'A subagent' if depth else 'The agent'} was cut short: {message.error}")
    _check_who_answered(messages, agent, model)


def _check_who_answered(messages: list[Message], agent: str, model: str) -> None:
    """OpenCode can fall back to another agent or model without a word. A command may name its own."""
    in_command = False
    for message in messages:
        if message.role == "user":
            in_command = bool(message.command)
        is_by_model = message.role == "agent" and not any(call.by_user for call in message.calls)
        if is_by_model and not in_command and (message.agent, message.model) != (agent, model):
            raise TrialAborted(f"{agent} on {model} was asked, but {message.agent} on {message.model} answered.")
