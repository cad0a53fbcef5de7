import os
import signal
import subprocess
import sys

import pytest
from hypothesis import settings

from tests.support import git

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# No test may reach a hosted model or catalogue, or write to a real job's summary.
os.environ["OPENCODE_DISABLE_MODELS_FETCH"] = "1"
os.environ["EVALRUN_TRACEBACK"] = "1"  # so that a crash cannot pass for a run without a verdict
for name in (
    "EVALRUN_MODEL",
    "EVALRUN_GRADER",
    "EVALRUN_API_KEY",
    "GITHUB_ACTIONS",
    "GITHUB_STEP_SUMMARY",
    "GITHUB_OUTPUT",
):
    os.environ.pop(name, None)
# Hundreds of tests start the command, and each would compile all that it imports anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A shell starts a background job with Ctrl-C ignored, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def repo(tmp_path):
    """An empty git repository."""
    root = tmp_path / "repo"
    root.mkdir()
    git(root, "init", "--initial-branch", "main")
    return root


@pytest.fixture
def evalrun():
    """Run the command as a user does."""

    def run(cwd, *args, env=None, timeout=180):
        command = [sys.executable, "-m", "evalrun", *map(str, args)]
        done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=timeout)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
