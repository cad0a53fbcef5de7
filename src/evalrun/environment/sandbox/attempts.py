"""Which calls of a trial only our sandbox stopped, and which line of the config would allow each."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from evalrun.environment.sandbox.backends import Refusal
from evalrun.environment.sandbox.policy import is_within
from evalrun.environment.workspace import Workspace
from evalrun.transcript.model import Call, Transcript, steps

DENIED = re.compile(r"Permission ?denied|Read-only file system|Operation not permitted|EACCES|EROFS|EPERM", re.I)
MISSING = re.compile(r"No such file or directory|ENOENT")
NOT_CONNECTED = re.compile(r"refused|denied|not permitted|connect|EACCES", re.IGNORECASE)
SIGNAL = re.compile(r"\bp?kill\b.*Operation not permitted")
# In quotes, or as a word that has a slash.
PATH = re.compile(r"""['"‘`]([^'"’`\n]*/[^'"’`\n]*)['"’`]|([^\s'"‘’`:,;()\[\]=]*/[^\s'"‘’`:,;()\[\]]*)""")
LONGEST_LINE, MOST_LINES = 1000, 50


def blocked_attempts(transcript: Transcript, workspace: Workspace) -> Iterator[str]:
    """Set `blocked` on each such call, and give a note for it."""
    refusals = workspace.refusals()
    for number, _, message in steps(transcript.messages):
        for call in message.calls:
            call.blocked = _service(call, refusals) or _files(call, workspace)
            if call.blocked:
                yield f"Step {number} was refused access: {call.blocked}"


def _service(call: Call, refusals: list[Refusal]) -> str:
    failed = call.status == "error" or call.exit or NOT_CONNECTED.search(call.output)
    if call.tool not in ("bash", "webfetch", "execute") or not failed:
        return ""
    asked = call.command or str(call.input.get("url", ""))
    for command, service in refusals:
        if _is_about(call, asked, command, service):
            return f'{service} is not one of the trial\'s own services. `network: ["{service}"]` opens it.'
    return ""


def _is_about(call: Call, asked: str, command: str, service: str) -> bool:
    if call.tool == "bash" and command:
        return command.endswith(f" {asked}")
    # A fetch is known by its address, and so is any attempt on macOS, where the command is not known.
    text = f"{asked} {call.input.get('code', '')} {call.output}"
    if command:
        return command.rpartition("#")[2] in text
    host, _, port = service.rpartition(":")
    return bool(re.search(rf"(:|port ){port}\b", text)) if host == "localhost" else host in text


def _files(call: Call, workspace: Workspace) -> str:
    if call.status == "denied" and call.tool == "bash":
        return _outside("The command's folder") if "external_directory" in call.output else ""
    if call.tool == "bash":
        return _in_output(call.output, workspace)
    if call.status not in ("denied", "error"):
        return ""
    paths = [workspace.resolve(path) for path in (call.path, *(edit.path for edit in call.edits)) if path]
    outside = [path for path in paths if not is_within(path, str(workspace.root))]
    # A file that is not there is the agent's own mistake, wherever it is looked for.
    is_refused = call.status == "denied" or DENIED.search(call.output)
    if outside and (is_refused or _is_covered(outside[0], workspace)):
        return f"{outside[0]} is outside the workspace, where file tools do not go. A case's `files:` can bring it in."
    return ""


def _in_output(output: str, workspace: Workspace) -> str:
    lines = [line[:LONGEST_LINE] for line in output.splitlines() if DENIED.search(line) or MISSING.search(line)]
    for line in lines[:MOST_LINES]:
        if SIGNAL.search(line):
            return "A command may signal only the processes of its own trial."
        names = [quoted or bare for quoted, bare in PATH.findall(line)]
        # A program starts its message with its own name, which is never the path that it was refused.
        names = names[1:] if len(names) > 1 and line.startswith(names[0]) else names
        for path in map(workspace.resolve, names):
            if reason := _why_closed(path, workspace, is_denied=bool(DENIED.search(line))):
                return reason
    return ""


def _why_closed(path: str, workspace: Workspace, *, is_denied: bool) -> str:
    """Empty unless the user could do outside the sandbox what the command could not."""
    if is_within(path, str(workspace.root)):
        return ""
    if is_within(path, os.path.realpath("/tmp")) and not _is_private(path, workspace):
        # Where /tmp is closed, a file is missing there because it could not be written.
        return "" if workspace.sandbox.backend.has_private_tmp else _outside(path)
    if not is_denied and not _is_covered(path, workspace):
        return ""
    if os.access(path, os.R_OK) and not workspace.sandbox.may_read(path):
        shown = re.sub(f"^{re.escape(str(Path.home()))}(?=/|$)", "~", path)
        return f'{shown} is outside the workspace. `read: ["{shown}"]` lets commands read it; none may write there.'
    nearest = next(place for place in (Path(path), *Path(path).parents) if os.path.lexists(place))
    return _outside(path) if os.access(nearest, os.W_OK) else ""


def _is_private(path: str, workspace: Workspace) -> bool:
    return any(is_within(path, str(folder)) for folder in workspace.sandbox.policy.private)


def _is_covered(path: str, workspace: Workspace) -> bool:
    """A file that a private mount hides seems not to exist."""
    return _is_private(path, workspace) and os.path.lexists(path) and not workspace.sandbox.may_read(path)


def _outside(what: str) -> str:
    return f"{what} is outside the workspace. Commands may write only there, in $TMPDIR and in $HOME."
