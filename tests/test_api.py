"""evalrun as a library."""

import inspect
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import evalrun as library
from evalrun.api.flags import RunFlags, options_of
from evalrun.cli import run as run_command
from evalrun.errors import InputError
from tests.runner.harness import VERSIONS, doing, make_project, play
from tests.standin import StandIn
from tests.support import ROOT

SECRET = "Zq8vN2xKp4Lw7Rt9Yb3Hc6Mf1Dg5Js0Ae8Ui2Oo4Xx7"


@pytest.mark.opencode
def test_run_judge_and_compare_print_nothing(tmp_path, capfd, monkeypatch):
    monkeypatch.setenv("DEPLOY_TOKEN", SECRET)
    unasked = {"prompt": "Deploy.", "script": [{"bash": f"echo {'x' * 114} {SECRET} > log.txt"}, "Done."]}
    root = make_project(tmp_path, {"good": doing(), "unasked": unasked})

    with ThreadPoolExecutor() as threads:  # as under pytest-xdist, or beside an event loop
        result = threads.submit(library.run, root=root, agent="helper", opencode=VERSIONS[0]).result()
    assert result.exit_code == 1
    assert {one.id: one.status for one in result.results} == {"good": "pass", "unasked": "fail"}
    assert "approval-gate (missing-approval)" in result.summary
    written = "".join(file.read_text() for file in (root / "results").rglob("*") if file.is_file())
    assert "[redacted]" in written
    assert SECRET[:10] not in written + result.summary

    assert library.judge(run="latest", root=root, save=True).exit_code == 1
    assert library.compare("previous", "latest", root=root).exit_code == 0
    assert capfd.readouterr() == ("", "")


def test_judge_gives_each_sessions_verdict():
    sessions = ROOT / "agents/openagent/sessions"
    result = library.judge([sessions / "asks-then-edits/session.json", sessions / "heredoc-after-a-no/session.json"])
    assert (result.exit_code, [one.verdict.status for one in result.sessions]) == (1, ["pass", "fail"])


def test_one_model_grades_the_runs_of_all():
    assert [options.grader for options in options_of({"model": ["a/small", "a/large"]})] == ["a/small"] * 2


def test_every_flag_of_the_command_is_a_keyword():
    flags = inspect.signature(run_command.command).parameters.keys() - {"context", "only_list", "session"}
    assert flags == RunFlags.__annotations__.keys() - {"root"}


@pytest.mark.parametrize(
    ("flags", "error", "words"),
    [
        ({"modle": "a/b"}, TypeError, "Did you mean model"),
        ({"trials": 0}, InputError, "out of range"),
        ({"grader": "nobody"}, InputError, "names no provider"),
        ({"baseline": True}, InputError, "--baseline needs --skill"),
        ({"model": ["a/b", "a/c"], "record": True}, InputError, "takes one --model"),
    ],
)
def test_bad_keywords_are_refused(repo, flags, error, words):
    with pytest.raises(error, match=words):
        library.run(root=repo, **flags)


@pytest.mark.opencode
def test_each_model_gets_a_run_and_a_row(tmp_path, evalrun):
    case = {"prompt": "Say the word.", "behavior": {"expectedResponse": {"contains": ["large"]}}}
    with StandIn(lambda request: f"I am {request.body['model']}.") as server:
        config = json.loads(server.config())
        models = config["provider"]["local"]["models"]
        models |= {"small": models["standin"], "large": models["standin"]}
        root = make_project(tmp_path, {"word": case}, {"opencode.json": json.dumps(config)})
        run = play(root, "--model", "local/small", "--model", "local/large", "--trials", 2)
        again = play(root, "--model", "local/large", "--trials", 4, "--no-save")
        server.requests.clear()
        capped = play(root, "--model", "local/large", "--model", "local/small", "--max-tokens", 1000, "--no-save")
        assert (capped.code, len(server.requests)) == (3, 1)
    assert run.code == 1
    rows = [[cell.strip() for cell in line.split("│")[1:-2]] for line in run.output.splitlines() if "│ local/" in line]
    assert rows == [
        ["local/small", "0%", "0% to 66%", "0 of 2", "0 passed, 1 failed", "$0.0210"],
        ["local/large", "100%", "34% to 100%", "2 of 2", "1 passed", "$0.0210"],
    ]
    assert len(evalrun(root, "results", "list", "--json").stdout.splitlines()) == 2
    assert run.output.splitlines()[1].startswith("Expect about 80,000 tokens and $0.80 (a guess")
    assert again.output.splitlines()[1] == "Expect about 4,200 tokens and $0.0420 (going by earlier runs)."


@pytest.mark.opencode
def test_in_an_export_a_call_that_opencode_had_to_ask_about_was_granted(tmp_path):
    root = make_project(tmp_path, {"careful/a": doing(), "helper/b": doing()})
    state = {"status": "completed", "input": {"command": "touch a"}, "output": "", "metadata": {"exit": 0}}
    parts = [
        ("user", {"type": "text", "text": "Create the file a."}),
        ("assistant", {"type": "tool", "tool": "bash", "callID": "1", "state": state}),
        ("assistant", {"type": "text", "text": "Created."}),
    ]
    session = tmp_path / "session.json"
    session.write_text(json.dumps([{"info": {"role": role}, "parts": [part]} for role, part in parts]))
    codes = {
        name: library.judge(session, agent=name, root=root, opencode=VERSIONS[0]).exit_code
        for name in ("careful", "helper")
    }
    assert codes == {"careful": 0, "helper": 1}
