"""OpenCode 2.x over HTTP."""

import asyncio
import time
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from evalrun.opencode.client import QUESTION_AGENT, Client, Json, Session, provider_error, spent
from evalrun.opencode.events import (
    Activity,
    AgentInfo,
    Asked,
    Event,
    PermissionAsked,
    QuestionAsked,
    Retry,
    Right,
    ToolRunning,
)
from evalrun.opencode.v2.reader import read_messages
from evalrun.transcript.model import Message, Question
from evalrun.transcript.tools import neutral, new_call

PROGRESS = ("session.text.", "session.reasoning.", "session.tool.", "session.compaction.", "shell.")
BACKGROUND_POLL_SECONDS = 0.5


class ClientV2(Client):
    # With --stdio the server ends with us, and keeps its password from the agent's shell.
    SERVE = ("serve", "--stdio", "--hostname", "127.0.0.1", "--port", "0")
    PASSWORD = "OPENCODE_PASSWORD"
    ENVIRONMENT: ClassVar = {"OPENCODE_DISABLE_FILEWATCHER": "1"}
    EVENTS = "/api/event"
    DIRECTORY = "location[directory]"
    WIRE_NAMES: ClassVar = {"bash": "shell", "task": "subagent", "file": "path", "subagent": "agent", "name": "id"}

    @cached_property
    def directories(self) -> dict[str, str]:
        """By session, as some events name no directory."""
        return {}

    @cached_property
    def tool_names(self) -> dict[str, str]:
        """By call, from the event that names the tool until the one that gives its arguments."""
        return {}

    @staticmethod
    def agent_id(path: str, name: str | None) -> str:
        return path

    @staticmethod
    def why_dropped(front: dict[str, Any]) -> str:
        if isinstance(front.get("permissions"), dict):
            return "Its `permissions:` is a map, where OpenCode 2 wants a list. Rename the key to `permission:`."
        return Client.why_dropped(front)

    def decode(self, event: Json) -> tuple[str, Event | None]:
        kind, data = event.get("type", ""), event.get("data", {})
        directory = event.get("location", {}).get("directory") or self.directories.get(data.get("sessionID"), "")
        match kind:
            case "session.created":
                self.directories[data["sessionID"]] = directory
            case "session.deleted":
                self.directories.pop(data["sessionID"], None)
            case "session.tool.input.started":
                self.tool_names[data["assistantMessageID"] + data["id"]] = data["name"]
            case "session.tool.called":
                name = self.tool_names.pop(data["assistantMessageID"] + data["id"], "")
                call = new_call(name, data["input"], directory)
                call.id = f"{data['assistantMessageID']}/{data['id']}"
                return directory, ToolRunning(call)
            case "session.step.ended":
                return directory, spent(data)
            case "permission.asked":
                return directory, _permission(data)
            case "form.created":
                return directory, _question(data["form"])
            case "session.retry.scheduled":
                return directory, Retry(data["attempt"] - 1, data["error"]["message"])
        return directory, Activity() if kind.startswith(PROGRESS) else None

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
                permissions=[_right(r) for r in agent["permissions"]],
            )
            for agent in await self.data_of("/api/agent", directory)
        ]

    async def models(self, directory: Path) -> list[str]:
        return [f"{model['providerID']}/{model['id']}" for model in await self.data_of("/api/model", directory)]

    async def open(self, directory: Path, temporary: Path, agent: str, model: str) -> Session:
        # OpenCode points the model to long tool output in folders of its own.
        allowed = (temporary, self.data / "tool-output", self.data / "shell")
        paths = {"*": "deny"} | {f"{folder}/*": "allow" for folder in allowed}
        rules = [{"action": "external_directory", "resource": path, "effect": effect} for path, effect in paths.items()]
        return await self._create(directory, agent, model, rules)

    async def open_question(self, directory: Path, model: str, system: str) -> Session:
        no_tools = [{"action": "*", "resource": "*", "effect": "deny"}]
        session = await self._create(directory, QUESTION_AGENT, model, no_tools)
        entry = f"/api/experimental/session/{session.id}/instructions/entries/task"
        await self.call("PUT", entry, json={"value": system})
        return session

    async def _create(self, directory: Path, agent: str, model: str, rules: Json) -> Session:
        provider, _, name = model.partition("/")
        body = {
            "title": "Trial",  # or OpenCode would pay the model for one
            "agent": agent,
            "model": {"providerID": provider, "id": name},
            "location": {"directory": str(directory)},
            "permissions": rules,
        }
        created = await self.json("POST", "/api/session", json=body)
        return Session(id=created["data"]["id"], directory=directory, agent=agent, model=model)

    async def send(self, session: Session, text: str, attachments: list[Path]) -> None:
        body = {"text": text, "files": [{"uri": path.as_uri(), "name": path.name} for path in attachments]}
        await self.call("POST", f"/api/session/{session.id}/prompt", json=body)
        idle_since = None
        while True:
            await self.call("POST", f"/api/experimental/session/{session.id}/wait", timeout=None)
            messages = await self.data_of(f"/api/session/{session.id}/message", limit=200)  # newest first
            last = messages[0] if messages else {}
            if last.get("type") == "idle" and (error := last.get("error")):
                refused = error["type"] == "provider.auth"
                raise provider_error(session.model, error.get("status"), error["message"], refused=refused)
            if last.get("type") != "idle" and session.id in await self.data_of("/api/session/active"):
                continue  # background work has just woken it
            # Such work wakes the session when it ends. A command may be a server, which never does.
            idle_since = idle_since or time.monotonic()
            patient = time.monotonic() - idle_since < session.patience
            if not any(patient or not id.startswith("sh_") for id in _in_background(messages)):
                return
            await asyncio.sleep(BACKGROUND_POLL_SECONDS)

    async def pending(self, directory: Path) -> list[Asked]:
        return [
            *map(_permission, await self.data_of("/api/permission/request", directory)),
            *map(_question, await self.data_of("/api/form", directory)),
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

    async def forget(self, directory: Path) -> None:
        await self.call("DELETE", "/api/debug/location", directory)


_ENVELOPE = msgspec.json.Decoder(dict[str, msgspec.Raw])


def _in_background(messages: Json) -> set[str]:
    """The ids of the commands and subagents that have not reported back."""
    waiting: set[str | None] = set()
    for message in reversed(messages):
        if message["type"] == "synthetic":
            notice = message.get("metadata") or {}
            waiting -= {notice.get("shellID"), notice.get("childID")}
        for part in message.get("content") or ():
            state = part.get("state") or {}
            started = state.get("metadata") or {}
            if state.get("status") == "completed" and started.get("status") == "running":
                waiting.add(started.get("shellID") or started.get("sessionID"))
    return set(filter(None, waiting))


def _right(rule: Json) -> Right:
    # A swap, as a rule for `bash` or `task` binds nothing in this version.
    names = {"shell": "bash", "subagent": "task", "bash": "shell", "task": "subagent"}
    return Right(names.get(rule["action"], rule["action"]), rule["resource"], rule["effect"])


def _call_id(source: Json) -> str:
    return f"{source.get('messageID')}/{source.get('id')}"


def _permission(data: Json) -> PermissionAsked:
    call = _call_id(data.get("source") or {})
    return PermissionAsked(data["id"], data["sessionID"], call, neutral(data["action"]), data["resources"])


def _question(form: Json) -> QuestionAsked:
    fields = form["fields"]
    questions = [Question(f.get("description", ""), [o["value"] for o in f.get("options", [])]) for f in fields]
    call = _call_id(form.get("metadata", {}).get("tool", {}))
    return QuestionAsked(form["id"], form["sessionID"], call, questions, [f["type"] == "multiselect" for f in fields])
