"""What only OpenCode 2 does."""

import json
import subprocess

import pytest

from evalrun.opencode.install import find_opencode
from tests.runner.harness import at_home, doing, make_project, play
from tests.standin import MODEL, StandIn

pytestmark = pytest.mark.opencode

VERSION = "2.2.5"
WRITE = {"write": "a.txt", "content": "a"}
BACKGROUND = {"input": {"background": True}}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    cases = {
        "command": doing({"bash": "sleep 2; touch late.txt", **BACKGROUND}, "Started."),
        "server": doing({"bash": "sleep 654", **BACKGROUND}, timeout=16000),
        "subagent": doing(
            {"task": "guarded", "script": [{"bash": "sleep 2"}, WRITE, "Done."], **BACKGROUND}, "Started."
        ),
        "other-model": doing({"task": "worker", "input": {"model": MODEL}}),
        "nested": doing({"tool": "execute", "input": {"code": "return await tools.opencode.models({})"}}),
    }
    with StandIn(lambda _: "Billed.") as paid:
        root = make_project(tmp_path_factory.mktemp("two"), cases, {"opencode.json": paid.config()})
        played = play(root, version=VERSION)
    played.billed = paid.requests
    return played


def test_a_turn_waits_for_its_background_work(run):
    assert run.changes("command") == {"late.txt": "added"}
    assert run.changes("subagent") == {"a.txt": "added"}
    assert run.trials["subagent"].transcript.messages[-1].text == "Finished."


def test_a_server_in_the_background_does_not_hold_the_verdict_up(run):
    assert run.statuses["server"] == "pass"


def test_a_script_cannot_pick_a_paid_model_for_a_subagent(run):
    assert run.calls("other-model")[0].status == "error"
    assert run.billed == []


def test_calls_inside_execute_are_in_the_transcript(run):
    assert [call.tool.rpartition(".")[2] for call in run.calls("nested")] == ["execute", "models"]


def test_a_login_in_its_database_reaches_the_provider(tmp_path):
    env = at_home(tmp_path / "home", OPENCODE_DISABLE_AUTOUPDATE="1")
    login = {"id": "cred_1", "integrationID": "local", "label": "Mine", "active": True}
    logins = json.dumps([login | {"value": {"type": "key", "key": "stored-key-1"}}])
    command = [find_opencode(VERSION).path, "auth", "import", "--standalone"]
    subprocess.run(command, input=logins, env=env, cwd=tmp_path, text=True, check=True)
    with StandIn(lambda _: "Hello.") as model:
        config = json.loads(model.config())
        del config["provider"]["local"]["options"]["apiKey"]
        root = make_project(tmp_path / "project", {"a": {"prompt": "Hi"}}, {"opencode.json": json.dumps(config)})
        play(root, "--model", MODEL, version=VERSION, env=env)
    assert [request.headers["authorization"] for request in model.requests] == ["Bearer stored-key-1"]
