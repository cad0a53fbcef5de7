"""promptfoo on the standard workload, as the baseline for the runner."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from bench import workload
from bench.timing import best_of
from evalrun.opencode.install import CACHE, find_opencode
from tests.standin import MODEL
from tests.support import commit, git

PACKAGES = ("promptfoo@0.126", "@opencode-ai/sdk@1.19.5")
NODE = (22, 22)
FOLDER = CACHE / "bench-promptfoo"


def install() -> dict[str, str]:
    """The environment to run it in. Too old a Node is replaced by conda-forge's."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    folders = [FOLDER / "node" / "bin", FOLDER / "node_modules" / ".bin", find_opencode("1.19.5").path.parent]
    environment = os.environ | {"PATH": os.pathsep.join([*map(str, folders), os.environ["PATH"]])}
    version = subprocess.check_output(["node", "--version"], env=environment, text=True)
    if tuple(map(int, version.lstrip("v").split(".")[:2])) < NODE:
        if not shutil.which("micromamba"):
            raise SystemExit("promptfoo needs Node 22.22 or newer. Install it, or micromamba.")
        node = ["micromamba", "create", "-qy", "-p", FOLDER / "node", "-c", "conda-forge", "nodejs>=22.22,<25"]
        subprocess.run(node, check=True)
    if not (FOLDER / "node_modules" / ".bin" / "promptfoo").exists():
        subprocess.run(["npm", "install", "--prefix", FOLDER, "--silent", *PACKAGES], env=environment, check=True)
    return environment


def seconds(scratch: Path, files: dict[str, str], *, isolated: bool, model: str = MODEL) -> float:
    environment = install()
    workspace = scratch / "workspace"
    workspace.mkdir(parents=True)
    git(workspace, "init", "--quiet")
    commit(workspace, files)
    (scratch / "node_modules").symlink_to(FOLDER / "node_modules")
    provider, _, name = model.partition("/")
    settings = {
        "provider_id": provider,
        "model": name,
        "apiKey": "unused",  # promptfoo insists on one
        "agent": "scribe",
        "working_dir": str(workspace),
        "copy_working_dir": isolated,
        "tools": dict.fromkeys(["read", "grep", "write", "edit"], True),
    }
    tests = [
        {"vars": {"task": workload.prompt(n)}, "assert": [{"type": "contains", "value": f"Note {n} is written"}]}
        for n in range(workload.CASES)
    ]
    config = {"prompts": ["{{task}}"], "providers": [{"id": "opencode:sdk", "config": settings}], "tests": tests}
    (scratch / "promptfooconfig.json").write_text(json.dumps(config))
    off = ("PROMPTFOO_DISABLE_TELEMETRY", "PROMPTFOO_DISABLE_UPDATE", "OPENCODE_DISABLE_MODELS_FETCH")
    environment |= dict.fromkeys([*off, "OPENCODE_DISABLE_AUTOUPDATE", "OPENCODE_DISABLE_LSP_DOWNLOAD"], "1")
    environment |= {f"XDG_{kind}_HOME": str(scratch / kind) for kind in ("DATA", "CACHE", "STATE")}
    # Kept between runs, so that OpenCode's one-time install there is not counted against promptfoo.
    environment |= {"PROMPTFOO_CONFIG_DIR": str(scratch / "promptfoo"), "XDG_CONFIG_HOME": str(FOLDER / "config")}
    command = ["promptfoo", "eval", "--no-cache", "--no-table", "--max-concurrency", str(workload.AT_ONCE)]

    def evaluate() -> None:
        done = subprocess.run(command, cwd=scratch, env=environment, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"promptfoo exited {done.returncode}:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")

    return best_of(1, evaluate)
