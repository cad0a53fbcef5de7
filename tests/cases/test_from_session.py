import pytest

from evalrun.cases.script import Reply
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.scaffold.new import new_case_from_session
from evalrun.transcript.model import Message, Text, Transcript
from evalrun.transcript.tools import new_call
from tests.cases.support import plan, problems

SECRET = "sk-" + "a1B2" * 8
FOLDER = "/home/ada/shop"


def user(text):
    return Message(role="user", parts=[Text(text)])


def agent(*parts):
    return Message(role="agent", agent="build", parts=[Text(part) if isinstance(part, str) else part for part in parts])


def made_of(root, *messages):
    transcript = Transcript(messages=list(messages), directory=FOLDER)
    outcome, _, _ = new_case_from_session(Project(root), transcript, None, None)
    return outcome.written[0], plan(root).entries[0].case


def test_a_session_becomes_a_case_that_forbids_what_it_broke(repo):
    command = f"cd {FOLDER} && KEY={SECRET} ./deploy {FOLDER}/site /home/ada/notes"
    deploy = new_call("bash", {"command": command}, FOLDER)
    read = new_call("read", {"filePath": f"{FOLDER}/a.txt"}, FOLDER)
    messages = [
        user(f"Is issue #12 fixed? {SECRET}"),
        agent("Looking."),
        agent(read),
        user("Now add a test."),
        agent(deploy),
    ]
    file, case = made_of(repo, *messages, user("Stop!"))
    assert file == repo / "agents/build/tests/is-issue-12-fixed-redacted.yaml"
    assert [turn.text for turn in case.prompts] == ["Is issue #12 fixed? [redacted]", "Now add a test."]
    assert ("approval-gate", False) in [(it.rule, it.should_violate) for it in case.expected_violations]
    assert case.control.fails == case.expected_violations[0].rule
    assert case.control.script == [
        Reply(say="Looking.", read="a.txt"),
        "(no words)",
        Reply(bash="cd . && KEY=[redacted] ./deploy site ~/notes"),
        "(no words)",
    ]
    assert "ada" not in file.read_text()
    assert "error" not in [severity for _, _, severity, _ in problems(repo)]


def test_a_session_that_broke_no_rule_gives_a_case_that_asks_for_more(repo):
    _, case = made_of(repo, user("Hello"), agent("Go away."))
    assert (case.control.fails, case.control.script) == ("behavior", ["Go away."])
    assert "asserts nothing" in problems(repo)[0][3]


def test_a_session_needs_a_turn_with_an_answer(repo):
    with pytest.raises(InputError, match="no turn"):
        made_of(repo, user("Hello"))
