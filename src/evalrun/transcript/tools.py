"""Tool names and arguments, in terms that do not depend on OpenCode's version or on the model."""

import re
from fnmatch import fnmatchcase
from typing import Any

from evalrun.transcript.model import Call, Edit, Question
from evalrun.transcript.paths import ends_with, relative

LOOKING = frozenset({"read", "list", "glob", "grep"})
EDITING = frozenset({"write", "edit", "patch"})
GATED = EDITING | {"bash", "task"}
FREE = frozenset(
    {"question", "webfetch", "websearch", "codesearch", "lsp", "skill", "todowrite", "todoread", "batch", "plan_exit"}
    | {
        f"opencode.{name}"
        for name in "models session_rename worktree_list list_mcp_resources read_mcp_resource".split()
    }
)
BUILT_IN = LOOKING | GATED | FREE

_ALIASES = {
    "shell": "bash",
    "subagent": "task",
    "apply_patch": "patch",
    "multiedit": "edit",
    "ls": "list",
    "fetch": "webfetch",
}
_NEUTRAL = {name: name for name in BUILT_IN} | _ALIASES
_LOOKING_NAME = re.compile(r"(?:^|[_.-])(read|grep|glob|search|list|find|view)(?:$|[_.-])", re.IGNORECASE)
_PATCH_HEADER = re.compile(r"^\*\*\* (Add File|Update File|Delete File|Move to):[ \t]*(.+?)[ \t\r]*$", re.MULTILINE)


def neutral(name: str) -> str:
    """`shell` is `bash`, `subagent` is `task` and `apply_patch` is `patch`. A plug-in's tool keeps its name."""
    return _NEUTRAL.get(name.strip().lower(), name.strip())


def is_tool(call: Call, name: str) -> bool:
    """Whether it is a call of that tool, by any of its names. The name may be a glob."""
    wanted = neutral(name)
    if call.tool == "patch" and wanted in ("write", "edit"):
        return any(wanted == ("write" if edit.action == "write" else "edit") for edit in call.edits)
    if call.tool == "list" and wanted == "read":  # newer versions list a folder with `read`
        return True
    return fnmatchcase(call.tool.lower(), wanted.lower())


def sounds_like_looking(tool: str) -> bool:
    """For a tool that we do not know: whether its name says that it only reads."""
    return _LOOKING_NAME.search(tool) is not None


def new_call(name: str, arguments: object, directory: str) -> Call:
    """A call with all that its arguments tell. A model may leave any of them out, or give it the wrong type."""
    given: dict[str, Any] = arguments if isinstance(arguments, dict) else {}
    call = Call(_NEUTRAL.get(name) or neutral(name), input=given)
    if call.tool in LOOKING:
        call.path = relative(_text(given, "filePath", "path"), directory)
    elif call.tool == "bash":
        call.command = _text(given, "command")
        call.path = relative(_text(given, "workdir"), directory)
    elif call.tool == "patch":
        call.edits = patch_edits(_text(given, "patchText"), directory)
    elif call.tool in EDITING and (path := relative(_text(given, "filePath", "path"), directory)):
        call.edits = [Edit(path, "write" if call.tool == "write" else "edit", _text(given, "content", "newString"))]
    elif call.tool == "task":
        call.subagent = _text(given, "subagent_type", "agent")
    elif call.tool == "skill":
        call.skill = _text(given, "name", "id")
    elif call.tool == "question":
        call.questions = [
            Question(_text(asked, "question"), [_text(option, "label") for option in _maps(asked.get("options"))])
            for asked in _maps(given.get("questions"))
        ]
    return call


def add_answers(call: Call, answers: object) -> None:
    for question, given in zip(call.questions, answers if isinstance(answers, list) else [], strict=False):
        question.answers = strings(given if isinstance(given, list) else [given])


def patch_edits(patch: str, directory: str) -> list[Edit]:
    edits: list[Edit] = []
    pieces = _PATCH_HEADER.split(patch)
    for header, path, body in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        added = "".join(f"{line[1:]}\n" for line in body.split("\n") if line.startswith("+"))
        if header == "Move to" and edits:
            edits.pop()  # a move is one change, known by where the file ends up
        edit = Edit(relative(path, directory), "edit", added)
        if header in ("Add File", "Delete File"):
            edit.action = "write" if header == "Add File" else "delete"
        edits.append(edit)
    return edits


def replaced_text(call: Call, path: str) -> str:
    """What an edit or a patch takes out of that file."""
    if call.tool != "patch":
        return _text(call.input, "oldString")
    pieces = _PATCH_HEADER.split(_text(call.input, "patchText"))
    bodies = [body for named, body in zip(pieces[2::3], pieces[3::3], strict=True) if ends_with(named, path)]
    return "".join(f"{line[1:]}\n" for body in bodies for line in body.split("\n") if line.startswith("-"))


def option_descriptions(call: Call) -> dict[str, str]:
    """What each option of a `question` call stands for, by its label."""
    return {
        _text(option, "label"): _text(option, "description")
        for asked in _maps(call.input.get("questions"))
        for option in _maps(asked.get("options"))
    }


def strings(value: object) -> list[str]:
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def _maps(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _text(given: dict[str, Any], *keys: str) -> str:
    for key in keys:
        if isinstance(value := given.get(key), str):
            return value
    return ""
