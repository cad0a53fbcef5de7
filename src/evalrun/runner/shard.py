"""Splitting a run's trials among machines that cannot talk to each other."""

import heapq
import re
from collections import defaultdict
from statistics import median_low

from evalrun.errors import InputError
from evalrun.results.record import CaseKey, Run
from evalrun.runner.planned import PlannedTrial

RECENT = 5  # durations of a case that count


def parse_shard(text: str) -> tuple[int, int]:
    """The value of --shard: which share, of how many."""
    found = re.fullmatch(r"(\d+)/(\d+)", text.strip())
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise InputError(f"--shard {text} is no share. Write I/N with I from 1 to N, as in --shard 2/4.")
    return int(found[1]), int(found[2])


def take_shard(
    planned: list[PlannedTrial], index: int, count: int, history: list[Run], model: str = ""
) -> list[PlannedTrial]:
    """Shard `index` of `count`, from 1, longest first. The order of `planned` and of `history` makes no difference."""
    past = _durations(history, model)
    usual = median_low(past.values()) if past else 1

    def cost(trial: PlannedTrial) -> int:
        return 0 if trial.entry.skip else past.get(trial.entry.key, usual)

    loads = [(0, 0, shard) for shard in range(1, min(count, len(planned)) + 1)]  # ms, trials, shard
    taken = []
    for trial in sorted(planned, key=lambda trial: (-cost(trial), trial.entry.key, trial.number, trial.variant.name)):
        load, size, shard = loads[0]
        heapq.heapreplace(loads, (load + cost(trial), size + 1, shard))
        if shard == index:
            taken.append(trial)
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
