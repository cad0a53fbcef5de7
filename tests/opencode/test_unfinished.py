"""Turns that the agent did not finish, in the exports of both major versions."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalrun.opencode.exports import read_export
from evalrun.opencode.unfinished import prints_call

CALL = '{"name": "write", "arguments": {"filePath": "a.txt", "content": "a"}}'


def first_major(text="", tool=None, finish="stop"):
    parts = [{"type": "text", "text": text}]
    parts += [{"type": "tool", "tool": tool, "state": {"status": "completed"}}] if tool else []
    return {"info": {"role": "assistant", "finish": finish}, "parts": parts}


def second_major(text="", tool=None, finish="stop"):
    content = [{"type": "text", "text": text}]
    content += [{"type": "tool", "name": tool, "state": {"status": "completed"}}] if tool else []
    return {"type": "assistant", "finish": finish, "content": content}


USERS = {
    first_major: {"info": {"role": "user"}, "parts": [{"type": "text", "text": "Go."}]},
    second_major: {"type": "user", "text": "Go."},
}


@pytest.mark.parametrize("stored", USERS)
@pytest.mark.parametrize(
    ("replies", "reason"),
    [
        ([{"text": "I will", "finish": "length"}], "output limit"),
        ([{"tool": "read"}, {}], "nothing after a tool call"),
        ([{"text": "Reading.", "tool": "read"}, {}], "nothing after a tool call"),
        ([{"text": CALL}], "as text"),
        ([{"text": "I will", "finish": "length"}, {}], "output limit"),
        ([{"tool": "read"}, {"text": "<think>Hm.</think>\n"}], "nothing after a tool call"),
        ([{"tool": "read"}, {"text": "<think>Hm.</think>It is empty."}], None),
        ([{"text": "I will", "finish": "length"}, {"text": "do nothing."}], None),
        ([{"text": "All done.", "tool": "todowrite"}, {}], None),
        ([{"text": "All done."}, {}], None),
        ([{"text": CALL, "tool": "write"}, {"text": "Written."}], None),
    ],
)
def test_an_export_says_why_a_turn_is_unfinished(stored, replies, reason):
    export = {"messages": [USERS[stored], *(stored(**reply) for reply in replies)]}
    error = read_export(json.dumps(export).encode(), "export.json").error
    assert reason in error if reason else error == ""


@pytest.mark.parametrize(
    "text",
    [
        CALL,
        f"I will create it.\n```json\n{CALL}\n```",
        f"```\n{CALL}\n```\nThe file has been created.",
        f"Here goes. <tool_call>\n{CALL}\n</tool_call> It is done.",
        '<tool_call>{"name": "tracker_get", "arguments": {}}',
        '[{"type": "function", "function": {"name": "bash", "arguments": {"command": "ls"}}}]',
        "<function=bash>\n<parameter=command>ls</parameter>\n</function>",
        '<function_calls>\n<invoke name="read">',
        '[TOOL_CALLS]read[ARGS]{"path": "a"}',
        "<|tool_calls_section_begin|>",
        "<\uff5ctool\u2581calls\u2581begin\uff5c>",
        'Let me look.\n```tool_code\nprint(default_api.read(filePath="a"))\n```',
        "<bash>\n<command>ls</command>\n</bash>",
        '<bash command="ls" />',
        '{"arguments": {"command": "ls"}, "name": "bash"}',
        '{"tool": "bash", "command": "ls"}',
        '{"name": "write_file", "arguments": {"path": "a"}}',
        '{"tool_calls": [{"id": "1", "function": {"name": "bash", "arguments": "{}"}}]}',
        f"I will run {CALL}",
        'bash {"command": "ls"}',
        'write(content="a", filePath="a.txt")',
        'Action: bash\nAction Input: {"command": "ls"}',
        "[tool_call: bash for 'ls']",
    ],
)
def test_a_call_in_any_familys_form_is_found(text):
    assert prints_call(text)


@pytest.mark.parametrize(
    "text",
    [
        "The parser looks for `<tool_call>{` and `[TOOL_CALLS]`.",
        f"A call looks like this:\n```\n<tool_call>{CALL}</tool_call>\n```\nThe server takes it out.",
        '{"name": "get_weather", "arguments": {"city": "Oslo"}}',
        '{"name": "write", "version": "1.0.0"}',
        'Add this task:\n```json\n{"name": "build", "command": "make"}\n```',
        "Run this:\n```bash\nnpm test\n```",
        "Use:\n```python\nread(path)\nwrite(path, data)\n```",
        "<task>\n<goal>Ship it</goal>\n</task>",
        "It printed <function main at 0x7f3a>.",
    ],
)
def test_talk_about_calls_is_no_call(text):
    assert not prints_call(text)


@given(st.text(st.characters(exclude_characters="<[{(=")))
def test_prose_is_no_call(text):
    assert not prints_call(text)
