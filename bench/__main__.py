"""`nox -s bench [-- TOPIC...]` prints a Markdown table for each topic."""

import importlib
import sys

from bench.timing import Row

TOPICS = ("startup", "cases", "judge", "history", "dashboard", "compare", "workspace", "runner")


def line(row: Row) -> str:
    ratio = row.seconds / row.baseline_seconds
    cells = (row.what, f"{row.seconds:.3g}", row.baseline, f"{row.baseline_seconds:.3g}", f"{ratio:.3g}")
    return f"| {' | '.join([*cells, row.target, row.note])} |"


if unknown := set(sys.argv[1:]) - set(TOPICS):
    sys.exit(f"There is no topic {', '.join(unknown)}. Choose from {', '.join(TOPICS)}.")
for topic in sys.argv[1:] or TOPICS:
    print(f"\n## {topic}\n\n| What | s | Baseline | s | Ratio | Target | Note |\n|{'---|' * 7}", flush=True)
    print(*map(line, importlib.import_module(f"bench.{topic}").measure()), sep="\n", flush=True)
