"""Splitting a run's trials among machines that cannot talk to each other."""

import heapq
from collections import defaultdict
from statistics import median_low

from evalrun.results.record import CaseKey, Run
from evalrun.runner.planned import PlannedTrial

RECENT = 5  # durations of a case that count


def take_shard(
    jobs: list[PlannedTrial], index: int, count: int, history: list[Run], model: str = ""
) -> list[PlannedTrial]:
    """Shard `index` of `count`, from 1, longest first. The order of `jobs` and of `history` makes no difference."""
    past = _durations(history, model)
    usual = median_low(past.values()) if past else 1

    def cost(job: PlannedTrial) -> int:
        return 0 if job.entry.skip else past.get(job.entry.key, usual)

    loads = [(0, 0, shard) for shard in range(1, min(count, len(jobs)) + 1)]  # ms, jobs, shard
    taken = []
    for job in sorted(jobs, key=lambda job: (-cost(job), job.entry.key, job.number, job.side)):
        load, size, shard = loads[0]
        heapq.heapreplace(loads, (load + cost(job), size + 1, shard))
        if shard == index:
            taken.append(job)
    return taken


def _durations(history: list[Run], model: str) -> dict[CaseKey, int]:
    """Each case's usual ms for a trial, on this model if it has ever run."""
    by_model: dict[bool, dict[CaseKey, list[int]]] = {True: defaultdict(list), False: defaultdict(list)}
    for run in sorted(history, key=lambda run: run.id):
        if run.shard:  # a sibling may have stored its part already
            continue
        for result in run.results:
            if result.trials and result.metrics.ms:
                by_model[result.model == model][result.key].append(max(1, result.metrics.ms // result.trials))
    return {key: median_low(times[-RECENT:]) for key, times in (by_model[True] or by_model[False]).items()}
