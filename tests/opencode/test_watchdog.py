"""When a turn is out of time, on a clock of the test's own."""

from types import SimpleNamespace

import pytest

from evalrun.opencode.events import Activity, ProviderError, Retry, Spent, ToolRunning
from evalrun.runner.throttle import Throttle
from evalrun.runner.watchdog import TrialAborted, Watchdog
from evalrun.transcript.model import Call, Usage

TIMEOUT = 100
TRIALS = 8


@pytest.fixture
def turn():
    """One of eight running trials. `wait` lets time pass, while the model answers another trial `every` so often."""
    throttle = Throttle(jobs=TRIALS, delay=0, batch=None, note=lambda _: None)
    throttle.running = TRIALS
    turn = SimpleNamespace(now=0)
    turn.watchdog = Watchdog(TIMEOUT, throttle, lambda: turn.now)

    def progressed(asked_at=None):
        throttle.last_progress = turn.now
        throttle.replies += asked_at is not None

    def wait(seconds, every=None):
        for _ in range(seconds):
            turn.now += 1
            if every and turn.now % every == 0:
                progressed(asked_at=0)
            turn.watchdog.check()

    throttle.progressed, turn.wait = progressed, wait
    return turn


@pytest.mark.parametrize("tool", [None, "task"])
def test_a_trial_or_its_subagent_may_wait_in_line_again_and_again(turn, tool):
    for _ in range(5):
        if tool:
            turn.watchdog.notice(ToolRunning(Call(tool)))
        turn.wait(TRIALS * 90, every=90)
        assert turn.watchdog.activity == "waiting for the model"
        turn.watchdog.notice(Spent(Usage()))


def test_a_turn_that_goes_on_and_on_ends_at_twice_the_time_out(turn):
    with pytest.raises(TrialAborted, match="twice the time-out"):
        for _ in range(100):
            turn.wait(10)
            turn.watchdog.notice(Spent(Usage()))
    assert turn.now == 2 * TIMEOUT + 1


def test_a_server_that_answers_nobody_times_out(turn):
    with pytest.raises(TrialAborted, match="without activity"):
        turn.wait(1000)
    assert turn.now == TIMEOUT


def test_a_request_that_all_others_overtake_times_out(turn):
    with pytest.raises(TrialAborted, match="without activity"):
        turn.wait(1000, every=2)
    assert turn.now < 1.5 * TIMEOUT


@pytest.mark.parametrize("event", [ToolRunning(Call("bash")), Activity(by_model=True)])
def test_other_trials_do_not_excuse_a_silent_command_or_a_broken_off_reply(turn, event):
    turn.watchdog.notice(event)
    with pytest.raises(TrialAborted):
        turn.wait(1000, every=50)
    assert turn.now == TIMEOUT


def test_a_rate_limit_is_waited_out_for_a_minute(turn):
    with pytest.raises(ProviderError, match="Slow down"):
        for attempt, pause in enumerate([2, 4, 8, 10, 10, 10, 10, 10, 10, 10], 1):  # as OpenCode 2 waits
            turn.watchdog.notice(Retry(attempt, "Slow down"))
            turn.wait(pause)
    assert 60 <= turn.now < 70
