import random

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from evalrun.cases.config import Config
from evalrun.cases.plan import Agent, Entry
from evalrun.cases.schema import Case
from evalrun.runner.planned import PlannedTrial
from evalrun.runner.shard import take_shard
from evalrun.transcript.metrics import Metrics
from tests.results.samples import run_of, trial

AGENT = Agent("helper", Config(), None)


def jobs_for(cases, trials=1):
    entries = [Entry(AGENT, f"agents/helper/tests/{id}.yaml", Case(id=str(id)), "") for id in range(cases)]
    return [PlannedTrial(entry, number) for entry in entries for number in range(1, trials + 1)]


def took(durations, **fields):
    return run_of(*(trial(str(id), metrics=Metrics(ms=ms), **fields) for id, ms in enumerate(durations)))


def split(jobs, count, history, model=""):
    shards = [take_shard(jobs, index, count, history, model) for index in range(1, count + 1)]
    return [[(int(job.entry.case.id), job.number) for job in shard] for shard in shards]


@given(st.lists(st.integers(1, 10**6), min_size=1, max_size=20), st.integers(1, 3), st.integers(1, 30))
def test_each_trial_is_on_one_shard_and_no_shard_is_a_whole_trial_behind(durations, trials, count):
    jobs = jobs_for(len(durations), trials)
    shards = split(jobs, count, [took(durations)])
    assert sorted(job for shard in shards for job in shard) == [(int(job.entry.case.id), job.number) for job in jobs]
    loads = [sum(durations[id] for id, _ in shard) for shard in shards]
    assert max(loads) - min(loads) <= max(durations)
    assert split(random.Random(0).sample(jobs, len(jobs)), count, [took(durations)]) == shards


def test_without_history_the_counts_are_even():
    assert [len(shard) for shard in split(jobs_for(10), 4, [])] == [3, 3, 2, 2]


def test_a_sibling_that_stored_its_part_and_another_model_change_nothing():
    history = [took([900, 100, 100, 100])]
    others = [replace(took([1, 1, 1, 900]), shard=(1, 2))] * 3 + [took([1, 1, 900, 1], model="scripted")] * 3
    assert split(jobs_for(4), 2, history + others, "acme/large") == [[(0, 1)], [(1, 1), (2, 1), (3, 1)]]
