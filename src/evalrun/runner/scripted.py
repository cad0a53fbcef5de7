"""An OpenAI-compatible model on loopback that plays each case's script."""

import asyncio
import itertools
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

import h11
import msgspec
from msgspec import Struct

from evalrun.cases.script import Action, Reply, Script, actions
from evalrun.opencode.stored import whole_characters
from evalrun.opencode.wire import PARENT_HEADER, SESSION_HEADERS, task_prompt

ENDED = "(The script has ended.)"
BYTES_A_TOKEN = 4

Wire = Callable[[Action], tuple[str, dict[str, Any]]]


class Part(Struct):
    """A script, as one session plays it."""

    script: Script
    wire: Wire
    played: int = 0
    started: list[Action] = []  # delegations whose subagent has not asked for a reply yet
    children: list[str] = []
    unseen: int = 0  # replies that subtasks played, and that this session's requests do not show
    resumes: bool = False  # a subtask has played since this session's last request

    @property
    def left(self) -> int:
        return len(self.script) - self.played

    def reply_after(self, replies: int) -> Reply | str:
        """The position comes from the request, so a repeated request gets the same reply."""
        if self.resumes:
            self.resumes, self.unseen = False, self.played - replies
        position = replies + self.unseen
        self.played = position + 1
        reply = self.script[position] if self.left >= 0 else ENDED
        self.started += [action for action in actions(reply) if action.task is not None]
        return reply

    def hand_over_turn(self) -> Script:
        """Give the replies of the next turn to the subagent that a command has started as a subtask.

        A recorded script has them under a `task` step. The parent then passes the result on, in the subagent's words
        if the script ends there.
        """
        turn: Script = []
        for reply in self.script[self.played :]:
            self.played += 1
            if not turn and isinstance(reply, Reply) and reply.task is not None and reply.script:
                turn = reply.script
                break
            turn.append(reply)
            if not actions(reply):
                break
        if self.left == 0 and turn and not actions(turn[-1]):
            self.script = [*self.script, turn[-1]]
        self.resumes = True
        return turn


class _Said(Struct):
    role: str
    content: Any = None


class _Request(Struct):
    messages: list[_Said]


class ScriptedModel:
    def __init__(self) -> None:
        self.url = ""
        self.parts: dict[str, Part] = {}  # by session
        self.call_numbers = itertools.count(1)

    def drop(self, session: str) -> None:
        if part := self.parts.pop(session, None):
            for child in part.children:
                self.drop(child)

    def complete(self, headers: dict[bytes, bytes], body: bytes) -> bytes:
        """Answer one request with its session's next reply, as an event stream."""
        messages = msgspec.json.decode(whole_characters(body), type=_Request).messages
        session = next((headers[name] for name in SESSION_HEADERS if name in headers), b"").decode()
        part = self.parts.get(session) or self._subagent(session, headers.get(PARENT_HEADER, b"").decode(), messages)
        reply: Reply | str = ENDED
        calls = []
        if part:
            reply = part.reply_after(sum(message.role == "assistant" for message in messages))
            calls = [self._call(index, *part.wire(action)) for index, action in enumerate(actions(reply))]
        delta: dict[str, Any] = {"role": "assistant", "content": reply if isinstance(reply, str) else reply.say}
        if calls:
            delta["tool_calls"] = calls
        used = {"prompt_tokens": len(body) // BYTES_A_TOKEN, "completion_tokens": len(str(delta)) // BYTES_A_TOKEN}
        choice = {"index": 0, "delta": delta, "finish_reason": "tool_calls" if calls else "stop"}
        chunk = {"id": "scripted", "object": "chat.completion.chunk", "choices": [choice], "usage": used}
        return b"data: %b\n\ndata: [DONE]\n\n" % msgspec.json.encode(chunk)

    def _subagent(self, session: str, parent_session: str, messages: list[_Said]) -> Part | None:
        if not (parent := self.parts.get(parent_session)):
            return None
        if parent.started:
            asked = json.dumps([message.content for message in messages if message.role == "user"])
            # Subagents that were started together are told apart by their prompts.
            fitting = [action for action in parent.started if json.dumps(task_prompt(action))[1:-1] in asked]
            action = max(fitting or parent.started[-1:], key=lambda action: len(action.prompt))
            parent.started.remove(action)
            script = action.script or ["Done."]
        else:
            script = parent.hand_over_turn()
        parent.children.append(session)
        self.parts[session] = Part(script, parent.wire)
        return self.parts[session]

    def _call(self, index: int, name: str, arguments: dict[str, Any]) -> dict[str, Any]:
        function = {"name": name, "arguments": json.dumps(arguments)}
        return {"index": index, "id": f"call_{next(self.call_numbers)}", "type": "function", "function": function}

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        connection = h11.Connection(h11.SERVER)
        headers: dict[bytes, bytes] = {}
        body = bytearray()
        with suppress(OSError, h11.ProtocolError, msgspec.DecodeError, asyncio.CancelledError):
            while not isinstance(event := connection.next_event(), h11.ConnectionClosed):
                if event is h11.NEED_DATA:
                    connection.receive_data(await reader.read(1 << 18))
                elif isinstance(event, h11.Request):
                    headers, body = dict(event.headers), bytearray()
                elif isinstance(event, h11.Data):
                    body += event.data
                else:
                    answer = self.complete(headers, bytes(body))
                    fields = [("content-type", "text/event-stream"), ("content-length", str(len(answer)))]
                    sent = (h11.Response(status_code=200, headers=fields), h11.Data(answer), h11.EndOfMessage())
                    writer.write(b"".join(connection.send(piece) or b"" for piece in sent))
                    connection.start_next_cycle()
        writer.close()


@asynccontextmanager
async def scripted_model() -> AsyncIterator[ScriptedModel]:
    model = ScriptedModel()
    server = await asyncio.start_server(model.serve, "127.0.0.1", 0)
    model.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1"
    try:
        yield model
    finally:
        server.close()
