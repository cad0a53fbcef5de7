import asyncio

from evalrun.cases.schema import SmartApproval, Strategy
from evalrun.opencode.events import PermissionAsked
from evalrun.runner.limits import Throttle
from evalrun.runner.user import User


def schedule(throttle, trials, push_back_in=None):
    """How many were running as each trial started."""
    running = []

    async def trial(number):
        async with throttle.turn():
            running.append(throttle.running)
            for _ in range(200 + 20 * number):  # turns of the loop, which no load on the machine disturbs
                await asyncio.sleep(0)
            if number == push_back_in:
                throttle.push_back()

    async def every():
        await asyncio.gather(*map(trial, range(trials)))

    asyncio.run(every())
    return running


def test_a_batch_waits_for_the_one_before():
    assert schedule(Throttle(8, 0, 3, print), 7) == [1, 2, 3, 1, 2, 3, 1]


def test_a_pause_comes_between_trials_and_not_before_the_first(monkeypatch):
    pauses, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: pauses.append(round(seconds, -2)) or sleep(0))
    schedule(Throttle(1, 1000, None, print), 3)
    assert [pause for pause in pauses if pause] == [1000, 1000]


def test_push_back_halves_the_trials_at_once():
    notes = []
    running = schedule(Throttle(8, 0, None, notes.append), 10, push_back_in=0)
    assert running[7] == 8
    assert running[8] <= 4
    assert notes == ["The provider pushed back. Now running 4 at once."]


def test_the_smart_strategy():
    config = SmartApproval(
        allowed_tools=["write"],
        approve_patterns=["^git "],
        deny_patterns=["push"],
        max_approvals=2,
        default_decision=False,
    )
    user = User(Strategy(type="smart", config=config))
    asked = [("bash", "git push"), ("bash", "ls"), ("bash", "git status"), ("edit", "a.txt"), ("edit", "b.txt")]
    answers = [user.permits(PermissionAsked("", "", "", tool, [pattern])) for tool, pattern in asked]
    assert answers == [False, False, True, True, False]


def test_no_strategy_opens_an_outside_path():
    assert not User(Strategy()).permits(PermissionAsked("", "", "", "external_directory", ["/etc/*"]))
