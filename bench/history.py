"""The `results` commands and the end of a run, against what git or Python alone needs for the same data."""

import json
import random
import subprocess
import sys
import tempfile
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from bench.made_up_history import failed_trial, many, store
from bench.timing import Row, best_of, evalrun
from evalrun.api.finish import finish
from evalrun.git import git
from evalrun.project import Project
from evalrun.results.build import new_run
from evalrun.results.local import LocalRun
from evalrun.results.record import Run
from evalrun.results.stored import branch
from evalrun.results.trial import Trial
from evalrun.rules.verdict import Verdict

CASES = 71
START_UP = "evalrun results list with no run"


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        empty = store(folder / "empty", [])
        start_up = best_of(3, lambda: evalrun(empty.root, "results", "list"))
        rows = [row for runs in (10, 10_000) for row in _on_history(folder / f"{runs}", runs, start_up)]
        rows += [_merge(folder / f"merge-{trials}", trials, start_up) for trials in (1, 100)]
        rows += [_import(folder / f"import-{files}", files, start_up) for files in (10, 1000)]
        return [*rows, _append(folder / "size")]


def _on_history(folder: Path, count: int, start_up: float) -> list[Row]:
    project = store(folder / "project", list(many(count, CASES)))
    root = project.root
    git(folder, "clone", "--bare", root, "origin.git")
    git(root, "remote", "add", "origin", str(folder / "origin.git"))
    sample = next(many(1, CASES))

    def end_a_run() -> None:
        _finish(project, _trials(sample, 1))

    def push() -> float:
        end_a_run()
        return best_of(1, lambda: evalrun(root, "results", "push"))

    unpack = ["git", "-C", root, "cat-file", "--batch", "--batch-all-objects", "--unordered", "--buffer"]
    bare = best_of(3, lambda: subprocess.run(unpack, stdout=subprocess.DEVNULL, check=True))
    read = best_of(3, lambda: sum(1 for _ in branch.iter_runs(project, sys.exit)))
    size = f"{count:,} runs of {CASES} cases"
    rows = [Row(f"read {size}", read, "git cat-file of the same files", bare)]
    for args in (["list"], ["list", "--json"], ["show"], ["pull"]):
        seconds = best_of(2, lambda args=args: evalrun(root, "results", *args))
        rows.append(Row(f"results {' '.join(args)}: {size}", seconds, START_UP, start_up))
    rows.append(Row(f"results push: one run onto {size}", min(push(), push()), START_UP, start_up))
    return [*rows, Row(f"report and store a run: onto {size}", best_of(3, end_a_run), START_UP, start_up)]


def _trials(run: Run, each: int) -> list[Trial]:
    trials = []
    for result in run.results:
        for number in range(1, each + 1):
            trial = failed_trial(result)
            trial.number, trial.metrics = number, result.metrics
            trial.verdict = (
                trial.verdict if result.failed else Verdict("pass", 100, dict.fromkeys(result.rules, "pass"))
            )
            trials.append(trial)
    return trials


def _finish(project: Project, trials: list[Trial], shard: tuple[int, int] | None = None) -> None:
    local = LocalRun.create(project, new_run(project, "full", shard=shard), "")
    for trial in trials:
        local.add(trial)
    with redirect_stdout(StringIO()):
        finish(project, local, {}, ms=1, save=True)


def _merge(folder: Path, each: int, start_up: float) -> Row:
    project = store(folder, [])
    trials = _trials(next(many(1, CASES)), each)
    for index in range(4):
        _finish(project, trials[index::4], (index + 1, 4))
    seconds = best_of(2, lambda: evalrun(folder, "results", "merge", codes=(1,)))
    return Row(f"results merge: {len(trials):,} trials in 4 shards", seconds, START_UP, start_up)


def _import(folder: Path, files: int, start_up: float) -> Row:
    store(folder, [])
    rng = random.Random(1)
    for number in range(files):
        tests = [{"id": f"case-{n}", "passed": True, "duration_ms": rng.randrange(90_000)} for n in range(CASES)]
        meta = {"timestamp": f"2026-01-01T00:{number // 60:02}:{number % 60:02}Z", "agent": "a", "model": "acme/large"}
        content = {"meta": meta, "summary": {"passed": CASES, "failed": 0}, "tests": tests}
        (folder / f"{number}.json").write_text(json.dumps(content, indent=2))
    seconds = best_of(1, lambda: evalrun(folder, "results", "import", "."))
    return Row(f"results import: {files:,} files", seconds, START_UP, start_up)


def _append(folder: Path) -> Row:
    """A commit for each run, as real use makes them, and what each then takes in a pack."""
    project = store(folder, [])
    runs = list(many(100, CASES))
    seconds = best_of(1, lambda: [branch.append(project, [run]) for run in runs]) / len(runs)
    git(folder, "gc", "--quiet")
    size = sum(path.stat().st_size for path in folder.glob(".git/objects/pack/*.pack")) / len(runs)
    bare = best_of(5, lambda: git(folder, "rev-parse", branch.BRANCH))
    return Row("store one run", seconds, "one git process", bare, note=f"{size / 1000:.1f} KB packed (about 2)")
