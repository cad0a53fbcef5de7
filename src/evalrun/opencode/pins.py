"""The models that agents and commands pin. A file must not cause a bill, so a run drops them and keeps the effort."""

import json
import re
from pathlib import Path
from typing import Any

from msgspec import Struct

from evalrun.cases.problems import Problems
from evalrun.cases.reading.frontmatter import split

DEFINITION = re.compile(r"\.opencode/(agent|mode|command)s?/(.+)\.md")
AGENT_KEYS = ("agent", "agents", "mode")
COMMAND_KEYS = ("command", "commands")
_MODEL_LINE = re.compile(
    rb"\A((?:\xef\xbb\xbf)?---(?:(?!\n---).)*?\n)[\"']?model[\"']? *:[^\n]*\n(?:[ \t][^\n]*\n)*", re.DOTALL
)


class AgentEffort(Struct, kw_only=True):
    """An agent that asks for an effort."""

    path: str  # under the agents' folder, or its key in a config
    name: str | None = None
    effort: str
    can_be_subagent: bool


def without_pin(place: str, content: bytes) -> bytes:
    """Return the content of the file at `place` in a workspace, less the model if it is an agent or a command."""
    if not DEFINITION.fullmatch(place):
        return content
    content = _MODEL_LINE.sub(rb"\1", content)
    if b"model" not in content.partition(b"\n---")[0]:
        return content
    front, body = _parts(content)
    if front.pop("model", None) is None:
        return content
    # It was no line of its own, as in front matter that is written as JSON.
    return f"---\n{json.dumps(front, ensure_ascii=False, default=str)}\n---\n{body}\n".encode()


def drop_pins(settings: dict[str, Any]) -> None:
    """Take the models out of the agents and commands of an opencode.json."""
    for key in (*AGENT_KEYS, *COMMAND_KEYS):
        section = settings.get(key)
        for definition in section.values() if isinstance(section, dict) else ():
            if isinstance(definition, dict):
                definition.pop("model", None)


def efforts_in_config(settings: dict[str, Any]) -> list[AgentEffort]:
    agents = [agent for key in AGENT_KEYS for agent in (settings.get(key) or {}).items()]
    return [effort for path, agent in agents for effort in _effort(path, agent)]


def efforts_in_file(place: str, content: bytes) -> list[AgentEffort]:
    found = DEFINITION.fullmatch(place)
    if not found or found[1] == "command" or not re.search(rb"variant|#", content.partition(b"\n---")[0]):
        return []
    return _effort(found[2], _parts(content)[0])


def _effort(path: str, agent: dict[str, Any]) -> list[AgentEffort]:
    model = agent.get("model")
    # OpenCode 2 also takes it as a part of the model.
    in_model = model.get("variant") if isinstance(model, dict) else str(model).partition("#")[2]
    effort = agent.get("variant") or in_model
    if not isinstance(effort, str) or not effort or agent.get("disable") or agent.get("disabled"):
        return []
    name = agent["name"] if isinstance(agent.get("name"), str) else None
    return [AgentEffort(path=path, name=name, effort=effort, can_be_subagent=agent.get("mode") != "primary")]


def _parts(content: bytes) -> tuple[dict[str, Any], str]:
    parts = split(content.decode("utf-8-sig", "replace").replace("\r\n", "\n"), Problems(Path()))
    return parts.front, parts.body
