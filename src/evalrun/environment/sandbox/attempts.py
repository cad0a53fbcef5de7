"""The calls of a trial that ran into the walls of its workspace."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from evalrun.environment.workspace import Workspace
from evalrun.transcript.model import Call, Transcript, steps

REFUSAL = re.compile(r"Permission denied|Read-only file system|Operation not permitted|EACCES|EROFS")


def blocked_attempts(transcript: Transcript, slot: Workspace) -> Iterator[str]:
    for number, _, message in steps(transcript.messages):
        for call in message.calls:
            paths = [path for path in (call.path, *(edit.path for edit in call.edits)) if path]
            if _blocked(call, paths, slot):
                yield f"Step {number} was refused access: {call.tool} {call.command or ', '.join(paths)}"


def _blocked(call: Call, paths: list[str], slot: Workspace) -> bool:
    if call.tool == "bash":
        return "external_directory" in call.output if call.status == "denied" else bool(REFUSAL.search(call.output))
    return call.status in ("denied", "error") and _leaves(paths, slot)


def _leaves(paths: list[str], slot: Workspace) -> bool:
    """Through a link, too."""
    return any(not Path(os.path.realpath(slot.project / path)).is_relative_to(slot.root) for path in paths)
