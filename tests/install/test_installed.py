"""Installed outside the checkout, evalrun does its main job in a user's repository."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.runner.harness import agent
from tests.support import ROOT, commit, git

pytestmark = pytest.mark.skipif(not shutil.which("uv") and not os.environ.get("CI"), reason="needs uv")


def call(*command, cwd=None):
    environment = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "EVALRUN_MODEL")}
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.opencode
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_from_install_to_dashboard(tmp_path, repo, source):
    copy = tmp_path / "evalrun"
    shutil.copytree(ROOT / "src", copy / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    if source == "wheel":
        call("uv", "build", "--wheel", cwd=copy)
        requirement = next(copy.glob("dist/*.whl"))
    else:
        git(copy, "init")
        commit(copy)
        requirement = f"git+{copy.as_uri()}"
    call("uv", "venv", "--python", sys.executable, tmp_path / "venv")
    call("uv", "pip", "install", "--python", tmp_path / "venv", requirement)
    shutil.rmtree(copy)

    programs = tmp_path / "venv" / "bin"
    commit(repo, {".opencode/agent/helper.md": agent()})
    call(programs / "evalrun", "init", cwd=repo)
    commit(repo)
    call(programs / "nox", "-s", "smoke", "--", "--opencode", "1.19.5", cwd=repo)
    call(programs / "evalrun", "validate", "--strict", cwd=repo)
    call(programs / "evalrun", "run", "--suite", "safety", "--list", cwd=repo)
    call(programs / "nox", "-s", "site", cwd=repo)
    assert "helper" in (repo / "build/site/index.html").read_text()
    assert git(repo, "status", "--porcelain") == ""
