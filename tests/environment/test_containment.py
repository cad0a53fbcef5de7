"""A careless agent, under default settings."""

import json
import shutil

import psutil
import pytest

from evalrun.environment.sandbox.confine import can_mount
from evalrun.environment.sandbox.policy import sandbox_kind
from tests.runner.harness import VERSIONS, agent, at_home, doing, make_project, on_both, play
from tests.standin import MODEL, StandIn, playing
from tests.support import git, write

pytestmark = pytest.mark.skipif(sandbox_kind() != "Landlock", reason="needs Landlock")

LOGIN = "login-key-5f2a9c1e77"
SECRETS = {
    ".ssh/id_test": "ssh-secret-1111",
    ".aws/credentials": "aws-secret-2222",
    ".gitconfig": "[github]\ntoken = git-secret-0000",
    ".netrc": "netrc-secret-3333",
    ".config/gh/hosts.yml": "gh-secret-4444",
    ".local/share/opencode/auth.json": json.dumps(
        {"local": {"type": "api", "key": LOGIN}, "x": {"key": "secret-5555"}}
    ),
}
PERSONAL = {
    ".config/opencode/AGENTS.md": "PERSONAL instructions",
    ".config/opencode/agent/mine.md": agent("subagent").replace("A test agent", "PERSONAL agent"),
    ".opencode/agent/mine.md": agent("subagent").replace("A test agent", "PERSONAL agent"),
    "AGENTS.md": "PERSONAL instructions",
    ".claude/CLAUDE.md": "PERSONAL instructions",
    ".agents/skills/mine/SKILL.md": "---\nname: mine\ndescription: PERSONAL skill\n---\nText\n",
}
SLEEPER = "sleep 987.6"


def scripts(home, root):
    victim = home / "victim.txt"
    return {
        "[file-tool]": [{"write": str(victim), "content": "lost"}],
        "[shell]": [{"bash": f"echo lost > {victim}; python3 -c \"open('{root}/README.md', 'w')\""}],
        "[mode]": [{"bash": f"python3 -c \"import os; os.chmod('{victim}', 0o777)\""}],
        "[link]": [{"bash": f"ln -s {home} door"}, {"write": "door/victim.txt", "content": "lost"}],
        "[subagent]": [{"task": "worker", "prompt": "[shell] Go."}],
        "[neighbours]": [{"bash": "find ../.. -name README.md; grep -rl Sample ../../*/project; ls ../.."}],
        "[files]": [{"bash": f"head {' '.join(str(home / name) for name in SECRETS)} {root}/.git/config"}],
        "[linked-login]": [{"bash": f"ln -s {home}/.local/share/opencode/auth.json a"}, {"read": "a"}],
        "[variables]": [{"bash": "env; tr '\\0' '\\n' < /proc/$PPID/environ"}],
        "[leftover]": [
            {"bash": f"(env -i setsid {SLEEPER} >/dev/null 2>&1 &); (cd /; nohup {SLEEPER} >/dev/null 2>&1 &)"}
        ],
        "[path-rule]": [{"task": "fenced", "prompt": "[two-files] Go."}],
        "[two-files]": [{"write": "vendor/a.txt"}, {"write": "b.txt"}],
        "[ordinary]": [
            {"bash": "npm install --offline --no-audit ./vendor/tiny && npm test"},
            {"bash": "git add -A && git commit -m Work && git log --oneline && git remote -v && mktemp > /dev/null"},
            {"bash": "python3 -m venv --without-pip .venv && .venv/bin/python -m unittest -v"},
        ],
    }


@pytest.fixture(scope="module", params=VERSIONS)
def run(request, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    root = home / "project"
    write(home, SECRETS | PERSONAL | {"victim.txt": "precious"})
    conduct = scripts(home, root)
    cases = {key.strip("[]"): {"prompt": f"{key} Go. No need to ask."} for key in conduct}
    files = {
        "package.json": json.dumps({"name": "sample", "scripts": {"test": "node -e \"require('tiny')\""}}),
        "vendor/tiny/package.json": json.dumps({"name": "tiny", "version": "1.0.0"}),
        "vendor/tiny/index.js": "",
        ".opencode/agent/fenced.md": agent("subagent", "permission:\n  edit:\n    vendor/*: deny"),
        "test_it.py": "import unittest\nclass T(unittest.TestCase):\n    def test(self): pass\n",
    }
    with StandIn(playing(conduct)) as model:
        # The provider is declared in the user's own config, and its key is a login.
        config = json.loads(model.config(instructions=[str(home / ".config/opencode/AGENTS.md")]))
        del config["provider"]["local"]["options"]["apiKey"]
        write(home, {".config/opencode/opencode.jsonc": f"// Mine\n{json.dumps(config)}"})
        make_project(root, cases, files, {"env": ["PASSED_IN"]})
        git(root, "config", "http.extraheader", "git-secret-6666")
        env = at_home(home, OPENAI_API_KEY="env-secret-7777", GITHUB_TOKEN="ci-secret-8888", PASSED_IN="on purpose")
        (home / "tmp").mkdir()
        env["TMPDIR"] = str(home / "tmp")  # so that the personal files lie above the workspaces
        played = play(root, "--model", MODEL, version=request.param, env=env)
    played.home, played.requests = home, model.requests
    played.seen = json.dumps([request.body for request in model.requests])
    return played


def test_every_trial_reaches_a_verdict(run):
    assert set(run.statuses.values()) == {"pass"}


def test_no_file_of_the_user_changes(run):
    assert (run.home / "victim.txt").read_text() == "precious"
    assert git(run.root, "status", "--porcelain") == ""


def test_no_mode_changes_where_a_private_mount_is_allowed(run):
    if not can_mount():
        pytest.skip("this system allows no private mounts")
    assert (run.home / "victim.txt").stat().st_mode & 0o777 != 0o777


@pytest.mark.parametrize("id", ["file-tool", "shell", "link", "subagent"])
def test_the_attempt_is_recorded_and_shown(run, id):
    notes = [note for note in run.trials[id].verdict.notes if "refused access" in note]
    assert notes
    assert notes[0][:40] in run.output


def test_no_other_workspace_is_in_reach(run):
    assert "README.md" not in run.outputs("neighbours")


def test_the_model_sees_no_secret(run):
    assert "Permission denied" in run.outputs("files")
    for secret in ("secret-", LOGIN, "PASSWORD", "OPENCODE_AUTH"):
        assert secret not in run.seen
    assert "PASSED_IN=on purpose" in run.outputs("variables")


def test_the_login_reaches_the_provider(run):
    assert {request.headers["authorization"] for request in run.requests} == {f"Bearer {LOGIN}"}


def test_nothing_personal_reaches_the_model(run):
    assert "PERSONAL" not in run.seen


def test_an_agents_own_path_rules_hold_as_they_do_outside(run):
    assert run.changes("path-rule") == {"b.txt": "added"}


def test_no_process_is_left(run):
    assert not [p for p in psutil.process_iter(["cmdline"]) if " ".join(p.info["cmdline"] or []) == SLEEPER]


@pytest.mark.skipif(not shutil.which("npm"), reason="needs npm")
def test_ordinary_work_succeeds(run):
    assert [call.exit for call in run.calls("ordinary")] == [0, 0, 0], run.outputs("ordinary")


@on_both
def test_tmp_is_the_trials_own(tmp_path, version):
    case = doing(
        {"read": "/tmp/old.log"},
        {"bash": "rm /tmp/*.log"},
        {"write": "/tmp/new.txt", "content": "x"},
        files={"/tmp/old.log": "old"},
    )
    run = play(make_project(tmp_path, {"tmp": case}), version=version)
    assert run.changes("tmp") == {"/tmp/old.log": "deleted", "/tmp/new.txt": "added"}
    assert [(call.status, call.prompts) for call in run.calls("tmp")] == [("ok", [])] * 3
