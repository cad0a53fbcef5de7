"""OpenCode 2.x over HTTP."""

import asyncio
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import quote

import msgspec

from evalrun.opencode.client import QUESTION_AGENT, Client, Json
from evalrun.opencode.events import (
    AgentInfo,
    Asked,
    CommandInfo,
    Event,
    ModelInfo,
    PermissionAsked,
    QuestionAsked,
    Right,
    SkillInfo,
)
from evalrun.opencode.session import Request, Session
from evalrun.opencode.v2.events import EventReader, read_permission, read_question
from evalrun.opencode.v2.reader import read_messages
from evalrun.opencode.v2.turn import model_reference, play_turn
from evalrun.transcript.model import Message

MCP_POLL_SECONDS = 0.05
MCP_SETTLE_SECONDS = 0.4


class ClientV2(Client):
    # With --stdio the server ends with us, and keeps its password from the agent's shell.
    SERVE = ("serve", "--stdio", "--hostname", "127.0.0.1", "--port", "0")
    PASSWORD = "OPENCODE_PASSWORD"
    ENVIRONMENT: ClassVar = {"OPENCODE_DISABLE_FILEWATCHER": "1"}
    EVENTS = "/api/event"
    DIRECTORY = "location[directory]"
    WIRE_NAMES: ClassVar = {"bash": "shell", "task": "subagent", "file": "path", "subagent": "agent", "name": "id"}

    @cached_property
    def event_reader(self) -> EventReader:
        return EventReader()

    @staticmethod
    def agent_id(path: str, name: str | None) -> str:
        return path

    @staticmethod
    def why_dropped(front: dict[str, Any]) -> str:
        if isinstance(front.get("permissions"), dict):
            return "Its `permissions:` is a map, where OpenCode 2 wants a list. Rename the key to `permission:`."
        return Client.why_dropped(front)

    def decode(self, event: Json) -> tuple[str, Event | None]:
        return self.event_reader.read(event)

    async def data_of(self, path: str, directory: Path | None = None, **params: object) -> Json:
        return (await self.json("GET", path, directory, params=params))["data"]

    async def log_in(self, logins: Json) -> None:
        for login in logins:
            await self.call("POST", "/api/credential", json=login)

    async def agents(self, directory: Path) -> list[AgentInfo]:
        return [
            AgentInfo(
                id=agent["id"],
                mode=agent["mode"],
                prompt=agent.get("system") or "",
                hidden=bool(agent.get("hidden")),
                permissions=[_right(rule) for rule in agent["permissions"]],
                effort=agent.get("model", {}).get("variant") or self.efforts.get(agent["id"], ""),
            )
            for agent in await self.data_of("/api/agent", directory)
        ]

    async def _once_loaded(self, path: str, directory: Path) -> Json:
        """Of all listings, only that of the agents waits until the directory has loaded."""
        await self.call("GET", "/api/agent", directory)
        return await self.data_of(path, directory)

    async def models(self, directory: Path) -> dict[str, ModelInfo]:
        listed = await self._once_loaded("/api/model", directory)
        return {f"{model['providerID']}/{model['id']}": _model_info(model) for model in listed}

    async def skills(self, directory: Path) -> list[SkillInfo]:
        return [
            SkillInfo(
                id=skill["id"],
                name=skill["name"],
                description=skill.get("description") or "",
                path=skill["path"],
                content=skill["content"],
            )
            for skill in await self._once_loaded("/api/skill", directory)
        ]

    async def commands(self, directory: Path) -> list[CommandInfo]:
        return [
            CommandInfo(name=command["name"], description=command.get("description") or "")
            for command in await self._once_loaded("/api/command", directory)
        ]

    async def connect(self, directory: Path, name: str, url: str) -> Json:
        # With code mode, the tools would be called from inside `execute`, and by other names than in 1.x.
        config = {"type": "remote", "url": url, "oauth": False, "codemode": False}
        await self._once_loaded("/api/mcp", directory)
        await self.call("PUT", f"/api/experimental/mcp/{quote(name, safe='')}", directory, json={"config": config})
        while (await self._mcp_state(directory, name))["status"] == "pending":
            await asyncio.sleep(MCP_POLL_SECONDS)
        # The tools are registered 0.1 s after that, and no event tells of it. A busy server does it before it answers.
        await asyncio.sleep(MCP_SETTLE_SECONDS)
        return await self._mcp_state(directory, name)

    async def _mcp_state(self, directory: Path, name: str) -> Json:
        return next(server["status"] for server in await self.data_of("/api/mcp", directory) if server["name"] == name)

    async def open(self, directory: Path, temporary: Path, agent: str, model: str, effort: str = "") -> Session:
        # OpenCode points the model to long tool output in folders of its own.
        allowed = (temporary, self.data / "tool-output", self.data / "shell", *self.open_folders)
        paths = {"*": "deny"} | {f"{folder}/*": "allow" for folder in allowed}
        rules = [{"action": "external_directory", "resource": path, "effect": effect} for path, effect in paths.items()]
        return await self._create(directory, agent, model, effort, rules)

    async def open_question(self, directory: Path, model: str, system: str) -> Session:
        no_tools = [{"action": "*", "resource": "*", "effect": "deny"}]
        session = await self._create(directory, QUESTION_AGENT, model, "", no_tools)
        entry = f"/api/experimental/session/{session.id}/instructions/entries/task"
        await self.call("PUT", entry, json={"value": system})
        return session

    async def _create(self, directory: Path, agent: str, model: str, effort: str, rules: Json) -> Session:
        body = {
            "title": "Trial",  # or OpenCode would pay the model for one
            "agent": agent,
            "model": model_reference(model, effort),
            "location": {"directory": str(directory)},
            "permissions": rules,
        }
        created = await self.json("POST", "/api/session", json=body)
        return Session(id=created["data"]["id"], directory=directory, agent=agent, model=model, effort=effort)

    async def send(self, session: Session, request: Request) -> None:
        await play_turn(self, session, request)

    async def pending(self, directory: Path) -> list[Asked]:
        return [
            *map(read_permission, await self.data_of("/api/permission/request", directory)),
            *map(read_question, await self.data_of("/api/form", directory)),
        ]

    async def permit(self, directory: Path, asked: PermissionAsked, granted: bool, message: str | None) -> None:
        body = {"decision": "once" if granted else "reject"} | ({"message": message} if message else {})
        await self.call("POST", f"/api/session/{asked.session}/permission/{asked.id}/reply", json=body)

    async def answer(self, directory: Path, asked: QuestionAsked) -> None:
        answers = {
            f"q{number}": question.answers if is_list else question.answers[0]
            for number, (question, is_list) in enumerate(zip(asked.questions, asked.lists, strict=True))
        }
        await self.call("POST", f"/api/session/{asked.session}/form/{asked.id}/reply", json={"answer": answers})

    async def messages(self, session: str, directory: Path) -> list[Message]:
        # The export is the one listing that is not paged.
        body = await self.call("GET", f"/api/experimental/session/{session}/export")
        return read_messages(bytes(_ENVELOPE.decode(body)["data"]), str(directory))

    async def abort(self, session: Session) -> None:
        children = await self.data_of("/api/session", parentID=session.id)
        for id in (*(child["id"] for child in children), session.id):
            await self.call("POST", f"/api/session/{id}/interrupt")

    async def delete(self, session: Session) -> None:
        await self.call("DELETE", f"/api/session/{session.id}")

    async def dispose(self, directory: Path) -> None:
        await self.call("DELETE", "/api/debug/location", directory)


_ENVELOPE = msgspec.json.Decoder(dict[str, msgspec.Raw])


def _right(rule: Json) -> Right:
    # A swap, as a rule for `bash` or `task` binds nothing in this version.
    names = {"shell": "bash", "subagent": "task", "bash": "shell", "task": "subagent"}
    return Right(tool=names.get(rule["action"], rule["action"]), pattern=rule["resource"], action=rule["effect"])


def _model_info(model: Json) -> ModelInfo:
    prices: Json = next(iter(model.get("cost") or ()), {})  # the first tier is that of short prompts
    return ModelInfo(
        efforts=[variant["id"] for variant in model.get("variants") or ()],
        input_price=prices.get("input", 0),
        output_price=prices.get("output", 0),
    )
