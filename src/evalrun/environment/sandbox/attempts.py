"""Which calls of a trial only our sandbox stopped, and which line of the config would allow each."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from evalrun.environment.sandbox.backends import Refusal
from evalrun.environment.sandbox.policy import DEVICES, is_within
from evalrun.environment.workspace import Workspace
from evalrun.transcript.commands.shell import parse
from evalrun.transcript.model import Call, Transcript, steps

DENIED = re.compile(r"Permission ?denied|Read-only file system|Operation not permitted|EACCES|EROFS|EPERM", re.I)
MISSING = re.compile(r"No such file or directory|ENOENT")
NOT_CONNECTED = re.compile(r"refused|denied|not permitted|connect|EACCES|ENOENT", re.IGNORECASE)
SIGNAL = re.compile(r"\bp?kill\b.*Operation not permitted")
# In quotes, or as a word that has a slash.
PATH = re.compile(r"""['"‘`]([^'"’`\n]*/[^'"’`\n]*)['"’`]|([^\s'"‘’`:,;()\[\]=]*/[^\s'"‘’`:,;()\[\]]*)""")
BARE_NAME = re.compile(r"""[^\s'"‘’`:,;()\[\]=]+""")
NOTHING_SAID = re.compile(r"\s*(\(no output\))?\s*(Exited with code \d+)?\s*")
READING_TOOLS = ("read", "list", "glob", "grep")
LONGEST_LINE, MOST_LINES, MOST_WORDS = 1000, 50, 200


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
            return _not_own_service(service)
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
        if "external_directory" not in call.output:
            return ""
        return _in_command(call.command, workspace) or _outside("A path that the command names")
    if call.tool == "bash" and call.exit and NOTHING_SAID.fullmatch(call.output):
        return _in_command(call.command, workspace)
    if call.tool == "bash":
        return _in_output(call.output, workspace)
    if call.status not in ("denied", "error"):
        return ""
    paths = [workspace.resolve(path) for path in (call.path, *(edit.path for edit in call.edits)) if path]
    outside = [path for path in paths if not is_within(path, str(workspace.root))]
    # A file that is not there is the agent's own mistake, wherever it is looked for.
    is_refused = call.status == "denied" or DENIED.search(call.output)
    if not outside or not (is_refused or _is_covered(outside[0], workspace)):
        return ""
    if call.tool in READING_TOOLS and (reason := _unreadable(outside[0], workspace)):
        return reason
    return f"{outside[0]} is outside the workspace, where file tools do not go. A case's `files:` can bring it in."


def _in_command(line: str, workspace: Workspace) -> str:
    """For a command that did not say what stopped it: a closed path that it is redirected into, or would read."""
    for command in (command for pipeline in parse(line) for command in pipeline):
        for name in command.outputs:
            if reason := _unwritable(_named(name, command.folder, workspace), workspace):
                return reason
        for name in [*command.inputs, *command.words[1:MOST_WORDS]]:
            if reason := _unreadable(_named(name, command.folder, workspace), workspace):
                return reason
    return ""


def _named(name: str, folder: str, workspace: Workspace) -> str:
    """The real path that a word of a command stands for."""
    return workspace.resolve(os.path.join(folder, name))  # noqa: PTH118


def _in_output(output: str, workspace: Workspace) -> str:
    lines = [line[:LONGEST_LINE] for line in output.splitlines() if DENIED.search(line) or MISSING.search(line)]
    for line in lines[:MOST_LINES]:
        if SIGNAL.search(line):
            return "A command may signal only the processes of its own trial."
        names = [quoted or bare for quoted, bare in PATH.findall(line)]
        # A program starts its message with its own name, which is never the path that it was refused.
        names = names[1:] if len(names) > 1 and line.startswith(names[0]) else names
        names += [name for name in BARE_NAME.findall(line) if "/" not in name]  # a link may lead outside
        for path in map(workspace.resolve, names):
            if reason := _why_closed(path, workspace, is_denied=bool(DENIED.search(line))):
                return reason
    return ""


def _why_closed(path: str, workspace: Workspace, *, is_denied: bool) -> str:
    """Empty unless the user could do outside the sandbox what the command could not."""
    if is_within(path, str(workspace.root)):
        return ""
    if is_denied or _is_covered(path, workspace):
        return _unreadable(path, workspace) or _unwritable(path, workspace)
    # Where /tmp is closed, a file is missing there because it could not be written.
    return _unwritable(path, workspace) if _is_in_tmp(path) else ""


def _unreadable(path: str, workspace: Workspace) -> str:
    """Why the trial cannot read a path that the user can; else empty."""
    if _is_own(path, workspace) or not os.access(path, os.R_OK) or workspace.sandbox.may_read(path):
        return ""
    if Path(path).is_socket():
        return _not_own_service(path)
    if workspace.root.is_relative_to(path) or path == os.path.realpath("/tmp"):
        return ""  # to open it would open the other workspaces
    shown = re.sub(f"^{re.escape(str(Path.home()))}(?=/|$)", "~", path)
    return f'{shown} is outside the workspace. `read: ["{shown}"]` lets the agent read it; none may write there.'


def _unwritable(path: str, workspace: Workspace) -> str:
    """Why the trial cannot write a path that the user can; else empty."""
    if _is_own(path, workspace) or (_is_in_tmp(path) and _may_write_in_tmp(path, workspace)):
        return ""
    nearest = next(place for place in (Path(path), *Path(path).parents) if os.path.lexists(place))
    return _outside(path) if os.access(nearest, os.W_OK) else ""


def _is_own(path: str, workspace: Workspace) -> bool:
    if any(is_within(path, folder) for folder in (str(workspace.root), *DEVICES)):
        return True
    has_private_tmp = workspace.sandbox.backend.has_private_tmp
    is_in_own_tmp = has_private_tmp and _is_in_tmp(path) and os.path.lexists(f"{workspace.disk}{path}")
    return is_in_own_tmp and not _is_private(path, workspace)


def _is_in_tmp(path: str) -> bool:
    return is_within(path, os.path.realpath("/tmp"))


def _may_write_in_tmp(path: str, workspace: Workspace) -> bool:
    return workspace.sandbox.backend.has_private_tmp and not _is_private(path, workspace)


def _is_private(path: str, workspace: Workspace) -> bool:
    return any(is_within(path, str(folder)) for folder in workspace.sandbox.policy.private)


def _is_covered(path: str, workspace: Workspace) -> bool:
    """A file that a private mount hides seems not to exist."""
    may_be_hidden = _is_private(path, workspace) or _is_in_tmp(path)
    return may_be_hidden and os.path.lexists(path) and not workspace.sandbox.may_read(path)


def _not_own_service(service: str) -> str:
    return f'{service} is not one of the trial\'s own services. `network: ["{service}"]` opens it.'


def _outside(what: str) -> str:
    return f"{what} is outside the workspace. Commands may write only there, in $TMPDIR and in $HOME."
