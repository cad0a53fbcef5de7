"""What the runner needs of an OpenCode server. Each major version fills in the rest."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import msgspec

from evalrun.cases.slash import slash_command
from evalrun.opencode.events import (
    AgentInfo,
    Asked,
    CommandInfo,
    Event,
    ModelInfo,
    PermissionAsked,
    QuestionAsked,
    ServerError,
    SkillInfo,
    Spent,
)
from evalrun.opencode.session import Request, Session
from evalrun.opencode.wire import find_skill
from evalrun.transcript.model import Message, Usage

if TYPE_CHECKING:
    from evalrun.opencode.connection import Connection

Json = Any
QUESTION_AGENT = "evalrun-question"


class Client(ABC):
    SERVE: ClassVar[tuple[str, ...]]  # the arguments that start a server
    PASSWORD: ClassVar[str]  # the variable that carries it
    ENVIRONMENT: ClassVar[dict[str, str]]
    EVENTS: ClassVar[str]
    DIRECTORY: ClassVar[str]  # the query parameter that names one
    WIRE_NAMES: ClassVar[dict[str, str]]  # tools and arguments that this version calls otherwise than a script does

    def __init__(
        self, connection: "Connection", *, data: Path, open_folders: Sequence[Path], efforts: Mapping[str, str]
    ) -> None:
        self.connection = connection
        self.data = data  # the server's own data folder
        self.open_folders = open_folders  # outside the workspace, that every session may reach
        self.efforts = efforts  # that the agents' files ask for, by agent
        self.watchers: dict[str, Callable[[Event], None]] = {}  # by directory
        self.added_servers: dict[Path, set[str]] = {}  # MCP servers, by directory
        self.has_answered = False  # a model has

    async def call(self, method: str, path: str, directory: Path | None = None, **options: Any) -> bytes:
        params = {self.DIRECTORY: str(directory)} if directory else {}
        return await self.connection.request(method, path, params=params | options.pop("params", {}), **options)

    async def json(self, method: str, path: str, directory: Path | None = None, **options: Any) -> Json:
        try:
            return msgspec.json.decode(await self.call(method, path, directory, **options))
        except msgspec.DecodeError:
            raise ServerError(f"OpenCode's answer to {method} {path} is not JSON.") from None

    async def listen(self, connected: asyncio.Event) -> None:
        """Hand events to their directory's watcher. What a gap loses, `pending` finds."""
        async for sent in self.connection.events(self.EVENTS):
            connected.set()
            # One in a shape that we do not know must not end the stream.
            with suppress(KeyError, TypeError, msgspec.ValidationError):
                directory, event = self.decode(sent)
                if event:
                    self.announce(directory, event)

    def announce(self, directory: str, event: Event) -> None:
        self.has_answered |= isinstance(event, Spent)
        if watcher := self.watchers.get(directory):
            watcher(event)

    async def conversation(self, session: str, directory: Path) -> list[Message]:
        """Fetch a session's messages, with those of its subagents under the calls that started them."""
        messages = await self.messages(session, directory)
        calls = [call for message in messages for call in message.calls if call.session]
        for child in dict.fromkeys(call.session for call in calls):
            starts = [call for call in calls if call.session == child]
            # A subagent that is called again goes on in the same session: each call gets its own turn.
            turn = -1
            for message in await self.conversation(child, directory):
                if message.role == "user":
                    turn = min(turn + 1, len(starts) - 1)
                starts[max(turn, 0)].messages.append(message)
        return messages

    async def resolve(self, directory: Path, text: str, skill: str | None = None) -> Request:
        """Look up the turn's `/name`, and the skill that it forces.

        As in OpenCode, an unknown `/name` is only text. A skill may be missing on purpose, as in a baseline.
        """
        request = Request(text=text)
        if typed := slash_command(text):
            name, arguments = typed
            if any(command.name == name for command in await self.commands(directory)):
                request = Request(text=text, command=name, arguments=arguments)
            elif called := find_skill(await self.skills(directory), name):
                return Request(text=text, command=called.id, arguments=arguments, skill=called)
        if skill and not request.command:
            request.skill = find_skill(await self.skills(directory), skill)
        return request

    async def add_mcp_server(self, directory: Path, name: str, url: str) -> None:
        """Give a directory an MCP server, in the place of any of that name, until the directory is forgotten."""
        self.added_servers.setdefault(directory, set())
        state = await self.connect(directory, name, url)
        if state["status"] != "connected":
            raise ServerError(f"OpenCode could not connect to the MCP server {name}: {state.get('error')}")
        self.added_servers[directory].add(name)

    async def forget(self, directory: Path) -> None:
        """Make the server load a directory anew, its config above all."""
        await self.dispose(directory)
        self.added_servers.pop(directory, None)

    async def ask(self, directory: Path, model: str, system: str, prompt: str) -> tuple[str, Usage]:
        """Put one question to a model that has no tools, and return its answer and what that cost.

        The server must have been started with `Access.questions`. The caller sets the time limit.
        """
        session = await self.open_question(directory, model, system)
        try:
            await self.send(session, Request(text=prompt))
            messages = await self.messages(session.id, directory)
        finally:
            with suppress(ServerError):
                await self.abort(session)
                await self.delete(session)
        replies = [message for message in messages if message.role == "agent"]
        cost = sum((reply.usage for reply in replies if reply.usage), Usage())
        return "".join(reply.text for reply in replies), cost

    @staticmethod
    @abstractmethod
    def agent_id(path: str, name: str | None) -> str:
        """Return what the server calls the agent whose file has this path and this `name:`."""

    @staticmethod
    def why_dropped(front: dict[str, Any]) -> str:
        """Give the cause and the fix, for an agent file with this front matter that the server did not load."""
        if front.get("disable") or front.get("disabled"):
            return "Its front matter disables it. Take that line out."
        return "Check that each key of its front matter has a value of the right kind; `evalrun audit` lists them."

    @abstractmethod
    def decode(self, event: Json) -> tuple[str, Event | None]:
        """Return the directory that one of the server's events is about, and the event unless it is of no interest."""

    @abstractmethod
    async def log_in(self, logins: Json) -> None:
        """Hand the server those logins that it does not take from its environment."""

    @abstractmethod
    async def agents(self, directory: Path) -> list[AgentInfo]:
        """List the agents that OpenCode has loaded for this directory, hidden ones included."""

    @abstractmethod
    async def models(self, directory: Path) -> dict[str, ModelInfo]:
        """List the models that a session in this directory can use, by provider/model."""

    @abstractmethod
    async def skills(self, directory: Path) -> list[SkillInfo]:
        """List the skills that OpenCode has loaded for this directory, its own included."""

    @abstractmethod
    async def commands(self, directory: Path) -> list[CommandInfo]:
        """List the slash commands of this directory, OpenCode's own included and skills left out."""

    @abstractmethod
    async def connect(self, directory: Path, name: str, url: str) -> Json:
        """Connect a directory to an MCP server. Return its `status` and `error` once a model would see its tools."""

    @abstractmethod
    async def open(self, directory: Path, temporary: Path, agent: str, model: str, effort: str = "") -> Session:
        """Start a session that may reach no path outside `directory` but `temporary` and the open folders."""

    @abstractmethod
    async def open_question(self, directory: Path, model: str, system: str) -> Session:
        """Start a session that is offered no tool, with `system` in its system prompt."""

    @abstractmethod
    async def send(self, session: Session, request: Request) -> None:
        """Play one turn. Return when it is over, with all that it started; raise ProviderError if that ended it."""

    @abstractmethod
    async def pending(self, directory: Path) -> list[Asked]:
        """List the permission prompts and questions in this directory that wait for an answer."""

    @abstractmethod
    async def permit(self, directory: Path, asked: PermissionAsked, granted: bool, message: str | None) -> None:
        """Answer a permission prompt. A refusal with a message lets the turn go on; one without ends it."""

    @abstractmethod
    async def answer(self, directory: Path, asked: QuestionAsked) -> None:
        """Send the answers that have been filled into these questions."""

    @abstractmethod
    async def messages(self, session: str, directory: Path) -> list[Message]:
        """Fetch all of one session's messages, oldest first, without those of its subagents."""

    @abstractmethod
    async def abort(self, session: Session) -> None:
        """Stop the running turn and its subagents. The messages so far stay."""

    @abstractmethod
    async def delete(self, session: Session) -> None:
        """Remove a session and its messages from the server."""

    @abstractmethod
    async def dispose(self, directory: Path) -> None:
        """Drop all that the server has cached of a directory."""
