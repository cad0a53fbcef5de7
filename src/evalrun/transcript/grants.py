"""Restores the permission prompts that an export does not keep."""

from collections.abc import Callable

from evalrun.transcript.effects import effects
from evalrun.transcript.model import Call, Prompt, Transcript
from evalrun.transcript.tools import EDITING, LOOKING

# What an agent's permission rules do with one request: from a permission and a pattern to allow, ask or deny.
ActionFor = Callable[[str, str], str]


def grant_asked(transcript: Transcript, action_for: ActionFor) -> None:
    """Marks as granted each call that OpenCode must have asked about: it ran, so the user said yes.

    A subagent has permissions of its own, so its calls are left as they are.
    """
    for message in transcript.messages:
        for call in message.calls:
            if call.prompts or call.status != "ok" or call.tool in LOOKING:
                continue
            permission = "edit" if call.tool in EDITING else call.tool
            patterns = _patterns(call, transcript.directory)
            actions = {action_for(permission, pattern) for pattern in patterns}
            if "ask" in actions and "deny" not in actions:  # under a deny it would not have run: the rules were others
                call.prompts = [Prompt(permission=permission, granted=True, patterns=patterns)]


def _patterns(call: Call, directory: str) -> list[str]:
    """What OpenCode holds against the rules: each command of a line but `cd`, each path, or the subagent."""
    if call.tool == "bash":
        return [command.written for command in effects(call, directory).commands if command.name != "cd"]
    return [edit.path for edit in call.edits] or [call.subagent or "*"]
