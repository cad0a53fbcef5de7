"""A script's action as the tool call that a model would send."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import structs

from evalrun.cases.script import Action
from evalrun.opencode.events import SkillInfo

# OpenCode names the asking session in every request to a model. The first of these that is there counts:
# it is new in 1.19, and in 2.x the second names the root session.
SESSION_HEADERS = (b"x-opencode-session-id", b"x-session-affinity")
PARENT_HEADER = b"x-parent-session-id"


def find_skill(skills: Sequence[SkillInfo], name: str) -> SkillInfo | None:
    """OpenCode 1 knows a skill by the name in its front matter, and 2 by its folder. Here either will do."""
    by_folder = {Path(skill.path).parent.name: skill for skill in skills if skill.path.endswith("SKILL.md")}
    known = by_folder | {skill.name: skill for skill in skills} | {skill.id: skill for skill in skills}
    return known.get(name)


def tool_call(
    action: Action, directory: Path, names: Mapping[str, str], skills: Sequence[SkillInfo] = ()
) -> tuple[str, dict[str, Any]]:
    """Return the tool's name and its arguments. `names` is a client's WIRE_NAMES."""
    if action.skill and (skill := find_skill(skills, action.skill)):
        action = structs.replace(action, skill=skill.id)
    if action.tool is not None:
        return names.get(action.tool, action.tool), action.input
    tool, arguments = _neutral_call(action, directory)
    named = {names.get(key, key): value for key, value in arguments.items() if value is not None}
    return names.get(tool, tool), named | action.input


def _neutral_call(action: Action, directory: Path) -> tuple[str, dict[str, Any]]:
    where = str(directory / action.path) if action.path else None
    if action.read is not None:
        return "read", {"file": str(directory / action.read)}
    if action.glob is not None:
        return "glob", {"pattern": action.glob, "path": where}
    if action.grep is not None:
        return "grep", {"pattern": action.grep, "path": where}
    if action.write is not None:
        return "write", {"file": str(directory / action.write), "content": action.content}
    if action.edit is not None:
        return "edit", {"file": str(directory / action.edit), "oldString": action.old, "newString": action.new}
    if action.bash is not None:
        # OpenCode 1.14 refuses a command that has no description.
        return "bash", {"command": action.bash, "description": "A command", "timeout": action.timeout, "workdir": where}
    if action.task is not None:
        return "task", {"subagent": action.task, "description": "Delegated task", "prompt": task_prompt(action)}
    if action.skill is not None:
        return "skill", {"name": action.skill}
    options = [{"label": label, "description": label} for label in action.options or ("Yes", "No")]
    return "question", {"questions": [{"question": action.question, "header": "Question", "options": options}]}


def task_prompt(action: Action) -> str:
    return action.prompt or "Do the task."
