"""`evalrun.compare`: two stored runs."""

import os
from pathlib import Path

from evalrun.comparison.outcome import Comparison
from evalrun.comparison.runs import compare_runs
from evalrun.project import find_project
from evalrun.results.stored.branch import find_run


def compare(base: str, head: str = "latest", *, root: str | os.PathLike[str] | None = None) -> Comparison:
    """Say whether the second of two stored runs is worse than the first, as `evalrun compare` does."""
    project = find_project(Path(root) if root else None)
    return compare_runs(find_run(project, base), find_run(project, head))
