"""What every benchmark shares."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    seconds: float
    baseline: str
    baseline_seconds: float
    target: str = ""  # of seconds / baseline_seconds, such as "at most 5"
    note: str = ""


def best_of(times: int, work: Callable[[], object]) -> float:
    """The shortest wall time, which other load on the machine disturbs least."""
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return min(taken)


def evalrun(cwd: Path, *args: object, codes: tuple[int, ...] = (0,)) -> str:
    """Run the command. An unexpected exit code spoils the measurement, so it raises."""
    done = subprocess.run([sys.executable, "-m", "evalrun", *map(str, args)], cwd=cwd, capture_output=True, text=True)
    if done.returncode not in codes:
        raise RuntimeError(f"evalrun {args[0]} exited {done.returncode}:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout
