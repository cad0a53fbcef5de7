import os
import subprocess
import sys

import pytest
import typer.main

from evalrun.cli.flags import refuse_repeated_flags
from evalrun.cli.main import build_app


def test_version_and_short_help(tmp_path, evalrun):
    assert evalrun(tmp_path, "--version").stdout.startswith("evalrun 0.")
    assert "Example:" in evalrun(tmp_path, "run", "-h").stdout


def test_a_closed_pipe_does_not_change_the_exit_code(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-m", "evalrun", "rules"], cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    "words",
    [
        ["run", "--agent", "a", "--agent", "b"],
        ["run", "--batch", "1", "--batch-size=2"],
        ["judge", "x.json", "--grader", "p/a", "--grader", "p/b"],
        ["results", "push", "--remote", "a", "--remote", "b"],
    ],
)
def test_no_flag_drops_a_repeated_value(tmp_path, evalrun, words):
    done = evalrun(tmp_path, *words)
    assert done.returncode == 2
    assert "is given twice" in done.stderr


def test_a_flag_that_takes_many_values_or_the_same_one_may_be_repeated():
    words = ["run", "--tag", "a", "--tag", "b", "--tier", "core", "--tier=core", "--csv", "--csv", "--case", "--tier"]
    assert refuse_repeated_flags(typer.main.get_command(build_app()), words) is None


def test_a_crash_of_ours_is_no_failure_of_the_agent(repo):
    crash = "import evalrun.project as p, evalrun.cli.main as m; p.find_project = lambda *_: 1 / 0; m.main()"
    env = os.environ | {"EVALRUN_TRACEBACK": ""}
    done = subprocess.run([sys.executable, "-c", crash, "validate"], cwd=repo, env=env, capture_output=True, text=True)
    assert done.returncode == 3
    assert done.stderr.startswith("error: evalrun itself failed, so there is no verdict: ZeroDivisionError")
    assert "Traceback" not in done.stderr
