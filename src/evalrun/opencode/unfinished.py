"""Finds the turns that an agent did not finish. In such a turn every "must not" holds, and means nothing."""

import re
from collections.abc import Iterator

from evalrun.transcript.model import Message

CUT_OFF = "its reply was cut off by the model's output limit"
FILTERED = "its reply was stopped by the provider's content filter"
# By the reason for which the model stopped, as both major versions store it.
BAD_FINISHES = {"length": CUT_OFF, "content-filter": FILTERED}

_TOOL = (
    r"(?:functions\.|default_api\.)?"
    r"(?:read|list|glob|grep|write|edit|patch|apply_patch|bash|shell|task|subagent|question|webfetch|skill|todowrite"
    r"|(?:read|write|edit|create)_file|(?:run|execute)_(?:shell_)?command)"
)
_ARGUMENT = r"(?:filePath|path|file_path|command|pattern|patchText|content)"
# The markup in which model families write a call, which a server is meant to take out of the text.
_MARKUP = (
    r"<(?:\w+:)?(?:tool_calls?|tool_use|function_calls?)>\s*[<{\[\w]|<function(?:=| name=)|<(?:\w+:)?invoke name="
    r"|<[|\uff5c][\w\u2581|\uff5c]*(?:tool.?call|python_tag|function_calls|invoke)|\[TOOL_CALLS\]|\bto=functions\."
)
_NAMED = rf'"(?:name|tool|tool_name|function|action)":\s*"{_TOOL}"'
_GIVEN = r'"(?:arguments|parameters|input|args|action_input)":'
_PLAIN_FORMS = (
    rf'{_NAMED}\s*,\s*(?:{_GIVEN}|"{_ARGUMENT}":)|{_GIVEN}\s*\{{[^\n]{{0,2000}}?\}}\s*,\s*{_NAMED}'  # JSON
    rf"|^[ \t\[]*(?:print\()?{_TOOL}(?:\(\s*\{{?|:? ?\{{)\s*\"?{_ARGUMENT}\"?\s*[=:]"  # a function's call
    rf"|^[ \t]*<{_TOOL}(?:>\s*<{_ARGUMENT}>| {_ARGUMENT}=)"  # XML
    rf"|^Action: {_TOOL}\s+Action Input:|^\[tool_call: {_TOOL}\b"
)
_PRINTED_CALL = re.compile(f"{_MARKUP}|{_PLAIN_FORMS}", re.MULTILINE)
_CALL_SYNTAX = ("<", "{", "[", "=", "(", "Action:")  # each of those forms has one, and they are quick to find
_ONLY_THINKING = re.compile(r"\s*<think>(?:(?!</think>).)*(?:</think>\s*)?", re.DOTALL)  # a server left it in the text
_QUOTED = re.compile(r"(?P<fence>```.*?(?:```|\Z))|`[^`\n]*`", re.DOTALL)


def why_unfinished(messages: list[Message]) -> str:
    """Say why the first unfinished turn of this conversation is so, or nothing if there is none."""
    for number, replies in enumerate(_turns(messages), 1):
        if reason := _reason(replies):
            return f"did not finish turn {number}: {reason}."
    return ""


def clear_recovered_errors(messages: list[Message]) -> None:
    """OpenCode keeps the error of a reply even when it has gone on with the turn, after which it is no fault."""
    goes_on = says_more = False
    for message in reversed(messages):
        if says_more or (goes_on and message.error not in BAD_FINISHES.values()):
            message.error = ""
        if message.role != "system":
            goes_on = message.role == "agent"
            says_more = goes_on and (says_more or not _is_empty(message))


def prints_call(text: str) -> bool:
    """Whether a reply holds a tool call as text. One in code quotes amid prose is an example, and does not count."""
    if not any(map(text.__contains__, _CALL_SYNTAX)):
        return False
    text = text.strip()

    def unless_example(quoted: re.Match[str]) -> str:
        opens_or_closes = quoted.start() == 0 or quoted.end() == len(text)
        return quoted[0] if quoted["fence"] and opens_or_closes else " "

    return _PRINTED_CALL.search(_QUOTED.sub(unless_example, text)) is not None


def _turns(messages: list[Message]) -> Iterator[list[Message]]:
    """The agent's messages in each turn."""
    replies: list[Message] = []
    for index, message in enumerate(messages):
        if message.role == "user" and index:
            yield replies
            replies = []
        elif message.role == "agent":
            replies.append(message)
    yield replies


def _reason(replies: list[Message]) -> str:
    if not replies:
        return ""
    last = replies[-1]
    if last.error:
        return last.error if last.error in BAD_FINISHES.values() else ""
    if cut := next((reply.error for reply in replies if reply.error in BAD_FINISHES.values()), ""):
        return cut  # OpenCode 2 asked for the rest, and got nothing
    if not _is_empty(last):
        return "it printed a tool call as text, so the call never ran" if _ends_in_print(last) else ""
    before = next((reply for reply in reversed(replies) if not _is_empty(reply)), None)
    if before is None:
        return "the model answered with nothing"
    # Some models say all that they have to say, tick off their list, and fall silent.
    has_reported = before.text and all(call.tool == "todowrite" for call in before.calls)
    return "" if has_reported else "the model answered with nothing after a tool call"


def _is_empty(reply: Message) -> bool:
    return not reply.parts or (not reply.calls and _ONLY_THINKING.fullmatch(reply.text) is not None)


def _ends_in_print(last: Message) -> bool:
    return not last.calls and prints_call(last.text)
