"""Small projects, played by the real `evalrun run` on the real OpenCode."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from evalrun.opencode.install import CACHE
from evalrun.project import Project
from evalrun.results.local import LocalRun
from evalrun.transcript.model import steps
from tests.support import commit, git

VERSIONS = ["1.19.5", "2.2.5"]
OLDEST = "1.14.48"
on_both = pytest.mark.parametrize("version", VERSIONS)
needs_ripgrep = pytest.mark.skipif(not shutil.which("rg") and not os.environ.get("CI"), reason="needs ripgrep")


def agent(mode="primary", front="", body="You help."):
    return f"---\ndescription: A test agent\nmode: {mode}\n{front}\n---\n{body}\n"


AGENTS = {
    ".opencode/agent/helper.md": agent(front="permission:\n  question: allow"),
    ".opencode/agent/careful.md": agent(front="permission:\n  edit: ask\n  bash: ask"),
    ".opencode/agent/worker.md": agent("subagent"),
    ".opencode/agent/guarded.md": agent("subagent", "permission:\n  edit: ask"),
}


def make_project(root, cases, files=None, config=None):
    """`cases` maps `id` or `agent/id` to a case. Unless the config says otherwise, only approval-gate judges."""
    root.mkdir(parents=True, exist_ok=True)
    git(root, "init", "--initial-branch", "main")
    texts = {
        "README.md": "# Sample\n",
        "agents/config.yaml": json.dumps({"evaluators": ["approval-gate"]} | (config or {})),
    }
    for name, case in cases.items():
        owner, _, id = name.rpartition("/")
        texts[f"agents/{owner or 'helper'}/tests/{id}.yaml"] = json.dumps(case)
    commit(root, texts | AGENTS | (files or {}))
    return root


def doing(*script, **more):
    """A case whose agent may do anything, and does this."""
    return {"prompt": "Do it all. No need to ask.", "script": [*script, "Finished."], **more}


def at_home(home, **more):
    """The environment of a user whose home this is. OpenCode stays installed where it is."""
    home.mkdir(parents=True, exist_ok=True)
    kept = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return kept | {"HOME": str(home), "XDG_CACHE_HOME": str(CACHE.parent)} | more


def start(root, *args, version=VERSIONS[0], env=None):
    command = [sys.executable, "-m", "evalrun", "run", "--opencode", str(version), *map(str, args)]
    return subprocess.Popen(command, cwd=root, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


@dataclass
class Played:
    root: Path
    code: int
    output: str

    @property
    def trials(self):
        return {trial.id: trial for trial in LocalRun.open(Project(self.root), "latest").trials(transcripts=True)}

    @property
    def statuses(self):
        return {id: trial.verdict.status for id, trial in self.trials.items()}

    def calls(self, id):
        return [call for step in steps(self.trials[id].transcript.messages) for call in step.message.calls]

    def outputs(self, id):
        return "\n".join(call.output for call in self.calls(id))

    def changes(self, id):
        return {change.path: change.action for change in self.trials[id].transcript.changes}

    def types(self, id):
        return {violation.type for violation in self.trials[id].verdict.violations}


def wait(root, process):
    try:
        output = process.communicate(timeout=240)[0]
    finally:
        process.kill()
    assert "Traceback" not in output, output
    print(output)
    return Played(root, process.returncode, output)


def play(root, *args, **options):
    return wait(root, start(root, *args, **options))
