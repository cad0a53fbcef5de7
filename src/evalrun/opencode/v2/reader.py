"""Reads the messages of OpenCode 2."""

import signal
from typing import Any

import msgspec
from msgspec import Struct

from evalrun.opencode.stored import KILLED, Time, Tokens, decode, error_status, usage, whole_number
from evalrun.opencode.unfinished import BAD_FINISHES, clear_recovered_errors
from evalrun.transcript.model import Call, CallStatus, Message, Text
from evalrun.transcript.paths import relative
from evalrun.transcript.tools import add_answers, new_call, strings


class Problem(Struct, frozen=True):
    type: str = ""
    message: str = ""


_STORED_NAMES = {"session": "sessionID", "nested": "toolCalls", "shell": "shellID", "child": "childID"}


class Metadata(Struct, frozen=True, rename=_STORED_NAMES):
    """A plug-in's tool may put anything under these names."""

    exit: Any = None
    timeout: Any = None
    session: Any = None
    answers: Any = None
    loaded: Any = None
    nested: Any = None
    error: Any = None
    shell: Any = None
    name: Any = None
    signal: Any = None
    child: Any = None
    agent: Any = None


class Output(Struct):
    text: str = ""


class State(Struct):
    status: str = ""
    input: Any = None
    content: list[Output] = []
    metadata: Metadata | None = None
    error: Problem | None = None


class Content(Struct):
    type: str = ""
    text: str = ""
    id: str = ""
    name: str = ""
    state: State | None = None
    time: Time = Time()


class Model(Struct, rename={"provider": "providerID"}):
    provider: str = ""
    id: str = ""


class Attachment(Struct):
    name: str = ""


class Stored(Struct):
    type: str
    id: str = ""
    text: str = ""
    files: list[Attachment] = []
    skills: list[Attachment] = []
    name: str = ""  # of a skill
    finish: str | None = None
    agent: str = ""
    model: Model | None = None
    content: list[Content] = []
    time: Time = Time()
    tokens: Tokens | None = None
    cost: float | None = None
    error: Problem | None = None
    metadata: Metadata | None = None


class _Export(Struct):
    messages: list[Stored]


_SUBAGENT_PREAMBLE = "You are a subagent spawned by another session.\n"
_DECODER = msgspec.json.Decoder(_Export)


def read_messages(raw: bytes, directory: str) -> list[Message]:
    """From an export object, `{info, messages}`."""
    return convert(decode(_DECODER, raw).messages, directory)


def convert(stored: list[Stored], directory: str) -> list[Message]:
    messages: list[Message] = []
    running: dict[str, Call] = {}  # commands in the background, by their shell's id
    started: set[str] = set()  # the sessions of subagents
    for one in stored:
        if one.type == "assistant":
            messages.append(_agent(one, directory, running))
            started.update(call.session for call in messages[-1].calls)
        elif one.type == "user":
            loaded = [relative(file.name, directory) for file in one.files if file.name]
            messages.append(Message("user", [Text(one.text.removeprefix(_SUBAGENT_PREAMBLE))], loaded=loaded))
            messages += [_skill_given(skill.name) for skill in one.skills]
        elif one.type == "skill":
            messages.append(_skill_given(one.name))
        elif one.type == "idle" and one.error and messages:
            messages[-1].error = messages[-1].error or _describe(one.error)
        elif one.type in ("synthetic", "system", "compaction"):
            notice = one.metadata or Metadata()
            if call := running.pop(str(notice.shell), None):
                _set_ending(call, notice)
                call.output, call.ended_at = one.text, len(messages)
            if notice.child and str(notice.child) not in started:
                started.add(str(notice.child))
                messages += _subtask(notice, one.text)
            messages.append(Message("system", [Text(one.text)], usage=usage(one.tokens, one.cost)))
    clear_recovered_errors(messages)
    return messages


def _skill_given(name: str) -> Message:
    return Message("agent", [Call("skill", skill=name, by_user=True)])


def _subtask(notice: Metadata, report: str) -> list[Message]:
    """A command's subtask as 1.x stores it. Here, all that shows of it is the notice of its end."""
    call = Call("task", subagent=str(notice.agent or ""), session=str(notice.child), output=report, by_user=True)
    return [Message("user"), Message("agent", [call])]


def _set_ending(command: Call, metadata: Metadata) -> None:
    command.exit, command.timed_out = whole_number(metadata.exit), metadata.timeout is True
    if metadata.signal and command.exit is None and not command.timed_out:
        command.exit = KILLED + signal.Signals.__members__.get(str(metadata.signal), 0)


def _describe(problem: Problem | None) -> str:
    return f"{problem.type}: {problem.message}" if problem else ""


def _agent(stored: Stored, directory: str, running: dict[str, Call]) -> Message:
    parts: list[Text | Call] = []
    for part in stored.content:
        if part.type == "tool":
            parts += _calls(part, directory, running)
        elif part.type == "text" and part.text.strip():
            parts.append(Text(part.text))
    return Message(
        "agent",
        parts,
        id=stored.id,
        agent=stored.agent,
        model=f"{stored.model.provider}/{stored.model.id}" if stored.model else "",
        usage=usage(stored.tokens, stored.cost),
        ms=stored.time.ms,
        error=_describe(stored.error) or BAD_FINISHES.get(stored.finish or "", ""),
    )


def _calls(part: Content, directory: str, running: dict[str, Call]) -> list[Call]:
    """The call, and after an `execute` the calls that its code made."""
    state = part.state or State()
    metadata = state.metadata or Metadata()
    call = new_call(part.name, state.input, directory)
    call.id, call.ms, call.status = part.id, part.time.ms, _status(state)
    call.output = state.error.message if state.error else "\n".join(piece.text for piece in state.content)
    if call.tool == "read":
        call.loaded = [relative(path, directory) for path in strings(metadata.loaded)]
        if call.output.startswith("Read directory"):
            call.tool = "list"
    elif call.tool == "bash":
        _set_ending(call, metadata)
        if metadata.shell and call.exit is None:
            running[str(metadata.shell)] = call
    elif call.tool == "task":
        call.session = str(metadata.session or "")
    elif call.tool == "skill":
        # This version asks for a skill by its folder. Once it is loaded, we know the name in its front matter.
        call.skill = str(metadata.name or call.skill)
    elif call.tool == "question":
        add_answers(call, metadata.answers)
    elif call.tool == "execute":
        if metadata.error is True and call.status == "ok":
            call.status = "error"
        return [call, *_nested(call, metadata.nested, directory)]
    return [call]


def _nested(outer: Call, made: object, directory: str) -> list[Call]:
    calls = []
    for number, one in enumerate(made if isinstance(made, list) else [], 1):
        if isinstance(one, dict):
            call = new_call(str(one.get("tool", "")), one.get("input"), directory)
            call.id = f"{outer.id}/{number}"
            if one.get("status") != "completed":
                call.status = "error" if one.get("status") == "error" else "aborted"
            calls.append(call)
    return calls


def _status(state: State) -> CallStatus:
    if state.status != "error":
        return "ok" if state.status == "completed" else "aborted"
    problem = state.error or Problem()
    if problem.type == "permission.rejected":
        return "denied" if problem.message.startswith("Permission denied") else "rejected"
    status = error_status(problem.message)
    return "aborted" if status == "error" and problem.type == "aborted" else status
