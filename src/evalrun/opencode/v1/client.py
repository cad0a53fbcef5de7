"""OpenCode 1.x over HTTP."""

from pathlib import Path
from typing import ClassVar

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
    ServerError,
    ToolRunning,
)
from evalrun.opencode.v1.reader import read_messages
from evalrun.transcript.model import Message, Question
from evalrun.transcript.tools import new_call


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
        data, directory = payload.get("properties"), event.get("directory", "")
        match payload.get("type"):
            case "message.part.updated" if data["part"]["type"] == "step-finish":
                return directory, spent(data["part"])
            case "message.part.updated" if data["part"].get("state", {}).get("status") == "running":
                part = data["part"]
                call = new_call(part["tool"], part["state"]["input"], directory)
                call.id = f"{part['messageID']}/{part['callID']}"
                return directory, ToolRunning(call)
            case "message.part.updated" | "message.part.delta":
                return directory, Activity()
            case "permission.asked":
                return directory, _permission(data)
            case "question.asked":
                return directory, _question(data)
            case "session.status" if data["status"]["type"] == "retry":
                return directory, Retry(data["status"]["attempt"], data["status"]["message"])
        return directory, None

    async def log_in(self, logins: Json) -> None:
        """This version reads the logins file."""

    async def agents(self, directory: Path) -> list[AgentInfo]:
        return [
            AgentInfo(
                id=agent["name"],
                mode=agent["mode"],
                prompt=agent.get("prompt") or "",
                hidden=bool(agent.get("hidden")),
                permissions=[Right(r["permission"], r["pattern"], r["action"]) for r in agent["permission"]],
            )
            for agent in await self.json("GET", "/agent", directory)
        ]

    async def models(self, directory: Path) -> list[str]:
        providers = (await self.json("GET", "/config/providers", directory))["providers"]
        return [f"{provider['id']}/{model}" for provider in providers for model in provider["models"]]

    async def open(self, directory: Path, temporary: Path, agent: str, model: str) -> Session:
        # OpenCode points the model to long tool output in a folder of its own.
        paths = {"*": "deny", f"{temporary}/*": "allow", f"{self.data}/tool-output/*": "allow"}
        rules = [{"permission": "external_directory", "pattern": p, "action": a} for p, a in paths.items()]
        return await self._create(directory, agent, model, rules)

    async def open_question(self, directory: Path, model: str, system: str) -> Session:
        no_tools = [{"permission": "*", "pattern": "*", "action": "deny"}]
        session = await self._create(directory, QUESTION_AGENT, model, no_tools)
        session.system = system
        return session

    async def _create(self, directory: Path, agent: str, model: str, rules: Json) -> Session:
        # Without a title, OpenCode would pay the model for one.
        created = await self.json("POST", "/session", directory, json={"title": "Trial", "permission": rules})
        return Session(id=created["id"], directory=directory, agent=agent, model=model)

    async def send(self, session: Session, text: str, attachments: list[Path]) -> None:
        provider, _, model = session.model.partition("/")
        files = [{"type": "file", "mime": "text/plain", "url": p.as_uri(), "filename": p.name} for p in attachments]
        body = {
            "agent": session.agent,
            "model": {"providerID": provider, "modelID": model},
            "parts": [{"type": "text", "text": text}, *files],
        }
        if session.system:
            body["system"] = session.system
        last = await self.json("POST", f"/session/{session.id}/message", session.directory, json=body, timeout=None)
        if not isinstance(last, dict) or last.get("info", {}).get("role") != "assistant":
            raise ServerError("OpenCode accepted the prompt but started no turn.")
        if error := last["info"].get("error"):
            data = error.get("data", {})
            message, refused = data.get("message", error["name"]), error["name"] == "ProviderAuthError"
            raise provider_error(session.model, data.get("statusCode"), message, refused=refused)

    async def pending(self, directory: Path) -> list[Asked]:
        return [
            *map(_permission, await self.json("GET", "/permission", directory)),
            *map(_question, await self.json("GET", "/question", directory)),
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

    async def forget(self, directory: Path) -> None:
        await self.call("POST", "/instance/dispose", directory)


def _call_id(data: Json) -> str:
    tool = data.get("tool") or {}
    return f"{tool.get('messageID')}/{tool.get('callID')}"


def _permission(data: Json) -> PermissionAsked:
    return PermissionAsked(data["id"], data["sessionID"], _call_id(data), data["permission"], data["patterns"])


def _question(data: Json) -> QuestionAsked:
    questions = [Question(q["question"], [option["label"] for option in q["options"]]) for q in data["questions"]]
    return QuestionAsked(data["id"], data["sessionID"], _call_id(data), questions)
