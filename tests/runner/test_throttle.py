import asyncio
from types import SimpleNamespace

import pytest

from evalrun.runner.throttle import Throttle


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
    assert schedule(Throttle(jobs=8, delay=0, batch=3, note=print), 7) == [1, 2, 3, 1, 2, 3, 1]


def test_a_pause_comes_between_trials_and_not_before_the_first(monkeypatch):
    pauses, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: pauses.append(round(seconds, -2)) or sleep(0))
    schedule(Throttle(jobs=1, delay=1000, batch=None, note=print), 3)
    assert [pause for pause in pauses if pause] == [1000, 1000]


def test_push_back_halves_the_trials_at_once():
    notes = []
    running = schedule(Throttle(jobs=8, delay=0, batch=None, note=notes.append), 10, push_back_in=0)
    assert running[7] == 8
    assert running[8] <= 4
    assert notes == ["The provider pushed back. Now running 4 at once."]


@pytest.fixture
def world(monkeypatch):
    """A clock and a machine that the test sets."""
    world = SimpleNamespace(now=1000.0, cpu=20, memory=2**34)
    monkeypatch.setattr("evalrun.runner.throttle.time", SimpleNamespace(monotonic=lambda: world.now))
    machine = SimpleNamespace(
        cpu_percent=lambda: world.cpu, virtual_memory=lambda: SimpleNamespace(available=world.memory)
    )
    monkeypatch.setattr("evalrun.runner.throttle.psutil", machine)
    return world


def allowed_after(world, waits, throttle=None, apart=1):
    """How many may run once replies that took so long have come, so many seconds apart."""
    throttle = throttle or Throttle(jobs=None, delay=0, batch=None, note=print)
    for wait in waits:
        throttle.running = throttle.allowed
        world.now += apart
        throttle.progressed(asked_at=world.now - wait)
    return throttle.allowed


def test_with_no_jobs_the_number_grows_while_all_keep_up(world):
    assert allowed_after(world, [1] * 8) == 16
    assert allowed_after(world, [2, 30, 5, 20, 3, 40, 9, 25] * 5) == 32


def test_a_fixed_number_stays(world):
    assert allowed_after(world, [1] * 8, Throttle(jobs=3, delay=0, batch=None, note=print)) == 3


def test_it_falls_where_the_provider_answers_one_request_at_a_time(world):
    assert allowed_after(world, [10, 20, 30, 40, 50, 60, 70, 80, 80, 80, 70, 60], apart=10) < 6


@pytest.mark.parametrize(("lack", "left"), [({"cpu": 100}, 8), ({"memory": 2**20}, 1)])
def test_it_falls_when_the_machine_does_not_keep_up(world, lack, left):
    throttle = Throttle(jobs=None, delay=0, batch=None, note=print)
    assert allowed_after(world, [1] * 12, throttle) == 20
    vars(world).update(lack)
    assert allowed_after(world, [1] * 30, throttle) == left
