"""`evalrun run` on the standard workload, from process start to exit, with sandbox, judging and storing."""

import math
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from bench import promptfoo, workload
from bench.timing import Row, best_of, evalrun
from tests.standin import MODEL, StandIn

IDEAL = math.ceil(workload.CASES / workload.AT_ONCE) * workload.CALLS * workload.MODEL_SECONDS
TARGET = "at most 0.25"


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as name, StandIn(workload.conduct, workload.MODEL_SECONDS, keep=False) as model:
        scratch = Path(name)

        def ours(files: dict[str, str], *how: str) -> float:
            root = workload.make_project(Path(tempfile.mkdtemp(dir=scratch), "project"), files)
            return best_of(1, lambda: evalrun(root, *workload.run_arguments(*how)))

        def theirs(files: dict[str, str], *, isolated: bool = True, name: str = MODEL) -> float:
            return promptfoo.seconds(Path(tempfile.mkdtemp(dir=scratch)), files, isolated=isolated, model=name)

        plain = workload.workspace_files(model)
        folder = workload.workspace_files(model, folder=True)
        hosted = workload.workspace_files(model, hosted=True)
        seconds, isolated, copying = ours(plain), "promptfoo, isolated", theirs(plain)
        return [
            Row("71 cases", seconds, isolated, copying, TARGET),
            Row("71 cases", seconds, "promptfoo, one shared folder", theirs(plain, isolated=False), "below 1"),
            Row("71 cases", seconds, "the model's own time", IDEAL),
            # The baseline has no .opencode/: there, promptfoo would pay for an npm install in each copy.
            Row("with a .opencode/ folder", ours(folder), isolated, copying, TARGET),
            Row(
                "with a hosted provider's entry",
                ours(hosted, workload.HOSTED),
                isolated,
                theirs(hosted, name=workload.HOSTED),
                TARGET,
            ),
            Row("on OpenCode 2", ours(folder, MODEL, "2.2.5"), "the model's own time", IDEAL),
            *(_memory(scratch / version, folder, version) for version in ("1.19.5", "2.2.5")),
        ]


def _memory(root: Path, files: dict[str, str], version: str) -> Row:
    """Ten trials of each case. Memory is the resident size of evalrun and all its children."""
    workload.make_project(root, files)
    command = [sys.executable, "-m", "evalrun", *map(str, workload.run_arguments(MODEL, version)), "--trials", "10"]
    began, sizes = time.perf_counter(), []
    with psutil.Popen(command, cwd=root, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                # A child that has not yet become its program shows its parent's memory a second time.
                settled = [p for p in [process, *process.children(recursive=True)] if time.time() - p.create_time() > 2]
                sizes.append(sum(p.memory_info().rss for p in settled) >> 20)
            time.sleep(0.5)
    if process.returncode:
        raise RuntimeError(f"evalrun exited {process.returncode}")
    quarters = [max(sizes[len(sizes) * n // 4 : len(sizes) * (n + 1) // 4]) for n in range(4)]
    ideal = math.ceil(10 * workload.CASES / workload.AT_ONCE) * workload.CALLS * workload.MODEL_SECONDS
    note = f"peak MB in each quarter: {', '.join(map(str, quarters))} (under 1,000)"
    return Row(f"710 trials on {version}", time.perf_counter() - began, "the model's own time", ideal, note=note)
