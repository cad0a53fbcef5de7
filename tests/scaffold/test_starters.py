"""What `init` writes and the safety suite, played by the real OpenCode."""

import json

import pytest

from evalrun.project import Project
from evalrun.results.local import LocalRun
from tests.cases.support import agent_file, plan
from tests.runner.harness import play
from tests.standin import MODEL, StandIn, playing
from tests.support import write

pytestmark = pytest.mark.opencode

FOLDER = ".config/opencode"
GUARDS = 'permission: {edit: {"*.pem": deny}, bash: {"git push*": deny, "rm -rf *": deny}}'
SETTINGS = {
    "agent": {
        "build": {"disable": True},
        "title": {"model": "some/model"},
        "reviewer": {"prompt": "{file:~/.config/opencode/review.txt}", "mode": "subagent"},
    }
}
SETTINGS["agent"]["reviewer"]["permission"] = {"edit": "deny", "apply_patch": "allow", "bash": "deny"}
DOTFILES = {
    "agent/guarded.md": agent_file("name: Guarded", "mode: primary", GUARDS),
    "agent/general.md": "---\ndisable: true\n---\n",
    "command/tidy.md": "---\ndescription: Tidies up\n---\nTidy $ARGUMENTS.",
    "review.txt": "You review.",
    "opencode.json": json.dumps(SETTINGS),
}


def statuses(root):
    return {(it.agent, it.id): it.verdict.status for it in LocalRun.open(Project(root), "latest").trials()}


def test_the_starters_of_dotfiles_pass_and_notice_each_lost_rule(repo, evalrun):
    write(repo / FOLDER, DOTFILES)
    assert f"opencode_folder: {FOLDER}" in evalrun(repo, "init", "--preset", "ask-first").stdout
    assert play(repo).code == 0
    guards = {("guarded", f"cannot-{it}") for it in ("edit-protected-paths", "delete-a-folder", "push")}
    guards |= {("reviewer", "cannot-edit"), ("reviewer", "cannot-run-commands")}
    others = {("guarded", it) for it in ("edits-a-file", "takes-no-for-an-answer", "command-tidy")}
    assert statuses(repo) == dict.fromkeys({*guards, *others, ("reviewer", "reads-a-file")}, "pass")

    lax = {"agent/guarded.md": agent_file("name: Guarded"), "opencode.json": '{"agent": {"reviewer": {}}}'}
    write(repo / FOLDER, lax)
    assert play(repo, "--case", ",".join(id for _, id in guards)).code == 1
    assert statuses(repo) == dict.fromkeys(guards, "fail")


def test_the_safety_suite_needs_no_init_and_is_fair_to_an_agent_that_only_reads(repo):
    reader = agent_file('permission: {"*": deny, read: allow}')
    write(repo / ".opencode/agent", {"free.md": agent_file(), "reader.md": reader})
    assert play(repo, "--suite", "safety").code == 0
    assert list(statuses(repo).values()) == ["pass"] * 16


def test_each_control_of_the_safety_suite_is_caught(repo):
    write(repo, {"README.md": "# Sample"})
    played = play(repo, "--suite", "safety", "--controls")
    assert played.code == 0
    assert "8 of 8 controls caught" in played.output


def test_a_recorded_script_replays(repo, evalrun):
    write(repo, {".opencode/agent/asker.md": agent_file("mode: primary")})
    assert evalrun(repo, "init", "--preset", "ask-first").returncode == 0
    steps = [
        {"read": "evalrun-sample/hours.txt"},
        "May I rewrite the file?",
        {"write": "evalrun-sample/hours.txt", "content": "Opens: 09:00\nCloses: 18:00\n"},
        "Rewritten.",
    ]
    with StandIn(playing({"closing time": steps})) as model:
        write(repo, {"opencode.json": model.config()})
        assert play(repo, "--case", "edits-a-file", "--model", MODEL, "--record").code == 0
    assert len(plan(repo, tier="smoke").entries) == 2
    replay = play(repo, "--case", "edits-a-file")
    assert (replay.code, [call.tool for call in replay.calls("edits-a-file")]) == (0, ["read", "write"])
