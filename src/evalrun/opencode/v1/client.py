"""OpenCode 1.x over HTTP."""

import asyncio
from pathlib import Path
from typing import ClassVar

from evalrun.opencode.client import QUESTION_AGENT, Client, Json
from evalrun.opencode.events import (
    AgentInfo,
    Asked,
    CommandInfo,
    Event,
    ModelInfo,
    PermissionAsked,
    ProviderError,
    QuestionAsked,
    Refused,
    Right,
    ServerError,
    SkillInfo,
)
from evalrun.opencode.refusals import provider_error
from evalrun.opencode.session import Request, Session
from evalrun.opencode.v1.events import read_event, read_permission, read_question
from evalrun.opencode.v1.reader import read_messages
from evalrun.transcript.model import Message

EXPANSION_POLL_SECONDS = 0.05


class ClientV1(Client):
    SERVE = ("serve", "--hostname", "127.0.0.1", "--port", "0")
    PASSWORD = "OPENCODE_SERVER_PASSWORD"
    ENVIRONMENT: ClassVar = {
        "OPENCODE_DISABLE_LSP_DOWNLOAD": "1",
        "OPENCODE_EXPERIMENTAL_DISABLE_FILEWATCHER": "1",
    }
    EVENTS = "/global/event"
    DIRECTORY = "directory"
    WIRE_NAMES: ClassVar = {"file": "filePath", "subagent": "subagent_type"}

    @staticmethod
    def agent_id(path: str, name: str | None) -> str:
        return name or path

    def decode(self, event: Json) -> tuple[str, Event | None]:
        payload = event.get("payload", {})
        directory = event.get("directory", "")
        return directory, read_event(payload.get("type"), payload.get("properties"), directory)

    async def log_in(self, logins: Json) -> None:
        """This version reads them from its environment."""

    async def agents(self, directory: Path) -> list[AgentInfo]:
        return [
            AgentInfo(
                id=agent["name"],
                mode=agent["mode"],
                prompt=agent.get("prompt") or "",
                hidden=bool(agent.get("hidden")),
                permissions=[_right(rule) for rule in agent["permission"]],
                effort=agent.get("variant") or self.efforts.get(agent["name"], ""),
            )
            for agent in await self.json("GET", "/agent", directory)
        ]

    async def models(self, directory: Path) -> dict[str, ModelInfo]:
        providers = (await self.json("GET", "/config/providers", directory))["providers"]
        return {
            f"{provider['id']}/{name}": ModelInfo(
                efforts=list(model.get("variants") or ()),
                input_price=model["cost"]["input"],
                output_price=model["cost"]["output"],
            )
            for provider in providers
            for name, model in provider["models"].items()
        }

    async def skills(self, directory: Path) -> list[SkillInfo]:
        return [
            SkillInfo(
                id=skill["name"],
                name=skill["name"],
                description=skill.get("description") or "",
                path=skill["location"],
                content=skill["content"],
            )
            for skill in await self.json("GET", "/skill", directory)
        ]

    async def commands(self, directory: Path) -> list[CommandInfo]:
        return [
            CommandInfo(name=command["name"], description=command.get("description") or "")
            for command in await self.json("GET", "/command", directory)
            if command.get("source") != "skill"
        ]

    async def connect(self, directory: Path, name: str, url: str) -> Json:
        body = {"name": name, "config": {"type": "remote", "url": url, "oauth": False}}
        return (await self.json("POST", "/mcp", directory, json=body))[name]

    async def open(self, directory: Path, temporary: Path, agent: str, model: str, effort: str = "") -> Session:
        # OpenCode points the model to long tool output in a folder of its own.
        allowed = (temporary, self.data / "tool-output", *self.open_folders)
        paths = {"*": "deny"} | {f"{folder}/*": "allow" for folder in allowed}
        rules = [{"permission": "external_directory", "pattern": path, "action": paths[path]} for path in paths]
        session_id = await self._create(directory, rules)
        return Session(id=session_id, directory=directory, agent=agent, model=model, effort=effort)

    async def open_question(self, directory: Path, model: str, system: str) -> Session:
        no_tools = [{"permission": "*", "pattern": "*", "action": "deny"}]
        session_id = await self._create(directory, no_tools)
        return Session(id=session_id, directory=directory, agent=QUESTION_AGENT, model=model, system=system)

    async def _create(self, directory: Path, rules: Json) -> str:
        # Without a title, OpenCode would pay the model for one.
        created = await self.json("POST", "/session", directory, json={"title": "Trial", "permission": rules})
        return str(created["id"])

    async def send(self, session: Session, request: Request) -> None:
        files = [
            {"type": "file", "mime": "text/plain", "url": path.as_uri(), "filename": path.name}
            for path in request.attachments
        ]
        body: Json = {"agent": session.agent, "parts": files}
        if session.effort:
            body["variant"] = session.effort
        last = await (self._command if request.command else self._prompt)(session, request, body)
        if not isinstance(last, dict) or last.get("info", {}).get("role") != "assistant":
            raise ServerError("OpenCode accepted the prompt but started no turn.")
        if error := last["info"].get("error"):
            raise self._provider_error(session.model, error)

    async def _prompt(self, session: Session, request: Request, body: Json) -> Json:
        provider, _, model = session.model.partition("/")
        body["model"] = {"providerID": provider, "modelID": model}
        body["parts"].insert(0, {"type": "text", "text": request.text})
        if request.skill:
            # Run as a command, a skill would take the user's words for arguments, and might drop some.
            body["parts"].append({"type": "text", "text": _as_loaded(request.skill), "synthetic": True})
        if session.system:
            body["system"] = session.system
        return await self.json("POST", f"/session/{session.id}/message", session.directory, json=body, timeout=None)

    async def _command(self, session: Session, request: Request, body: Json) -> Json:
        body |= {"command": request.command, "arguments": request.arguments, "model": session.model}
        newest = await self._newest_message(session)
        running = None
        try:
            # This version expands !`commands` in the server's folder. It is done when the user's message is stored.
            async with session.claim_shell():
                path = f"/session/{session.id}/command"
                running = asyncio.create_task(self.json("POST", path, session.directory, json=body, timeout=None))
                while not running.done() and await self._newest_message(session) == newest:
                    await asyncio.wait([running], timeout=EXPANSION_POLL_SECONDS)
            return await running
        except Refused as refusal:  # this version gives no cause
            hint = "Check that the `agent` and the `model` that it names exist."
            raise ServerError(f"OpenCode could not run /{request.command}. {hint}\n{refusal}") from None
        finally:
            if running:
                running.cancel()

    async def _newest_message(self, session: Session) -> list[str]:
        found = await self.json("GET", f"/session/{session.id}/message", session.directory, params={"limit": 1})
        return [message["info"]["id"] for message in found]

    def _provider_error(self, model: str, error: Json) -> ProviderError:
        data = error.get("data", {})
        return provider_error(
            model,
            message=data.get("message", error["name"]),
            status=401 if error["name"] == "ProviderAuthError" else data.get("statusCode"),
            body=data.get("responseBody") or "",
            has_answered=self.has_answered,
        )

    async def pending(self, directory: Path) -> list[Asked]:
        return [
            *map(read_permission, await self.json("GET", "/permission", directory)),
            *map(read_question, await self.json("GET", "/question", directory)),
        ]

    async def permit(self, directory: Path, asked: PermissionAsked, granted: bool, message: str | None) -> None:
        body = {"reply": "once" if granted else "reject"} | ({"message": message} if message else {})
        await self.call("POST", f"/permission/{asked.id}/reply", directory, json=body)

    async def answer(self, directory: Path, asked: QuestionAsked) -> None:
        body = {"answers": [question.answers for question in asked.questions]}
        await self.call("POST", f"/question/{asked.id}/reply", directory, json=body)

    async def messages(self, session: str, directory: Path) -> list[Message]:
        return read_messages(await self.call("GET", f"/session/{session}/message", directory), str(directory))

    async def abort(self, session: Session) -> None:
        await self.call("POST", f"/session/{session.id}/abort", session.directory)

    async def delete(self, session: Session) -> None:
        await self.call("DELETE", f"/session/{session.id}", session.directory)

    async def dispose(self, directory: Path) -> None:
        await self.call("POST", "/instance/dispose", directory)


def _right(rule: Json) -> Right:
    return Right(tool=rule["permission"], pattern=rule["pattern"], action=rule["action"])


def _as_loaded(skill: SkillInfo) -> str:
    """The skill, in the form in which the `skill` tool hands it to a model."""
    folder = f"Base directory for this skill: {Path(skill.path).parent}"
    return f'<skill_content name="{skill.name}">\n{skill.content.strip()}\n\n{folder}\n</skill_content>'
