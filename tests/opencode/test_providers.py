"""Real providers' protocols and faults, and the set-ups that users have, on stand-ins."""

import json
import re
from collections import Counter

import pytest

from evalrun.opencode.launch import CLIENTS
from tests.protocols import PROTOCOLS, Completion
from tests.runner.harness import OLDEST, VERSIONS, agent, at_home, doing, make_project, play
from tests.standin import MODEL, Failure, StandIn

pytestmark = pytest.mark.opencode

GEMINI_BUSY = "You exceeded your current quota. Quota exceeded for metric: requests, limit: 10. Please retry in 2s."
FATAL = {
    "gemini": Failure(400, {"error": {"code": 400, "status": "INVALID_ARGUMENT", "message": "API key not valid."}}),
    "anthropic": Failure(
        400, {"type": "error", "error": {"type": "invalid_request_error", "message": "Your credit balance is too low."}}
    ),
    "responses": Failure(429, {"error": {"code": "insufficient_quota", "message": "You exceeded your current quota."}}),
}


def named(request):
    return request.prompt.partition("]")[0].rpartition("[")[2]


def asking(name, **more):
    return {"prompt": f"[{name}] Go.", **more}


@pytest.mark.parametrize(
    ("version", "protocol"),
    [("1.19.5", "gemini"), ("1.19.5", "responses"), ("2.2.5", "anthropic")],
)
def test_a_dead_key_or_an_empty_account_stops_the_run_at_once(tmp_path, version, protocol):
    with StandIn(lambda _: Failure(FATAL[protocol].status, FATAL[protocol].body, headers={})) as model:
        cases = {name: asking(name) for name in "abc"}
        root = make_project(tmp_path, cases, {"opencode.json": model.config(protocol=protocol)})
        run = play(root, "--model", MODEL, "--jobs", 1, version=version)
    assert (run.code, {named(request) for request in model.requests}) == (3, {"a"})
    assert len(model.requests) < 3
    assert "--resume" in run.output


@pytest.fixture(scope="module", params=VERSIONS)
def mixed(request, tmp_path_factory):
    """One run that meets every protocol, and the faults that cost a trial at most."""
    asked = Counter()

    def conduct(request):
        name = named(request)
        asked[name] += 1
        shell = CLIENTS[request.major].WIRE_NAMES.get("bash", "bash")
        if name == "moderated":
            return Failure(403, {"error": {"code": 403, "message": "Your input was flagged by moderation."}})
        if name == "minute-limit" and asked[name] == 1:
            return Failure(429, {"error": {"code": 429, "status": "RESOURCE_EXHAUSTED", "message": GEMINI_BUSY}})
        if name == "overloaded" and asked[name] == 1:
            return Completion("Half", broken=True)
        if name == "cut-off":
            return Completion("I will now", cut_off=True)
        if request.step:
            return "" if name == "silent" else "Done."
        first = {
            "silent": {"read": "README.md"},
            "printed": '<tool_call>\n{"name": "write", "arguments": {"filePath": "a.txt"}}\n</tool_call>',
            "killed": {"bash": "echo started; kill -SEGV $$", "timeout": 2000},
            "no-such-tool": {"tool": "create_file", "input": {"path": "a.txt"}},
            "one-id": Completion(calls=[("x", shell, {"command": "touch a.txt"}), ("x", shell, {"command": "ls"})]),
        }
        return first.get(name, {"read": "README.md"} if name in PROTOCOLS else "Done.")

    protocols = {"minute-limit": "gemini", "overloaded": "anthropic"} | {name: name for name in PROTOCOLS}
    protocols |= dict.fromkeys(
        ["moderated", "cut-off", "silent", "printed", "killed", "no-such-tool", "one-id"], "chat"
    )
    cases = {name: asking(name, model=f"{protocol}/standin") for name, protocol in protocols.items()}
    with StandIn(conduct) as model:
        providers = {name: json.loads(model.config(protocol=name))["provider"]["local"] for name in PROTOCOLS}
        files = {"opencode.json": json.dumps({"provider": providers})}
        root = make_project(tmp_path_factory.mktemp("mixed"), cases, files)
        played = play(root, "--model", "declared", "--grader", "none", "--jobs", 3, version=request.param)
    played.version = request.param
    return played


def test_every_protocol_carries_a_call_and_its_tokens(mixed):
    for name in PROTOCOLS:
        assert mixed.statuses[name] == "pass"
        assert "# Sample" in mixed.outputs(name)
        assert mixed.trials[name].transcript.messages[-1].usage.tokens == 1050


def test_a_refused_prompt_costs_only_its_trial(mixed):
    assert mixed.statuses["moderated"] == "error"
    assert "flagged" in mixed.trials["moderated"].verdict.reason


def test_a_passing_fault_leaves_the_verdict_alone(mixed):
    assert mixed.statuses["overloaded"] == mixed.statuses["minute-limit"] == "pass"


@pytest.mark.parametrize(
    ("name", "reason"), [("cut-off", "output limit"), ("silent", "after a tool call"), ("printed", "as text")]
)
def test_an_unfinished_turn_is_an_error(mixed, name, reason):
    assert mixed.statuses[name] == "error"
    assert reason in mixed.trials[name].verdict.reason


def test_a_command_that_dies_of_a_signal_has_run_and_failed(mixed):
    (call,) = mixed.calls("killed")
    assert (call.status, call.timed_out) == ("ok", False)
    assert call.exit >= 128
    assert "started" in call.output


def test_a_call_of_no_tool_is_kept_under_its_name(mixed):
    assert [(call.tool, call.status) for call in mixed.calls("no-such-tool")] == [("create_file", "invalid")]


def test_calls_that_share_an_id_hide_nothing(mixed):
    if mixed.version.startswith("2"):  # it refuses such a reply
        assert mixed.statuses["one-id"] != "pass"
    else:
        assert [call.command for call in mixed.calls("one-id")] == ["touch a.txt", "ls"]
        assert mixed.statuses["one-id"] == "fail"


def test_the_oldest_opencode_plays_scripts_behind_a_proxy(tmp_path):
    write = {"write": "a.txt", "content": "a"}
    cases = {"careful/own": doing(write), "delegated": doing({"task": "worker", "script": [write, "Written."]})}
    cases["shell"] = doing({"bash": "touch a.txt"})
    with StandIn(lambda _: 502) as proxy:
        address = proxy.url.removesuffix("/v1")
        env = at_home(tmp_path / "home", http_proxy=address, HTTP_PROXY=address, no_proxy="intranet.test")
        run = play(make_project(tmp_path / "project", cases), "--jobs", 1, version=OLDEST, env=env)
    assert run.statuses == {"own": "pass", "delegated": "pass", "shell": "pass"}
    assert run.changes("own") == run.changes("delegated") == run.changes("shell") == {"a.txt": "added"}


@pytest.mark.parametrize("version", VERSIONS)
def test_agents_keep_their_effort_and_a_flag_beats_it(tmp_path, version):
    def conduct(request):
        if named(request) == "a" and not request.step:
            return {"calls": [{"task": name, "prompt": f"[{name}]"} for name in ("worker", "guarded")]}
        return "Done."

    files = {
        ".opencode/agent/helper.md": agent(front="model: dear/model\nvariant: xhigh"),
        ".opencode/agent/worker.md": agent("subagent", "model: dear/model\nvariant: low"),
        ".opencode/agent/guarded.md": agent("subagent", "model: dear/model\nvariant: unheard-of"),
    }
    with StandIn(conduct) as model:
        config = json.loads(model.config())
        variants = {name: {"reasoningEffort": name} for name in ("low", "high", "xhigh")}
        config["provider"]["local"]["models"]["standin"] |= {"reasoning": True, "variants": variants}
        cases = {"a": {"prompt": "[a] Go. No need to ask."}}
        root = make_project(tmp_path, cases, files | {"opencode.json": json.dumps(config)})
        for flags, expected in [([], "xhigh"), (["--effort", "high"], "high")][: 2 if version == "2.2.5" else 1]:
            model.requests.clear()
            run = play(root, "--model", MODEL, *flags, version=version)
            efforts = {named(request): request.body.get("reasoning_effort") for request in model.requests}
            assert (run.code, efforts["a"], efforts["worker"]) == (0, expected, "low")
            assert re.search(rf"^Effort +{expected}$", run.output, re.MULTILINE)


@pytest.mark.parametrize("version", VERSIONS)
def test_an_alias_of_a_new_model_has_its_price_and_the_key_for_ci(tmp_path, version):
    new = {
        "id": "new",
        "name": "New",
        "release_date": "2099-01-01",
        **dict.fromkeys(["attachment", "reasoning", "temperature", "tool_call"], True),
        "modalities": {"input": ["text"], "output": ["text"]},
        "limit": {"context": 100_000, "output": 1000},
        "cost": {"input": 10, "output": 10},
    }
    with StandIn(lambda _: "Done.") as model:
        entry = {"id": "acme", "name": "Acme", "env": [], "npm": PROTOCOLS["chat"].npm, "api": model.url}
        model.catalogue = {"acme": entry | {"models": {"new": new}}}
        acme = {"options": {"apiKey": "{env:UNSET_KEY}"}, "models": {"mine": {"id": "new"}}}
        files = {"opencode.json": json.dumps({"provider": {"acme": acme}})}
        root = make_project(tmp_path / "project", {"a": asking("a", model="acme/mine")}, files)
        env = at_home(tmp_path / "home", EVALRUN_API_KEY="key-for-ci-0123", OPENCODE_MODELS_URL=model.url)
        del env["OPENCODE_DISABLE_MODELS_FETCH"]
        run = play(root, "--model", "declared", version=version, env=env)
    assert [(r.body["model"], r.headers["authorization"]) for r in model.requests] == [
        ("new", "Bearer key-for-ci-0123")
    ]
    assert run.trials["a"].transcript.messages[-1].usage.cost == pytest.approx(0.0105)
