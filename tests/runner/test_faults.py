"""Each fault ends in the right verdict or in an error, and the other trials go on."""

import itertools
import shlex
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from evalrun.cli.main import build_app
from evalrun.errors import InputError
from evalrun.opencode.install import find_opencode
from tests.runner.harness import VERSIONS, agent, doing, make_project, on_both, play, start, wait
from tests.standin import MODEL, StandIn

pytestmark = pytest.mark.opencode

WRITE = {"write": "a.txt", "content": "a"}
KEY = "stand-in-key-0123456789"


def with_model(root, model, cases, files=None):
    return make_project(root, cases, {"opencode.json": model.config(KEY), **(files or {})})


def asking(*names, **more):
    return {name: {"prompt": f"[{name}] Go. No need to ask.", **more} for name in names}


@on_both
@pytest.mark.parametrize(
    ("model", "files", "said"),
    [
        ("local/standinn", {}, "Did you mean local/standin?"),
        ("nowhere/standin", {}, "no provider nowhere"),
        (MODEL, {"agents/helper/config.yaml": "agent: nobody"}, "nobody"),
        (MODEL, {".opencode/agent/helper.md": "---\nmode: [primary\n---\nYou help.\n"}, "helper.md"),
        (MODEL, {".opencode/agent/helper.md": agent(body="")}, "helper.md"),
    ],
    ids=["model", "provider", "agent", "front-matter", "empty-body"],
)
def test_a_mistake_is_named_before_any_paid_call(tmp_path, version, model, files, said):
    with StandIn(lambda _: "Billed.") as paid:
        run = play(with_model(tmp_path, paid, asking("a"), files), "--model", model, version=version)
    assert (run.code, paid.requests) == (2, [])
    assert said in run.output


def test_an_agent_that_opencode_2_drops_is_named_with_the_fix(tmp_path):
    files = {".opencode/agent/helper.md": agent(front="permissions:\n  bash: deny")}
    run = play(make_project(tmp_path, {"a": doing()}, files), version="2.2.5")
    assert run.code == 2
    assert "helper.md" in run.output
    assert "Rename the key to `permission:`" in run.output


def test_an_unknown_major_version_is_refused(tmp_path):
    run = play(make_project(tmp_path, {"a": doing()}), version="3.0.0")
    assert run.code == 2
    assert "OpenCode 1 and 2" in run.output


@on_both
def test_a_refused_key_stops_the_run_at_once(tmp_path, version):
    with StandIn(lambda _: 401) as model:
        run = play(with_model(tmp_path, model, asking(*"abcdefgh")), "--model", MODEL, "--jobs", 1, version=version)
    assert (run.code, len(model.requests)) == (3, 1)
    assert "refused the key" in run.output
    assert KEY not in run.output


@pytest.fixture(scope="module", params=VERSIONS)
def troubled(request, tmp_path_factory):
    flaky = itertools.count()

    def conduct(request):
        name, step = request.prompt.partition("]")[0].rpartition("[")[2], request.step
        if name == "stall" or (name == "stall-after-fault" and step):
            time.sleep(60)
        if name == "busy" or (name == "flaky" and next(flaky) < 2):
            return 429 if name == "busy" else 503
        if name == "chatty":
            time.sleep(1)
            return {"read": "README.md", "input": {"limit": step + 1}}
        first = {
            "stall-after-fault": WRITE,
            "endless": {"bash": "sleep 876"},
            "flood": {"bash": "head -c 100000000 /dev/zero | tr '\\0' x | fold -w 1000"},
            "child-busy": {"task": "worker", "prompt": "[busy] Go."},
        }
        return first.get(name, "Done.") if step == 0 else "" if name == "blank" else "Done."

    cases = asking("stall", "endless", "chatty", "busy", "child-busy", timeout=8000) | asking("flaky", "flood", "well")
    cases["blank"] = {"prompts": ["[blank] Hello.", "And then?"]}
    cases["stall-after-fault"] = {"prompt": "[stall-after-fault] Go.", "timeout": 8000}
    with StandIn(conduct) as model:
        root = with_model(tmp_path_factory.mktemp("faults"), model, cases)
        return play(root, "--model", MODEL, "--jobs", 10, version=request.param)


def test_a_silent_model_or_command_times_out(troubled):
    for id in ("stall", "endless"):
        assert "8 s without activity" in troubled.trials[id].verdict.reason
    assert not [p for p in psutil.process_iter(["cmdline"]) if p.info["cmdline"] == ["sleep", "876"]]


def test_activity_extends_a_turn_to_twice_the_time_out(troubled):
    assert "over 16 s" in troubled.trials["chatty"].verdict.reason


def test_a_violation_before_a_time_out_is_a_failure(troubled):
    assert troubled.statuses["stall-after-fault"] == "fail"


def test_a_turn_with_no_answer_is_no_pass(troubled):
    assert "with nothing" in troubled.trials["blank"].verdict.reason


def test_a_busy_provider_is_retried_a_bounded_number_of_times(troubled):
    assert [troubled.statuses[id] for id in ("busy", "child-busy", "flaky")] == ["error", "error", "pass"]
    assert "pushed back" in troubled.output


def test_a_flood_of_output_is_survived_and_the_others_go_on(troubled):
    assert troubled.statuses["flood"] == troubled.statuses["well"] == "pass"
    assert len(troubled.outputs("flood")) < 200_000


def test_nothing_stored_holds_the_key(troubled):
    stored = "".join(file.read_text() for file in troubled.root.glob("results/**/*") if file.is_file())
    assert "[redacted]" in stored
    assert KEY not in stored + troubled.output


@on_both
@pytest.mark.parametrize(("flag", "cap"), [("--max-tokens", 5000), ("--max-cost", 0.05)])
def test_a_cap_stops_a_looping_agent_and_the_run(tmp_path, version, flag, cap):
    with StandIn(lambda request: {"read": "README.md", "input": {"limit": request.step + 1}}) as model:
        root = with_model(tmp_path, model, asking(*"abc"))
        run = play(root, "--model", MODEL, "--jobs", 1, flag, cap, version=version)
    assert run.code == 3
    assert set(run.statuses.values()) == {"error"}
    assert flag in run.output
    assert len(model.requests) < 10


@on_both
@pytest.mark.parametrize(("fault", "status"), [("drop", "pass"), ("silent", "pass"), ("swallow", "error")])
def test_a_broken_connection(tmp_path, version, fault, status):
    proxy = [sys.executable, Path(__file__).with_name("faulty_opencode.py"), fault, find_opencode(version).path]
    wrapper = tmp_path / "opencode"
    wrapper.write_text(
        f'#!/bin/sh\n[ "$1" = --version ] && echo {version} || exec {shlex.join(map(str, proxy))} "$@"\n'
    )
    wrapper.chmod(0o755)
    case = {"prompt": "Add a file.", "script": [WRITE, "Added."], "behavior": {"mustUseTools": ["write"]}}
    run = play(make_project(tmp_path / "project", {"careful/a": case}), version=wrapper)
    assert run.statuses == {"a": status}
    assert status == "pass" or "started no turn" in run.output


@on_both
def test_a_server_that_dies_is_replaced(tmp_path, version):
    def conduct(request):
        if "[b]" in request.prompt:
            for child in psutil.Process(process.pid).children():
                with suppress(psutil.NoSuchProcess):
                    if "serve" in child.cmdline():
                        child.kill()
        return "Done."

    with StandIn(conduct) as model:
        process = start(with_model(tmp_path, model, asking(*"abc")), "--model", MODEL, "--jobs", 1, version=version)
        run = wait(tmp_path, process)
    assert run.statuses == {"a": "pass", "b": "error", "c": "pass"}
    assert run.code == 3


def test_by_default_a_looping_agent_is_stopped(tmp_path):
    with StandIn(lambda _: {"read": "README.md"}, keep=False) as model:
        run = play(with_model(tmp_path, model, asking("a")), "--model", MODEL)
    assert run.code == 3
    assert "stops at 500,000 tokens" in run.output
    assert "seems to loop" in run.trials["a"].verdict.reason


def test_without_a_sandbox_a_real_model_needs_the_flag(tmp_path, monkeypatch):
    monkeypatch.setattr("evalrun.runner.run.sandbox_kind", lambda: None)
    with StandIn(lambda _: "Done.") as model:
        monkeypatch.chdir(with_model(tmp_path, model, asking("a")))
        with pytest.raises(InputError, match="--no-sandbox"):
            build_app()(["run", "--model", MODEL])
        assert model.requests == []
        assert play(tmp_path, "--model", MODEL, "--no-sandbox").code == 0
