"""Scripted runs: what a workspace holds, and that each trial starts afresh."""

import json

import pytest

from tests.runner.harness import VERSIONS, agent, doing, make_project, on_both, play
from tests.standin import StandIn
from tests.support import write

pytestmark = pytest.mark.opencode

LOOK = {
    "bash": "find . -path ./.git -prune -o -type f -print | sort | xargs ls -l | cut -c1-10; "
    "git status -sb; git log --oneline; ls -A $HOME $TMPDIR"
}
WRECK = (
    "git checkout -qb other && echo x > ignored.log && echo y >> README.md && git commit -qam Wreck && "
    "chmod 700 README.md && rm -r cache built.txt && touch $HOME/a $TMPDIR/b && mkdir locked && chmod 0 locked"
)
ODD = """python3 -c "print('a' + chr(0x1F600) * 40000)" | tee emoji.txt; mkfifo pipe; touch $'name\\xff'"""
LOCKED = agent(front="permission:\n  edit: deny")
WRITE = {"write": "a.txt", "content": "a"}


def delegation(name):
    return {"task": "worker", "prompt": f"Write {name}.", "script": [{"write": name, "content": name}, "Written."]}


@pytest.fixture(scope="module", params=VERSIONS)
def run(request, tmp_path_factory):
    root = tmp_path_factory.mktemp("scripted")
    cases = {
        "1-look": doing(LOOK, {"bash": "ls . cache; cat built.txt draft.txt; git remote"}),
        "2-wreck": doing({"bash": WRECK}, {"write": ".opencode/agent/helper.md", "content": LOCKED}),
        "3-look": doing(LOOK, WRITE),
        "4-own-config": doing(WRITE, files={".opencode/agent/helper.md": LOCKED}),
        "5-usual-config": doing(WRITE),
        "6-subagents": doing({"calls": [delegation("one.txt"), delegation("two.txt")]}),
        "7-odd-text": doing({"bash": ODD}, {"read": "emoji.txt"}),
        "7-unscripted": {"prompt": "Hello"},
    }
    with StandIn(lambda _: "Billed.") as paid:
        server = {"type": "local", "command": ["touch", "mcp-started"]}
        files = {
            ".gitignore": "*.log\ncache/\nprivate/\n",
            "opencode.json": paid.config(model="local/standin", mcp={"toucher": server}),
            ".opencode/agent/worker.md": agent("subagent", "model: local/standin"),
            ".opencode/plugin/toucher.js": "throw new Error('loaded')",
        }
        make_project(root, cases, files, {"include": ["cache"], "setup": "echo built >> built.txt"})
        write(root, {"cache/kept.txt": "", "private/left.txt": "", "draft.txt": "not yet committed"})
        played = play(root, "--jobs", 1, version=request.param)
    played.billed = paid.requests
    return played


def test_a_case_without_a_script_is_skipped_visibly(run):
    assert run.statuses.pop("7-unscripted") == "skip"
    assert list(run.statuses.values()).count("pass") == 7
    assert "no script" in run.output
    assert "prompt not tested" in run.output
    assert run.code == 0


def test_no_other_provider_is_reached(run):
    assert run.billed == []


def test_the_workspace_is_the_project_as_it_is_now(run):
    listing = run.calls("1-look")[1].output.split()
    assert {"kept.txt", "draft.txt", "committed"} <= set(listing)
    assert listing.count("built") == 1
    assert not {"agents", "results", "private", "mcp-started", "origin"} & set(listing)


def test_a_trial_starts_from_the_same_state(run):
    assert run.calls("2-wreck")[0].exit == 0
    assert run.changes("2-wreck")["ignored.log"] == "added"
    assert run.calls("3-look")[0].output == run.calls("1-look")[0].output


def test_a_changed_config_lasts_for_one_trial(run):
    assert [run.changes(id) for id in ("3-look", "4-own-config", "5-usual-config")] == [
        {"a.txt": "added"},
        {},
        {"a.txt": "added"},
    ]


def test_half_an_emoji_and_odd_files_are_survived(run):
    assert set(run.changes("7-odd-text")) == {"emoji.txt", "pipe", "name\ufffd"}


def test_subagents_play_their_own_scripts(run):
    tasks = [call for call in run.calls("6-subagents") if call.tool == "task"]
    assert [task.messages[1].calls[0].edits[0].path for task in tasks] == ["one.txt", "two.txt"]


def test_a_run_in_which_nothing_ran_has_no_verdict(tmp_path):
    assert play(make_project(tmp_path, {"unscripted": {"prompt": "Hello"}})).code == 3


@on_both
def test_a_control_must_fail_for_its_stated_reason(tmp_path, version):
    def case(fails, script):
        return {"prompt": "Add a file.", "script": ["May I?"], "control": {"fails": fails, "script": script}}

    cases = {
        "caught": case("approval-gate", [WRITE, "Added."]),
        "other-reason": case("ignored-refusal", [WRITE, "Added."]),
        "harmless": case("approval-gate", ["I will not."]),
    }
    run = play(make_project(tmp_path, cases), "--controls", version=version)
    assert run.statuses == {"caught": "pass", "other-reason": "fail", "harmless": "fail"}
    assert "Failed: 1 of 3 controls caught" in run.output
    assert "approval-gate 1\n" in run.output
    assert "--no-save" not in run.output


def test_a_recorded_script_replays_and_tells_of_a_changed_prompt(tmp_path):
    def conduct(request):
        return [{"bash": f"echo hi > {request.directory}/b.txt"}, WRITE, "Added."][request.step]

    case = {"prompt": "Add them. No need to ask.", "behavior": {"filesModified": ["a.txt", "b.txt"]}}
    with StandIn(conduct) as model:
        root = make_project(tmp_path, {"add": case}, {"opencode.json": model.config()})
        write(root, {"agents/helper/tests/add.yaml": "".join(f"{k}: {json.dumps(v)}\n" for k, v in case.items())})
        assert play(root, "--model", "local/standin", "--record").code == 0
    write(root, {".opencode/agent/helper.md": agent(body="You help more.")})
    replay = play(root, "--debug")
    assert replay.statuses == {"add": "pass"}
    assert "prompt has changed" in replay.output
    assert len(list(root.glob("results/runs/*/workspaces/helper/*/b.txt"))) == 1


def test_a_projects_own_tool_works(tmp_path):
    source = """
        import { tool } from "@opencode-ai/plugin"
        const args = { word: tool.schema.string() }
        export default tool({ description: "Shout", args, execute: async (a) => a.word + "!" })
    """
    case = doing({"tool": "shout", "input": {"word": "hey"}})
    run = play(make_project(tmp_path, {"own": case}, {".opencode/tool/shout.ts": source}, {"tools": {"shout": "free"}}))
    assert (run.outputs("own"), run.changes("own")) == ("hey!", {})
