"""A run that is stopped from outside, and two runs at once."""

import signal
import time
from contextlib import suppress

import psutil
import pytest

from tests.runner.harness import doing, make_project, play, start, wait
from tests.standin import MODEL, StandIn
from tests.support import git

pytestmark = pytest.mark.opencode


def eventually(condition):
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("version", "sent", "code"),
    [
        ("1.19.5", signal.SIGINT, 130),
        ("1.19.5", signal.SIGKILL, -9),
        ("2.2.5", signal.SIGTERM, 130),
        ("2.2.5", signal.SIGKILL, -9),
    ],
)
def test_nothing_stays_behind_and_resume_runs_only_the_rest(tmp_path, version, sent, code):
    resumed = False

    def conduct(request):
        return {"bash": "sleep 765"} if "[b]" in request.prompt and not resumed else "Done."

    def family():
        with suppress(psutil.NoSuchProcess):  # a short-lived child ended while we looked
            found = psutil.Process(process.pid).children(recursive=True)
            return found if any(child.name() == "sleep" for child in found) else None

    with StandIn(conduct) as model:
        cases = {name: {"prompt": f"[{name}] Go. No need to ask."} for name in "abc"}
        root = make_project(tmp_path, cases, {"opencode.json": model.config()})
        process = start(root, "--model", MODEL, "--jobs", 1, version=version)
        started = eventually(family)
        workspace = model.requests[-1].directory
        process.send_signal(sent)
        stopped = wait(root, process)
        assert (stopped.code, stopped.statuses) == (code, {"a": "pass"})
        eventually(lambda: not any(map(alive, started)) and not workspace.parent.parent.exists())

        resumed = True
        model.requests.clear()
        run = play(root, "--model", MODEL, "--resume", version=version)
    assert (run.code, run.statuses) == (0, dict.fromkeys("abc", "pass"))
    assert sorted(request.prompt[:3] for request in model.requests) == ["[b]", "[c]"]


def test_two_runs_at_once_in_one_checkout(tmp_path):
    root = make_project(tmp_path, {name: doing({"bash": f"sleep 1; touch {name}"}) for name in "ab"})
    runs = [wait(root, process) for process in [start(root), start(root)]]
    assert [run.code for run in runs] == [0, 0]
    assert git(root, "ls-tree", "-r", "--name-only", "refs/heads/results").count("history/") == 2
