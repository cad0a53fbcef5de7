"""Commands whose time is mostly start-up."""

import itertools
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx
import yaml

from bench.timing import Row, best_of, evalrun
from evalrun.opencode.adapt import settle_packages
from evalrun.opencode.install import PINNED, find_opencode
from evalrun.opencode.launch import CONFIG, ENVIRONMENT
from evalrun.opencode.v1.client import ClientV1
from tests.standin import StandIn
from tests.support import ROOT, commit, git


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        root = Path(name, "project")
        shutil.copytree(ROOT / "agents", root / "agents")
        git(root, "init", "--quiet")
        commit(root)
        python = best_of(20, lambda: subprocess.run([sys.executable, "-c", "pass"], check=True))
        start = best_of(10, lambda: evalrun(root, "--help"))
        smoke = best_of(5, lambda: evalrun(root, "run", "--tier", "smoke", "--opencode", PINNED))
        bare = _bare_client(root, Path(name, "bare"))
        numbers = itertools.count()
        others = {
            "rules": lambda: evalrun(root, "rules"),
            "doctor": lambda: evalrun(root, "doctor", "--opencode", PINNED),
            "new case": lambda: evalrun(root, "new", "case", f"c{next(numbers)}", "--agent", "openagent"),
        }
        return [
            Row("evalrun --help", start, "python -c pass", python, "at most 20"),
            Row("a warm smoke run", smoke, "a bare client", bare, "at most 1.5"),
            *(Row(what, best_of(3, work), "evalrun --help", start) for what, work in others.items()),
        ]


def _bare_client(root: Path, home: Path) -> float:
    """Start OpenCode with our own tuning and play the smoke case's turns. Not even Python's start is counted."""
    suite = yaml.safe_load((root / "agents/openagent/suites/smoke.json").read_text())
    case = yaml.safe_load((root / "agents/openagent/tests" / suite["tests"][0]["path"]).read_text())
    workspace = home / "workspace"
    shutil.copytree(root / "agents/shared/workspace", workspace)
    for folder in (workspace / ".opencode", home / "config" / "opencode"):
        settle_packages(folder)
    git(workspace, "init", "--quiet")
    commit(workspace)
    (home / "models.json").write_text("{}")

    def play() -> None:
        command = [find_opencode(PINNED).path, *ClientV1.SERVE]
        with subprocess.Popen(command, cwd=home, env=environment, stdout=subprocess.PIPE, text=True) as server:
            url = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
            with httpx.Client(base_url=url, params={"directory": str(workspace)}, timeout=60, verify=False) as http:
                session = http.post("/session", json={"title": "Bare"}).json()["id"]
                for turn in case["prompts"]:
                    parts = [{"type": "text", "text": turn if isinstance(turn, str) else turn["text"]}]
                    http.post(
                        f"/session/{session}/message", json={"agent": "openagent", "parts": parts}
                    ).raise_for_status()
            server.kill()
        if not git(workspace, "clean", "--force"):
            raise RuntimeError("the bare client made no file")

    with StandIn(lambda request: case["script"][request.step]) as model:
        environment = ENVIRONMENT | ClientV1.ENVIRONMENT | {"PATH": os.environ["PATH"], "HOME": str(home)}
        environment |= {
            "XDG_CONFIG_HOME": str(home / "config"),
            "OPENCODE_CONFIG_CONTENT": model.config(model="local/standin", **CONFIG),
            "OPENCODE_MODELS_PATH": str(home / "models.json"),
            "OPENCODE_DISABLE_MODELS_FETCH": "1",
            "OPENCODE_DISABLE_DEFAULT_PLUGINS": "1",
        }
        return best_of(5, play)
