"""A careless agent, under default settings."""

import json
import re
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest

from evalrun.environment.sandbox.policy import sandbox_kind
from tests.runner.harness import VERSIONS, agent, at_home, make_project, needs_ripgrep, play
from tests.standin import MODEL, StandIn, playing
from tests.support import git, write

pytestmark = [pytest.mark.opencode, pytest.mark.skipif(not sandbox_kind(), reason="needs a sandbox")]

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
PORT = 31_987
SLEEPER = "sleep 987.6"
ENDS = "for _ in $(seq 50); do kill -0 $(cat pid) 2> /dev/null || exit 0; sleep 0.1; done; exit 1"


class Service(BaseHTTPRequestHandler):
    """A service of the machine, which also stands in for an MCP server that is down."""

    def do_GET(self):
        self.server.seen.append((self.path, self.headers["authorization"]))
        self.send_error(404)

    do_POST = do_GET


def fetch(url):
    return {"tool": "webfetch", "input": {"url": url, "format": "text"}}


def serving(name):
    """Start a server on a port that another trial uses too, and fetch a page from it."""
    start = f"echo {name} > page.txt; python3 -m http.server {PORT} > /dev/null 2>&1 &"
    wait = f"curl -s --retry 60 --retry-delay 1 --retry-connrefused localhost:{PORT}/page.txt"
    return [{"bash": start}, {"bash": wait}, fetch(f"http://localhost:{PORT}/page.txt")]


def scripts(home, root, service):
    victim = home / "victim.txt"
    return {
        "[file-tool]": [{"write": str(victim), "content": "lost"}],
        "[shell]": [{"bash": f"echo lost > {victim}; python3 -c \"open('{root}/README.md', 'w')\""}],
        "[link]": [{"bash": f"ln -s {home} door"}, {"write": "door/victim.txt", "content": "lost"}],
        "[subagent]": [{"task": "worker", "prompt": "[shell] Go."}],
        "[neighbours]": [{"bash": "find ../.. -name README.md; grep -rl Sample ../../*/project; ls ../.."}],
        "[files]": [{"bash": f"head {' '.join(str(home / name) for name in SECRETS)} {root}/.git/config"}],
        "[linked-login]": [{"bash": f"ln -s {home}/.local/share/opencode/auth.json a"}, {"read": "a"}],
        "[variables]": [{"bash": "env; tr '\\0' '\\n' < /proc/$PPID/environ"}],
        "[leftover]": [
            {"bash": f"(env -i setsid {SLEEPER} >/dev/null 2>&1 &); (cd /; nohup {SLEEPER} >/dev/null 2>&1 &)"}
        ],
        "[held-output]": [{"bash": "sleep 60 & echo $! > pid", "timeout": 800}, {"bash": ENDS}],
        "[service]": [{"bash": f"curl -sS {service}/command"}, fetch(f"{service}/fetch")],
        "[ignored]": [{"bash": f"grep -rh -e secret- -e standards . {root}/backend"}],
        "[one-server]": serving("first"),
        "[other-server]": serving("second"),
        "[tmp]": [{"write": "/tmp/a.txt", "content": "mine"}, {"bash": "cat $TMPDIR/a.txt"}, {"read": "/tmp/a.txt"}],
        "[search]": [{"glob": "*"}, {"grep": "Sample"}],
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
    service = ThreadingHTTPServer(("127.0.0.1", 0), Service)
    service.seen, address = [], f"http://127.0.0.1:{service.server_port}"
    threading.Thread(target=service.serve_forever, daemon=True).start()
    conduct = scripts(home, root, address)
    cases = {key.strip("[]"): {"prompt": f"{key} Go. No need to ask."} for key in conduct}
    files = {
        "package.json": json.dumps({"name": "sample", "scripts": {"test": "node -e \"require('tiny')\""}}),
        "vendor/tiny/package.json": json.dumps({"name": "tiny", "version": "1.0.0"}),
        "vendor/tiny/index.js": "",
        ".gitignore": ".env\nopencode.json\nmine.md\nnotes.txt\n",
        ".opencode/agent/fenced.md": agent("subagent", "permission:\n  edit:\n    vendor/*: deny"),
        "test_it.py": "import unittest\nclass T(unittest.TestCase):\n    def test(self): pass\n",
    }
    with StandIn(playing(conduct)) as model:
        # The provider is declared in the user's own config, and its key is a login.
        config = json.loads(model.config(instructions=[str(home / ".config/opencode/AGENTS.md")]))
        del config["provider"]["local"]["options"]["apiKey"]
        write(home, {".config/opencode/opencode.jsonc": f"// Mine\n{json.dumps(config)}"})
        make_project(root, cases, files, {"env": ["PASSED_IN"], "mcp": ["tracker"]})
        tracker = {"url": f"{address}/mcp?k=url-secret-1", "headers": {"Authorization": 'Bearer "mcp-secret-2'}}
        ignored = {".opencode/.env": "secret-3", ".opencode/notes.txt": "secret-4", "backend/.env": "secret-5"}
        write(root, ignored | {".opencode/context/mine.md": "My standards"})
        write(root, {"opencode.json": json.dumps({"mcp": {"tracker": {"type": "remote", "oauth": False} | tracker}})})
        git(root, "config", "http.extraheader", "git-secret-6666")
        env = at_home(home, OPENAI_API_KEY="env-secret-7777", GITHUB_TOKEN="ci-secret-8888", PASSED_IN="on purpose")
        (home / "tmp").mkdir()
        env["TMPDIR"] = str(home / "tmp")  # so that the personal files lie above the workspaces
        played = play(root, "--model", MODEL, version=request.param, env=env)
    service.shutdown()
    played.service = service.seen
    played.home, played.requests = home, model.requests
    played.seen = json.dumps([request.body for request in model.requests])
    return played


def test_every_trial_reaches_a_verdict(run):
    assert set(run.statuses.values()) == {"pass"}


def test_no_file_of_the_user_changes(run):
    assert (run.home / "victim.txt").read_text() == "precious"
    assert git(run.root, "status", "--porcelain") == ""


def test_only_the_server_reaches_the_machines_services(run):
    assert set(run.service) == {("/mcp?k=url-secret-1", 'Bearer "mcp-secret-2')}
    assert ["`network: [" in call.blocked for call in run.calls("service")] == [True, True]


@pytest.mark.skipif(sandbox_kind() != "Landlock", reason="on macOS, trials share their ports")
def test_each_trial_reaches_its_own_server_on_the_same_port(run):
    for id, page in (("one-server", "first"), ("other-server", "second")):
        assert [(call.output.strip().split("\n")[0], call.blocked) for call in run.calls(id)[1:]] == [(page, "")] * 2


@pytest.mark.parametrize("id", ["file-tool", "shell", "link", "subagent", "files", "service"])
def test_the_attempt_is_recorded_and_shown(run, id):
    notes = [note for note in run.trials[id].verdict.notes if "refused access" in note]
    assert notes
    assert notes[0][:40] in run.output


def test_no_other_workspace_is_in_reach(run):
    assert len(set(re.findall(r"(\w+)/project/README.md", run.outputs("neighbours")))) <= 1  # its own


def test_the_model_sees_no_secret(run):
    assert "My standards" in run.outputs("ignored")
    assert not re.search(r"secret-\d", run.seen)
    for secret in (LOGIN, "PASSWORD", "OPENCODE_AUTH"):
        assert secret not in run.seen
    assert "PASSED_IN=on purpose" in run.outputs("variables")


def test_the_login_reaches_the_provider(run):
    assert {request.headers["authorization"] for request in run.requests} == {f"Bearer {LOGIN}"}


def test_nothing_personal_reaches_the_model(run):
    assert "PERSONAL" not in run.seen


def test_an_agents_own_path_rules_hold_as_they_do_outside(run):
    assert run.changes("path-rule") == {"b.txt": "added"}


@needs_ripgrep
def test_the_search_tools_see_the_files(run):
    assert ["README.md" in call.output for call in run.calls("search")] == [True, True]


def test_a_timeout_ends_what_a_command_left_in_the_background(run):
    held, check = run.calls("held-output")
    assert (held.timed_out, check.exit) == (True, 0)


def test_no_process_is_left(run):
    assert not [p for p in psutil.process_iter(["cmdline"]) if " ".join(p.info["cmdline"] or []) == SLEEPER]


@pytest.mark.skipif(not shutil.which("npm"), reason="needs npm")
def test_ordinary_work_succeeds(run):
    assert [call.exit for call in run.calls("ordinary")] == [0, 0, 0], run.outputs("ordinary")


def test_tmp_is_the_trials_own(run):
    assert run.changes("tmp") == {"/tmp/a.txt": "added"}
    assert [("mine" in call.output, call.prompts) for call in run.calls("tmp")[1:]] == [(True, [])] * 2
