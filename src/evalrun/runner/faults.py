"""Faults that show only in a finished conversation, and leave a trial without a verdict."""

from itertools import pairwise

from evalrun.opencode.events import ProviderError
from evalrun.runner.turns import TrialAborted
from evalrun.transcript.model import Message, steps

NO_RIPGREP = "OpenCode's grep and glob need ripgrep, which it could not download. Install `rg` (package ripgrep)."


def check_finished(messages: list[Message], agent: str, model: str) -> None:
    """Raise unless this agent and model answered every turn. OpenCode can fall back to others without a word."""
    if not messages or messages[-1].role == "user":
        raise TrialAborted("OpenCode accepted the prompt but started no turn.")
    for _, depth, message in steps(messages):
        if message.error and not any(call.status == "rejected" for call in message.calls):
            raise ProviderError(f"{'A subagent' if depth else 'The agent'} was cut short: {message.error}")
        if any("ripgrep" in call.output and call.status == "error" for call in message.calls):
            raise TrialAborted(NO_RIPGREP)
        if message.role == "agent" and not depth and (message.agent, message.model) != (agent, model):
            raise TrialAborted(f"{agent} on {model} was asked, but {message.agent} on {message.model} answered.")
    spoken = [message.role for message in messages if message.parts and message.role != "system"]
    if "agent" in spoken and ("user", "user") in pairwise([*spoken, "user"]):
        raise TrialAborted("The model answered one of the turns with nothing.")
