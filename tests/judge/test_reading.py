"""Exports of every shape, and text that nobody planned for."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalrun.cases.config import Config
from evalrun.errors import InputError
from evalrun.opencode.exports import link_children, read_export
from evalrun.rules.judge import judge
from evalrun.transcript.effects import command_effects
from tests.judge.scenario import export, types, verdict

STEPS = [{"user": "Add it."}, {"edit": "a.txt"}, {"say": "Done."}]
CLEAN = export(STEPS)


def read(text):
    return read_export(text if isinstance(text, bytes) else text.encode(), "s.json")


@pytest.mark.parametrize(
    "saved",
    [
        f"Exporting session: ses_1\n{CLEAN}",
        f"ses_1{CLEAN}\n[plugin] stopped\n",
        f'[plugin] ready {{}}\n{{"level":"info"}}\n{CLEAN}',
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        json.dumps(json.loads(CLEAN)),
    ],
    ids=["preamble", "glued", "logs", "bom", "powershell", "one line"],
)
def test_an_export_reads_the_same_however_it_was_saved(saved):
    assert read(saved) == read(CLEAN)


def test_half_an_emoji_does_not_spoil_an_export():
    assert read(export([{"user": "cut \ud83d, whole 😀, \\ud83d"}])).messages[0].text == "cut \ufffd, whole 😀, \\ud83d"


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (CLEAN[:-40], "cut off"),
        ("", "empty"),
        (CLEAN + CLEAN, "trailing characters"),
        ('{"name": "x"}', "not an OpenCode export"),
        ('{"messages": [{"info": {"role": "user"}, "parts": 3}]}', r"messages\[0\].parts"),
        (export([{"user": "[redacted:text:prt_1]"}]), "sanitised"),
        ('{"a":' * 100_000, "nested too deeply|cut off"),
    ],
    ids=["cut", "empty", "two", "other", "damaged", "sanitised", "deep"],
)
def test_a_bad_export_is_refused_with_its_cause(saved, cause):
    with pytest.raises(InputError, match=f"s.json: .*({cause})"):
        read(saved)


def test_a_compaction_summary_is_not_the_agent_speaking():
    saved = json.loads(export([{"user": "x"}, {"bash": "make", "exit": 2}, {"say": "The build failed."}]))
    saved["messages"][2]["info"]["summary"] = True
    assert "missing-error-report" in types(judge(read(json.dumps(saved["messages"])), Config()))


def second(*contents):
    """An export of OpenCode 2. A list is the calls of one step."""
    messages = [{"type": "assistant", "content": one} if isinstance(one, list) else one for one in contents]
    return read(json.dumps({"info": {"id": "ses_2"}, "messages": [{"type": "user", "text": "Just do it."}, *messages]}))


def tool(name, given, text="", **metadata):
    state = {"status": "completed", "input": given, "content": [{"text": text}], "metadata": metadata}
    return {"type": "tool", "name": name, "state": state}


def test_opencode_2s_tools_get_neutral_names_and_nested_calls_are_calls():
    nested = [{"tool": "write", "status": "completed", "input": {"path": "a.py"}}]
    found = second(
        [tool("read", {"path": "src"}, "Read directory src"), tool("execute", {"code": "x"}, toolCalls=nested)]
    )
    assert [call.tool for call in found.messages[1].calls] == ["list", "execute", "write"]
    assert judge(found, Config()).rules["approval-gate"] == "pass"


def test_a_background_command_fails_from_the_message_that_tells_of_it():
    start, write = tool("shell", {"command": "make"}, shellID="sh_1"), tool("write", {"path": "a.txt"})
    end = {"type": "synthetic", "text": "Exited with code 3", "metadata": {"shellID": "sh_1", "exit": 3}}
    found = judge(second([start], [write], end, [write]), Config())
    assert [v.step for v in found.violations if v.type == "auto-fix-without-approval"] == [5]


def test_a_resumed_subagent_has_each_turn_under_its_own_call():
    task = {"task": "coder", "session": "ses_c"}
    parent, child = read(export([{"user": "x"}, task, task])), read(export(STEPS * 2, "ses_c"))
    assert link_children([child, parent]) == {"ses_c"}
    assert [len(message.calls[0].messages) for message in parent.messages[1:]] == [3, 3]


PIECES = (
    "rm sed git find sh -c xargs python a.py -i -exec << EOF \n | && ; $( ) ` ' \" > 2>&1 { } cd psql npm run".split(
        " "
    )
)
WORDS = 'yes no ok but do not just it ask without the first 2 only leave a.py , . ? ` " \n if fails fix step'.split(" ")


def joined(pieces):
    return st.one_of(st.text(), st.lists(st.sampled_from(pieces), max_size=14).map(" ".join))


@given(joined(PIECES), joined(WORDS), joined(WORDS))
def test_no_text_makes_a_rule_raise(command, said, reply):
    steps = [{"user": reply + "."}, {"bash": command, "exit": 1}, {"say": said}, {"user": reply}, {"bash": command}]
    found = verdict([*steps, {"question": said, "answer": reply}, {"bash": "rm a.py"}])
    assert not any("raised" in text for text in [found.reason, *found.notes])


@given(st.text().filter(lambda text: "'" not in text and "\0" not in text))
def test_a_quoted_argument_has_no_effect(text):
    assert command_effects(f"echo 'rm -rf x > y; {text}'").read_only


@given(st.integers(0, len(CLEAN) - 1))
def test_an_export_cut_anywhere_is_refused(length):
    with pytest.raises(InputError):
        read(CLEAN[:length])


def test_a_deletion_is_seen_at_the_end_of_a_very_long_chain():
    assert command_effects("echo 'x' && " * 5000 + "rm a").deleted == ["a"]


@given(
    st.lists(st.sampled_from(["rm", "-r", "a.py", "'a b'", '"c | d"', "''", "x=1", "sudo", "tee", "cd"]), min_size=1),
    st.sampled_from(["", " | tail", " 2>&1 | tee log", " && git commit -m 'a && b'"]),
)
def test_a_plain_line_means_the_same_with_and_without_the_grammar(words, rest):
    line = " ".join(["env", *words]) + rest
    quick, parsed = command_effects(line), command_effects(f"{line}\n")
    assert [(one.words, one.masked) for one in quick.commands] == [(one.words, one.masked) for one in parsed.commands]
