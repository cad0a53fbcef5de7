"""Reads the messages of OpenCode 0.x and 1.x."""

import re
from typing import Any
from urllib.parse import unquote

import msgspec
from msgspec import UNSET, Struct

from evalrun.opencode.stored import KILLED, Time, Tokens, decode, error_status, usage, whole_number
from evalrun.opencode.unfinished import BAD_FINISHES, clear_recovered_errors
from evalrun.transcript.model import Call, Message, Text
from evalrun.transcript.paths import relative
from evalrun.transcript.tools import add_answers, neutral, new_call, strings

_FILE_URL = re.compile(r"file://(?:/(?=[A-Za-z]:))?([^?]+)")
_USER_ABORT = "User aborted the command"
_KILLED = re.compile(r"\w+: ChildProcess\.(kill|exitCode)\b")
_BY_USER = "The following tool was executed by the user"


class Metadata(Struct, frozen=True, rename="camel"):
    """A plug-in's tool may put anything under these names."""

    exit: Any = UNSET
    session_id: Any = None
    answers: Any = None
    loaded: Any = None
    output: Any = None


class State(Struct, frozen=True):
    status: str = ""
    input: Any = None
    output: Any = ""
    error: Any = ""
    metadata: Metadata | None = None
    time: Time = Time()


class Part(Struct, rename={"call_id": "callID"}):
    type: str = ""
    text: str = ""
    synthetic: bool | None = None
    ignored: bool | None = None
    url: str = ""
    prompt: str = ""
    tool: str = ""
    call_id: str = ""
    state: State = State()


class Folders(Struct, frozen=True):
    cwd: str = ""


class Info(Struct, rename={"provider": "providerID", "model": "modelID", "session": "sessionID"}):
    role: str
    id: str = ""
    session: str = ""
    agent: str = ""
    mode: str = ""
    provider: str = ""
    model: str = ""
    summary: msgspec.Raw = msgspec.Raw()  # `true` on a compaction summary; a user's holds whole diffs
    path: Folders = Folders()
    time: Time = Time()
    tokens: Tokens | None = None
    cost: float | None = None
    error: Any = None
    finish: str | None = None


class Stored(Struct):
    info: Info
    parts: list[Part] = []


_DECODER = msgspec.json.Decoder(list[Stored])


def read_messages(raw: bytes, directory: str) -> list[Message]:
    """From the body of `GET /session/ID/message`."""
    return convert(decode(_DECODER, raw), directory)


def convert(stored: list[Stored], directory: str) -> list[Message]:
    messages = []
    by_user = False  # `!command` is stored as a notice and then as a call of the agent's
    subtasks = 0  # that a command has asked for. Each is stored as a `task` call, which no model made
    for one in stored:
        if one.info.role == "user":
            messages.append(_user(one, directory))
            subtasks = sum(part.type == "subtask" for part in one.parts)
        elif by_user:
            messages.append(Message("system", [Text(str(part.state.input)) for part in one.parts if part.tool]))
        else:
            messages.append(_agent(one, directory))
            if subtasks:
                subtasks -= 1
                for call in messages[-1].calls:
                    call.by_user = call.tool == "task"
        by_user = any(part.synthetic and part.text == _BY_USER for part in one.parts)
    clear_recovered_errors(messages)
    return messages


def _user(stored: Stored, directory: str) -> Message:
    texts = [part for part in stored.parts if part.type == "text" and part.text.strip()]
    spoken = [part.text for part in texts if not part.synthetic and not part.ignored]
    spoken += [part.prompt for part in stored.parts if part.type == "subtask"]
    urls = (_FILE_URL.match(part.url) for part in stored.parts if part.type == "file")
    loaded = [relative(unquote(url[1]), directory) for url in urls if url]
    parts: list[Text | Call] = [Text(text) for text in spoken or [part.text for part in texts]]
    return Message("user" if spoken else "system", parts, loaded=loaded)


def _agent(stored: Stored, directory: str) -> Message:
    info = stored.info
    parts: list[Text | Call] = []
    for part in stored.parts:
        if part.type == "tool":
            parts.append(_call(part, directory))
        elif part.type == "text" and not part.synthetic and not part.ignored and part.text.strip():
            parts.append(Text(part.text))
    return Message(
        "system" if len(info.summary) == 4 and bytes(info.summary) == b"true" else "agent",
        parts,
        id=info.id,
        agent=info.agent or info.mode,
        model=f"{info.provider}/{info.model}" if info.model else "",
        usage=usage(info.tokens, info.cost),
        ms=info.time.ms,
        error=_error(info.error) or BAD_FINISHES.get(info.finish or "", ""),
    )


def _error(error: Any) -> str:
    """Its name and message alone: the rest holds the provider's response headers."""
    if not isinstance(error, dict):
        return str(error or "")
    data = error.get("data")
    message = data.get("message") if isinstance(data, dict) else None
    return ": ".join(strings([error.get("name"), message])) or "error"


def _call(part: Part, directory: str) -> Call:
    state, metadata = part.state, part.state.metadata or Metadata()
    call = new_call(part.tool, state.input, directory)
    call.id, call.ms = part.call_id, state.time.ms
    call.output = str((state.error if state.status == "error" else state.output) or "")
    if state.status != "completed":
        call.status = error_status(call.output) if state.status == "error" else "aborted"
    if call.tool == "read":
        call.loaded = [relative(path, directory) for path in strings(metadata.loaded)]
        if "<type>directory</type>" in call.output.partition("<content>")[0][:1000]:
            call.tool = "list"
    elif call.tool == "bash":
        call.exit = whole_number(metadata.exit)
        if metadata.exit is None and call.status == "ok":
            if _USER_ABORT in call.output[-300:]:
                call.status = "aborted"
            else:
                call.timed_out = True
        elif call.status == "error" and _KILLED.match(call.output):
            call.status, call.exit = "ok", KILLED
            call.output = f"{metadata.output or ''}\nKilled by a signal".lstrip()
    elif call.tool == "task":
        call.session = str(metadata.session_id or "")
    elif call.tool == "question":
        add_answers(call, metadata.answers)
    elif call.tool == "invalid":
        call.tool, call.status = neutral(str(call.input.get("tool") or "invalid")), "invalid"
    return call
