"""Reads what `opencode export` writes, and bare arrays of messages, for every version."""

import re
from collections.abc import Iterable, Iterator

import msgspec
from msgspec import Struct

from evalrun.errors import InputError
from evalrun.opencode.stored import decode
from evalrun.opencode.unfinished import why_unfinished
from evalrun.opencode.v1 import reader as v1
from evalrun.opencode.v2 import reader as v2
from evalrun.transcript.model import Message, Transcript

MAX_DEPTH = 20  # of subagents that start subagents

# A line such as `[plugin] ready` or `{"level":"info"}` may come first, so an opening bracket is not enough.
_START = re.compile(rb'\{\s*"|\[\s*\{\s*"')
_SANITISED = re.compile(r"\[redacted:[\w-]+:[^\]]*\]")
_BY_USER = re.compile(r"MessageAbortedError|aborted|permission\.")
_AGAIN = "Export it again into a file, as a pipe can cut it short: opencode export SESSION > session.json"


class _Location(Struct, frozen=True):
    directory: str = ""


class _Session(Struct, frozen=True, rename={"parent": "parentID"}):
    parent: str | None = None
    id: str = ""
    directory: str = ""
    location: _Location = _Location()


class _V1(Struct):
    messages: list[v1.Stored]
    info: _Session = _Session()


class _V2(Struct):
    messages: list[v2.Stored]
    info: _Session = _Session()


_V1_DECODER = msgspec.json.Decoder(_V1 | list[v1.Stored])
_V2_DECODER = msgspec.json.Decoder(_V2 | list[v2.Stored])


def read_export(raw: bytes, name: str) -> Transcript:
    """`name` is what error messages call the file."""
    if raw.startswith((b"\xff\xfe", b"\xfe\xff")):  # what `>` writes in Windows PowerShell
        raw = raw.decode("utf-16", "replace").encode()
    transcript = _find(raw, name)
    if not transcript.messages:
        raise InputError(f"{name}: it holds no message of a user or an agent. Is it the export of a session?")
    if _is_sanitised(transcript.messages):
        raise InputError(
            f"{name}: the export is sanitised, so its words and commands are gone and it cannot be judged. "
            "Export it again without --sanitize."
        )
    transcript.error = _fault(transcript.messages)
    return transcript


def link_children(transcripts: Iterable[Transcript]) -> set[str]:
    """Put each subagent's session under the call that started it. Returns the ids of the sessions so placed."""
    given = list(transcripts)
    by_id = {transcript.session: transcript for transcript in given if transcript.session}
    started = {id(transcript): started_sessions(transcript) for transcript in given}
    children = {child for found in started.values() for child in found if child in by_id}
    placed: set[str] = set()
    for transcript in given:
        if started[id(transcript)] and transcript.session not in children:
            placed |= _link(transcript, by_id, [transcript.session])
    return placed


def started_sessions(transcript: Transcript) -> list[str]:
    return list(dict.fromkeys(call.session for step in transcript.messages for call in step.calls if call.session))


def _link(parent: Transcript, by_id: dict[str, Transcript], above: list[str]) -> set[str]:
    placed = set()
    calls = [call for message in parent.messages for call in message.calls if call.session in by_id]
    for session in dict.fromkeys(call.session for call in calls):
        if session in above or len(above) > MAX_DEPTH:
            continue
        placed |= {session} | _link(by_id[session], by_id, [*above, session])
        # A session that was resumed holds one turn for each call.
        own = [call for call in calls if call.session == session]
        for call, turn in zip(own, _turns(by_id[session].messages, len(own)), strict=False):
            call.messages = turn
    return placed


def _turns(messages: list[Message], most: int) -> list[list[Message]]:
    starts = [0, *[index for index, message in enumerate(messages) if index and message.role == "user"]][:most]
    return [messages[start:end] for start, end in zip(starts, [*starts[1:], len(messages)], strict=True)]


def _find(raw: bytes, name: str) -> Transcript:
    problem = "it holds no JSON" if raw.strip() else "it is empty"
    for text in _candidates(raw):
        try:
            return _read(text)
        except msgspec.ValidationError as error:
            problem = str(error)
        except msgspec.DecodeError as error:
            if "truncated" in str(error):
                raise InputError(f"{name}: the export is cut off before its end. {_AGAIN}") from None
            problem = str(error)
        except (RecursionError, UnicodeDecodeError) as error:
            problem = "it is nested too deeply" if isinstance(error, RecursionError) else "it is not UTF-8"
    raise InputError(f"{name}: not an OpenCode export ({problem}). Make one with: opencode export SESSION > FILE")


def _candidates(raw: bytes) -> Iterator[bytes]:
    """The rest of the file from each place where the JSON may begin."""
    position = 0
    for _ in range(50):
        if not (start := _START.search(raw, position)):
            return
        yield raw[start.start() :]
        position = raw.find(b"\n", start.start()) + 1
        if not position or raw[start.start() : position].strip() in (b"{", b"["):
            return  # that was the export, laid out over many lines, and only its pieces follow


def _read(text: bytes) -> Transcript:
    try:
        first = decode(_V1_DECODER, text)
    except msgspec.ValidationError as error:
        if "`info`" not in str(error):
            raise
        second = decode(_V2_DECODER, text)
        newer = _V2(second) if isinstance(second, list) else second
        directory = newer.info.location.directory
        messages = v2.convert(newer.messages, directory)
        return Transcript(messages, session=newer.info.id, directory=directory, parent=newer.info.parent or "")
    older = _V1(first) if isinstance(first, list) else first
    directory = older.info.directory or next((one.info.path.cwd for one in older.messages if one.info.path.cwd), "")
    session = older.info.id or next((one.info.session for one in older.messages), "")
    messages = v1.convert(older.messages, directory)
    return Transcript(messages, session=session, directory=directory, parent=older.info.parent or "")


def _fault(messages: list[Message]) -> str:
    """Why the session can have no verdict. A turn that its user stopped is judged as far as it came."""
    if reason := why_unfinished(messages):
        return f"The agent {reason}"
    error = messages[-1].error
    return f"The agent was cut short: {error}" if error and not _BY_USER.match(error) else ""


def _is_sanitised(messages: list[Message]) -> bool:
    first = next((message for message in messages if message.text), None)
    if first and _SANITISED.fullmatch(first.text.partition("\n")[0]):
        return True
    call = next((call for message in messages for call in message.calls if call.input), None)
    return call is not None and call.input.keys() == {"redacted"}
