"""What the scripted model says and does, one step for each reply."""

from typing import Any

from msgspec import Struct


class Action(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """One tool call: the key that names the tool, and the keys that go with it."""

    read: str | None = None  # a file or a folder
    glob: str | None = None
    grep: str | None = None
    path: str | None = None  # where glob or grep looks, or bash runs
    write: str | None = None
    content: str = ""
    edit: str | None = None
    old: str = ""
    new: str = ""
    bash: str | None = None
    timeout: int | None = None  # of bash, in ms
    task: str | None = None  # a subagent
    prompt: str = ""
    script: "list[Reply | str]" = []  # the subagent's own
    question: str | None = None
    options: list[str] = []
    skill: str | None = None
    tool: str | None = None  # any other tool, with `input` as it is
    input: dict[str, Any] = {}  # with another key than `tool`, further arguments


class Reply(Action, forbid_unknown_fields=True, omit_defaults=True):
    """Words, a call, or both; `calls` issues several together. A reply with no call ends the turn."""

    say: str = ""
    calls: list[Action] = []


# A bare string is short for `say`.
Script = list[Reply | str]

TOOL_KEYS = ("read", "glob", "grep", "write", "edit", "bash", "task", "question", "skill", "tool")


def tools_named(action: Action) -> list[str]:
    return [key for key in TOOL_KEYS if getattr(action, key) is not None]


def actions(reply: Reply | str) -> list[Action]:
    if isinstance(reply, str):
        return []
    return [reply, *reply.calls] if tools_named(reply) else reply.calls


def loads_skills(script: Script) -> bool:
    """Whether it has a `skill` step, in a subagent's script too."""
    return any(action.skill is not None or loads_skills(action.script) for reply in script for action in actions(reply))
