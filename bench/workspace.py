"""What a workspace costs in a large project, and what a case's own commands cost."""

import json
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from bench import workload
from bench.timing import Row, best_of, evalrun
from evalrun.environment.scratch import scratch_folder
from tests.environment.pool import Pool
from tests.standin import StandIn
from tests.support import write

LARGE = 20_000


def tree(count: int) -> dict[str, str]:
    return {f"src/{n // 400}/{n // 20}/{n}.js": f"export const value = {n};\n" * 40 for n in range(count)}


def measure() -> list[Row]:
    large, small = _resets(LARGE), _resets(200)
    rows = [Row(f"reset {n} of 20,000 files", large[n], "the same of 200 files", small[n]) for n in large]
    with tempfile.TemporaryDirectory() as name, StandIn(workload.conduct, workload.MODEL_SECONDS, keep=False) as model:
        files = workload.workspace_files(model, folder=True)
        tiny = _run(workload.make_project(Path(name, "tiny"), files))
        big = _run(workload.make_project(Path(name, "big"), files | tree(LARGE)))
        checked = _run(_with_commands(workload.make_project(Path(name, "checked"), files)))
    return [
        *rows,
        Row("71 cases in a project of 20,000 files", big, "in one of 4 files", tiny, "at most 1.25"),
        Row("71 cases with `setup` and `verify` of `true`", checked, "without them", tiny, "at most 1.05"),
    ]


def _run(root: Path) -> float:
    return best_of(1, partial(evalrun, root, *workload.run_arguments()))


def _with_commands(root: Path) -> Path:
    for file in root.glob("agents/*/tests/*.yaml"):
        file.write_text(json.dumps(json.loads(file.read_text()) | {"setup": "true", "verify": ["true"]}))
    return root


def _resets(count: int) -> dict[int, float]:
    """The time to change, list and restore files in a project of this size, by how many they are."""
    with scratch_folder() as scratch, closing(Pool(scratch, scratch / "checkout")) as pool:
        pool.fill({f"project/{name}": text for name, text in tree(count).items()})
        workspace = pool.workspace()

        def trial(changed: int) -> None:
            write(workspace.disk / "project", dict.fromkeys(tree(changed), "changed"))
            if len(workspace.changes()) != changed:
                raise RuntimeError("a change was missed")
            workspace.reset()

        return {changed: best_of(5, partial(trial, changed)) for changed in (1, 100)}
