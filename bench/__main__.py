"""`nox -s bench [-- TOPIC...]` prints a Markdown table for each topic."""

import compileall
import importlib
import sys
from pathlib import Path

import evalrun
from bench.timing import Row

TOPICS = ("startup", "cases", "judge", "history", "dashboard", "compare", "workspace", "runner", "memory")


def line(row: Row) -> str:
    ratio = row.seconds / row.baseline_seconds
    cells = (row.what, f"{row.seconds:.3g}", row.baseline, f"{row.baseline_seconds:.3g}", f"{ratio:.3g}")
    return f"| {' | '.join([*cells, row.target, row.note])} |"


if unknown := set(sys.argv[1:]) - set(TOPICS):
    sys.exit(f"There is no topic {', '.join(unknown)}. Choose from {', '.join(TOPICS)}.")
# As after an install, even where Python is told to write no bytecode.
compileall.compile_dir(Path(evalrun.__file__).parent, quiet=1)
for topic in sys.argv[1:] or TOPICS:
    print(f"\n## {topic}\n\n| What | s | Baseline | s | Ratio | Target | Note |\n|{'---|' * 7}", flush=True)
    print(*map(line, importlib.import_module(f"bench.{topic}").measure()), sep="\n", flush=True)
