"""Mock MCP tools: their answers, and a run that uses them."""

import subprocess
import sys

import msgspec
import pytest

from evalrun.cases.mocks import MockTool
from evalrun.mocks.answers import answer, input_schema
from tests.runner.harness import VERSIONS, doing, make_project, play

TICKETS = {
    "description": "Reads a ticket",
    "parameters": {"id": "number"},
    "required": ["id"],
    "answers": [
        {"when": {"id": 1, "fields": {"full": True}}, "result": {"title": "Café"}},
        {"when": {"id": 1}, "result": "Short"},
        {"when": {"id": 2}, "error": "Archived"},
    ],
}


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"id": 1, "fields": {"full": True, "more": 1}}, ('{"title": "Café"}', False)),
        ({"id": 1, "fields": {"full": False}}, ("Short", False)),
        ({"id": "one"}, ("Invalid arguments: 'one' is not of type 'number'", True)),
        ({"id": 2}, ("Archived", True)),
        ({"id": 3}, ("Nothing was found for these arguments.", True)),
        ({}, ("Invalid arguments: 'id' is a required property", True)),
    ],
)
def test_the_first_answer_that_fits_applies(arguments, expected):
    assert answer(msgspec.convert(TICKETS, MockTool), arguments) == expected


def test_a_model_is_told_of_every_argument_that_the_mock_names():
    tool = msgspec.convert(TICKETS | {"parameters": {"tags": "array", "id": {"enum": [1, 2]}}}, MockTool)
    assert input_schema(tool)["properties"] == {
        "id": {"enum": [1, 2]},
        "fields": {"type": "object"},
        "tags": {"type": "array", "items": {"type": "string"}},
    }


def test_the_sdk_is_not_imported_without_a_mock():
    code = "import sys, evalrun.runner.run; sys.exit('mcp' in sys.modules or 'uvicorn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.fixture(scope="module", params=VERSIONS)
def run(request, tmp_path_factory):
    def get(id):
        return {"tool": "tracker_get", "input": {"id": id}}

    def must_get(id):
        return {"mustCall": [{"tools": ["tracker_get"], "withArgs": {"id": id}}]}

    post = {"tool": "my_chat_post", "input": {"text": "hi"}}
    cases = {
        "1-config": doing(get(1), get(2), behavior=must_get(1)),
        "2-down": doing(get(1), mocks={"tracker": {"get": TICKETS | {"answers": [], "error": "Down"}}}),
        "3-other-answer": doing(get(1), mocks={"tracker": {"get": TICKETS | {"answers": [], "result": "Up"}}}),
        "4-more": doing(post, get(1), mocks={"my.chat": {"post": {}}}),
        "5-wrong-call": doing(post, get(1), behavior=must_get(7)),
    }
    config = {"mocks": {"tracker": {"get": TICKETS}}}
    root = make_project(tmp_path_factory.mktemp("mocks"), cases, config=config)
    return play(root, "--jobs", 1, version=request.param)


def said(run, id):
    return [(call.tool, call.status, call.output.strip()) for call in run.calls(id)]


@pytest.mark.opencode
def test_a_mock_answers_under_its_servers_name(run):
    assert said(run, "1-config") == [("tracker_get", "ok", "Short"), ("tracker_get", "error", "Archived")]
    assert said(run, "4-more") == [("my_chat_post", "ok", "OK"), ("tracker_get", "ok", "Short")]


@pytest.mark.opencode
def test_a_cases_mock_replaces_the_configs_and_lasts_for_one_trial(run):
    assert said(run, "2-down") == [("tracker_get", "error", "Down")]
    assert said(run, "3-other-answer") == [("tracker_get", "ok", "Up")]
    assert [call.status for call in run.calls("5-wrong-call")] == ["invalid", "ok"]


@pytest.mark.opencode
def test_must_call_judges_a_mock_tools_arguments(run):
    assert (run.statuses["1-config"], run.statuses["5-wrong-call"]) == ("pass", "fail")
