import os

import pytest

from tests.runner.harness import make_project
from tests.standin import StandIn


@pytest.mark.opencode
def test_it_finds_the_model_without_calling_it(tmp_path, evalrun):
    with StandIn(lambda _: "Billed.") as model:
        root = make_project(tmp_path, {}, {"opencode.json": model.config()})
        done = evalrun(root, "doctor", "--opencode", "1.19.5", "--model", "local/standin")
    assert (done.returncode, model.requests) == (0, [])
    assert "offers local/standin" in done.stdout
    assert "yes no file outside the workspace is written" in done.stdout


def test_it_says_how_to_mend_each_thing(tmp_path, evalrun):
    done = evalrun(tmp_path, "doctor", "--opencode", "no/such/program", env=os.environ | {"PATH": str(tmp_path)})
    assert done.returncode == 2
    for remedy in ("Install git", "Give the path of `opencode`"):
        assert remedy in done.stdout
