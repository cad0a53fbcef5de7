"""What the runner needs of an OpenCode server. Each major version fills in the rest."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import msgspec
from msgspec import Struct

from evalrun.opencode.events import (
    AgentInfo,
    Asked,
    Event,
    KeyRefused,
    PermissionAsked,
    ProviderError,
    QuestionAsked,
    ServerError,
    Spent,
)
from evalrun.opencode.stored import Tokens, usage
from evalrun.transcript.model import Message, Usage

if TYPE_CHECKING:
    from evalrun.opencode.connection import Connection

Json = Any
QUESTION_AGENT = "evalrun-question"


class Session(Struct):
    id: str
    directory: Path
    agent: str
    model: str
    patience: float = 0  # seconds that a turn waits for a command in the background
    system: str = ""  # added to the system prompt, where a version wants that with each turn


class Client(ABC):
    SERVE: ClassVar[tuple[str, ...]]  # the arguments that start a server
    PASSWORD: ClassVar[str]  # the variable that carries it
    ENVIRONMENT: ClassVar[dict[str, str]]
    EVENTS: ClassVar[str]
    DIRECTORY: ClassVar[str]  # the query parameter that names one
    WIRE_NAMES: ClassVar[dict[str, str]]  # tools and arguments that this version calls otherwise than a script does

    def __init__(self, connection: "Connection", data: Path) -> None:
        self.connection = connection
        self.data = data  # the server's own data folder
        self.watchers: dict[str, Callable[[Event], None]] = {}  # by directory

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
                if event and (watcher := self.watchers.get(directory)):
                    watcher(event)

    async def conversation(self, session: str, directory: Path) -> list[Message]:
        """A session's messages, with those of its subagents under the calls that started them."""
        messages = await self.messages(session, directory)
        calls = [call for message in messages for call in message.calls if call.session]
        for child in dict.fromkeys(call.session for call in calls):
            starts = [call for call in calls if call.session == child]
            # A subagent that is called again goes on in the same session: each call gets its own turn.
            turn = -1
            for message in await self.conversation(child, directory):
                turn = min(turn + (message.role == "user"), len(starts) - 1)
                starts[max(turn, 0)].messages.append(message)
        return messages

    async def ask(self, directory: Path, model: str, system: str, prompt: str) -> tuple[str, Usage]:
        """Put one question to a model that has no tools, and return its answer and what that cost.

        The server must have been started with `Access.questions`. The caller sets the time limit.
        """
        session = await self.open_question(directory, model, system)
        try:
            await self.send(session, prompt, [])
            messages = await self.messages(session.id, directory)
        finally:
            with suppress(ServerError):
                await self.abort(session)
                await self.delete(session)
        replies = [message for message in messages if message.role == "agent"]
        costs = [reply.usage for reply in replies if reply.usage]
        total = Usage(
            input=sum(cost.input for cost in costs),
            output=sum(cost.output for cost in costs),
            cost=sum(cost.cost for cost in costs),
        )
        return replies[-1].text if replies else "", total

    @staticmethod
    @abstractmethod
    def agent_id(path: str, name: str | None) -> str:
        """What the server calls the agent whose file has this path and this `name:`."""

    @staticmethod
    def why_dropped(front: dict[str, Any]) -> str:
        """The cause and the fix, for an agent file with this front matter that the server did not load."""
        if front.get("disable") or front.get("disabled"):
            return "Its front matter disables it. Take that line out."
        return "Check that each key of its front matter has a value of the right kind; `evalrun audit` lists them."

    @abstractmethod
    def decode(self, event: Json) -> tuple[str, Event | None]: ...

    @abstractmethod
    async def log_in(self, logins: Json) -> None:
        """Hand over what the logins file in the server's data folder does not."""

    @abstractmethod
    async def agents(self, directory: Path) -> list[AgentInfo]: ...

    @abstractmethod
    async def models(self, directory: Path) -> list[str]: ...

    @abstractmethod
    async def open(self, directory: Path, temporary: Path, agent: str, model: str) -> Session:
        """A new session that may reach no path outside `directory` but `temporary`."""

    @abstractmethod
    async def open_question(self, directory: Path, model: str, system: str) -> Session:
        """Start a session that is offered no tool, with `system` in its system prompt."""

    @abstractmethod
    async def send(self, session: Session, text: str, attachments: list[Path]) -> None:
        """Return when the turn is over, with all that it started."""

    @abstractmethod
    async def pending(self, directory: Path) -> list[Asked]: ...

    @abstractmethod
    async def permit(self, directory: Path, asked: PermissionAsked, granted: bool, message: str | None) -> None:
        """A refusal with a message lets the turn go on; one without ends it."""

    @abstractmethod
    async def answer(self, directory: Path, asked: QuestionAsked) -> None: ...

    @abstractmethod
    async def messages(self, session: str, directory: Path) -> list[Message]: ...

    @abstractmethod
    async def abort(self, session: Session) -> None: ...

    @abstractmethod
    async def delete(self, session: Session) -> None: ...

    @abstractmethod
    async def forget(self, directory: Path) -> None:
        """Drop what the server has cached of a directory, its config above all."""


def spent(step: Json) -> Spent:
    return Spent(usage(msgspec.convert(step.get("tokens"), Tokens | None), step.get("cost")) or Usage())


def provider_error(model: str, status: int | None, message: str, *, refused: bool = False) -> ProviderError:
    if refused or status in (401, 402, 403):
        return KeyRefused(
            f"The provider of {model} refused the key ({status or 'none was found'}): {message}\n"
            "Set its API key variable or run `opencode auth login`, then run again with --resume."
        )
    return ProviderError(f"The provider of {model} failed{f' ({status})' if status else ''}: {message}")
