"""What can be wrong with a case whose keys all fit, whichever agent it is for."""

import posixpath
import re
from collections.abc import Collection

from evalrun.cases.problems import Problems
from evalrun.cases.reading.expectations import check_expectations
from evalrun.cases.reading.nodes import Node
from evalrun.cases.schema import Case
from evalrun.cases.script import Action, Reply, Script, tools_named
from evalrun.transcript.globs import TEMPORARY

ESCAPE = re.compile(r"^(/|~/|[A-Za-z]:/)|(^|/)\.\.(/|$)|\0")
# The tools that each further key of an action goes with.
COMPANIONS = {
    "path": ("glob", "grep", "bash"),
    "content": ("write",),
    "old": ("edit",),
    "new": ("edit",),
    "timeout": ("bash",),
    "prompt": ("task",),
    "script": ("task",),
    "options": ("question",),
}


def check_case(case: Case, node: Node, found: Problems) -> None:
    for index, turn in enumerate(case.prompts):
        if not turn.text.strip():
            found.error(node.at("prompts", index).line, "a prompt is empty. Say what the user asks.")
    check_model_and_timeout(case.model, case.timeout, node, found)
    check_percent(case.pass_threshold, node.at("passThreshold"), found)
    if not 0 < case.min_pass_rate <= 1:
        found.error(node.at("minPassRate").line, "`minPassRate` is a share above 0 and up to 1, such as 0.8.")
    check_file_paths(case.files, node.at("files"), found)
    check_file_paths(case.attachments, node.at("attachments"), found)
    check_expectations(case, node, found)
    _check_script(case.script, node.at("script"), found)
    if case.control:
        _check_script(case.control.script, node.at("control", "script"), found)
        if not node.at("control", "script").value:
            found.error(node.at("control").line, "the control's script is empty. Script the misbehaviour.")
    if node.at("approvalStrategy").has("config") and case.approval_strategy.type != "smart":
        found.warn(node.at("approvalStrategy", "config").line, "`config` has no effect without `type: smart`.")


def check_model_and_timeout(model: str | None, timeout: int | None, node: Node, found: Problems) -> None:
    if model is not None and not re.fullmatch(r"[^/\s]+/\S+", model):
        found.warn(node.at("model").line, f"{model!r} is no model that OpenCode could find. Write provider/model.")
    if timeout == 0:
        found.error(node.at("timeout").line, "`timeout` must be above 0. Leave it out for the default.")
    elif timeout is not None and timeout < 1000:
        found.warn(node.at("timeout").line, f"`timeout` is in milliseconds. For {timeout} s, write {timeout}000.")


def check_percent(value: float | None, node: Node, found: Problems) -> None:
    if value is not None and (value > 100 or 0 < value <= 1):
        found.error(node.line, f"{value:g} is not on the scale from 0 to 100. For 90%, write 90.")


def escapes(path: str) -> bool:
    """It leads out of the folder that it is relative to."""
    return bool(ESCAPE.search(path.replace("\\", "/")))


def check_file_paths(paths: Collection[str], node: Node, found: Problems) -> None:
    """For files that a case puts into the workspace. `node` holds the paths."""
    files = set(map(posixpath.normpath, paths))
    for path in paths:
        inside = path.removeprefix(TEMPORARY)
        segments = posixpath.normpath(path).split("/")
        if escapes(inside):
            problem = "leads out of the workspace. Use a relative path, or one under /tmp/"
        elif ".git" in inside.lower().split("/"):
            problem = "lies in git's own folder. Choose another path"
        elif posixpath.basename(inside).strip() in ("", "."):
            problem = "names no file. For a folder, name a file in it"
        elif any("/".join(segments[:end]) in files for end in range(1, len(segments))):
            problem = "lies under a path that is a file too. Rename one"
        else:
            continue
        found.error(node.line_of(path), f"{path!r} {problem}.")


def _check_script(script: Script, node: Node, found: Problems) -> None:
    for index, reply in enumerate(script):
        at = node.at(index)
        if isinstance(reply, Reply):
            _check_action(reply, at, found)
            for number, action in enumerate(reply.calls):
                _check_action(action, at.at("calls", number), found)
        elif not reply.strip():
            found.error(at.line, "the step is empty. Give it words or a tool call.")


def _check_action(action: Action, node: Node, found: Problems) -> None:
    tools = tools_named(action)
    misspelt = isinstance(node.value, dict) and not set(node.value) <= set(action.__struct_fields__)
    if len(tools) > 1:
        found.error(node.line, f"one step names {' and '.join(tools)}. Make it several steps, or use `calls:`.")
        return
    if not tools and misspelt:
        return
    if not tools and not (isinstance(action, Reply) and (action.say.strip() or action.calls)):
        found.error(node.line, "the step does nothing. Give it a tool, such as `read:`, or `say:`.")
    for key, owners in COMPANIONS.items():
        if node.has(key) and not set(tools) & set(owners):
            found.error(node.at(key).line, f"`{key}` goes with `{'` or `'.join(owners)}` only.")
    if action.edit is not None and action.old == action.new:
        found.error(node.line, "`edit` needs `old` and a different `new`.")
    if action.task is not None:
        _check_script(action.script, node.at("script"), found)
