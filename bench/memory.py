"""Ten times the standard workload: its time, and whether memory stays flat."""

import math
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from bench import workload
from bench.timing import Row
from tests.standin import MODEL, StandIn


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as name, StandIn(workload.conduct, workload.MODEL_SECONDS, keep=False) as model:
        files = workload.workspace_files(model, folder=True)
        return [_memory(Path(name, version), files, version) for version in ("1.19.5", "2.2.5")]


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
