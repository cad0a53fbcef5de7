"""`evalrun run` on the standard workload, from process start to exit, with sandbox, judging and storing."""

import math
import tempfile
from pathlib import Path

from bench import promptfoo, workload
from bench.timing import Row, best_of, evalrun
from tests.standin import MODEL, StandIn

IDEAL = math.ceil(workload.CASES / workload.AT_ONCE) * workload.CALLS * workload.MODEL_SECONDS
TARGET = "at most 0.25"


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as name, StandIn(workload.conduct, workload.MODEL_SECONDS, keep=False) as model:
        scratch = Path(name)

        def ours(files: dict[str, str], *how: str, jobs: int | None = workload.AT_ONCE) -> float:
            root = workload.make_project(Path(tempfile.mkdtemp(dir=scratch), "project"), files)
            return best_of(1, lambda: evalrun(root, *workload.run_arguments(*how, jobs=jobs)))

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
            Row("with no --jobs", ours(plain, jobs=None), "the same with 16", seconds, "at most 1"),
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
        ]
