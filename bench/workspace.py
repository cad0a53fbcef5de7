"""What a workspace costs in a large project."""

import tempfile
from pathlib import Path

from bench import workload
from bench.timing import Row, best_of, evalrun
from evalrun.environment.workspace import Workspace
from tests.standin import StandIn
from tests.support import write

LARGE = 20_000


def tree(count: int) -> dict[str, str]:
    return {f"src/{n // 400}/{n // 20}/{n}.js": f"export const value = {n};\n" * 40 for n in range(count)}


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        small, large = (_slot(scratch / str(count), count) for count in (200, LARGE))
        rows = [
            Row(
                f"reset {changed} of 20,000 files",
                _reset(large, changed),
                "the same of 200 files",
                _reset(small, changed),
            )
            for changed in (1, 100)
        ]
        with StandIn(workload.conduct, workload.MODEL_SECONDS, keep=False) as model:
            files = workload.workspace_files(model, folder=True)
            roots = [workload.make_project(scratch / f"p{n}", files | tree(n)) for n in (LARGE, 0)]
            big, tiny = (best_of(1, lambda root=root: evalrun(root, *workload.run_arguments())) for root in roots)
        return [*rows, Row("71 cases in a project of 20,000 files", big, "in one of 4 files", tiny)]


def _slot(folder: Path, count: int) -> Workspace:
    write(folder / "template" / "project", tree(count))
    slot = Workspace(folder / "slot", folder / "template")
    slot.reset()
    return slot


def _reset(slot: Workspace, changed: int) -> float:
    def trial() -> None:
        write(slot.project, dict.fromkeys(tree(changed), "changed"))
        if len(slot.changes()) != changed:
            raise RuntimeError("a change was missed")
        slot.reset()

    return best_of(5, trial)
