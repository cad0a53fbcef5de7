"""`evalrun site build` against MkDocs building an empty Material site."""

import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from bench.made_up_history import many, ninety_days, store
from bench.timing import Row, best_of, evalrun

HISTORIES = [
    ("90 days, 143 runs", lambda: ninety_days(datetime.now(UTC)), ""),
    ("10,000 runs of 71 cases", lambda: many(10_000, 71), "at most 8"),
    ("1,000 runs of 300 cases, 20 agents, 10 models", lambda: many(1000, 300, agents=20, models=10), ""),
]


def empty_build(folder: Path) -> float:
    (folder / "docs").mkdir(parents=True)
    (folder / "docs" / "index.md").write_text("# Empty\n")
    (folder / "mkdocs.yml").write_text("site_name: Empty\ntheme: material\nplugins: []\n")
    command = [sys.executable, "-m", "mkdocs", "build", "--quiet"]
    return best_of(3, lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True))


def measure() -> list[Row]:
    rows = []
    for what, runs, target in HISTORIES:
        with tempfile.TemporaryDirectory() as folder:
            root = store(Path(folder, "project"), list(runs()), publish_last=60).root
            seconds = best_of(3, lambda root=root: evalrun(root, "site", "build"))
            baseline = empty_build(Path(folder, "empty"))
            size = sum(path.stat().st_size for path in (root / "build").rglob("*") if path.is_file())
        note = f"{size / 1e6:.1f} MB" + (" (at most 15)" if target else "")
        rows.append(Row(f"site build: {what}", seconds, "an empty Material build", baseline, target, note))
    return rows
