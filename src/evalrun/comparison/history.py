"""Stored trials of a comparison's base. They say where to look and what it will cost, and are never evidence."""

from collections.abc import Iterable, Mapping, Sequence

from evalrun.cases.plan import Entry
from evalrun.cases.shaping import same_prompt
from evalrun.comparison.design import CLEAN_PASSES
from evalrun.comparison.evidence import Table
from evalrun.results.record import CaseKey, Run
from evalrun.runner.options import RunOptions

MOST_WEIGHT = 10  # trials; providers drift, so a long history must not outweigh what is seen now
TRIALS_OF_A_DOUBT = 13  # about what a case costs once its head has failed


def stored_trials(
    runs: Sequence[Run], entries: Iterable[Entry], options: RunOptions, opencode: str
) -> dict[CaseKey, Table]:
    """For each case of the base, its trials with the same prompt, model, effort and OpenCode, as a table's base."""
    wanted = {entry.key: entry for entry in entries}
    counts: dict[CaseKey, tuple[int, int]] = {}
    for run in runs:
        if run.opencode != opencode or (options.effort and run.effort != options.effort):
            continue
        for result in run.results:
            entry, prompt = wanted.get(result.key), run.prompts.get(result.agent)
            if not (entry and prompt and same_prompt(prompt, entry.agent.prompt_hash)):
                continue
            if result.hash == entry.hash and result.model == options.model_for(entry) and result.judged:
                passed, judged = counts.get(result.key, (0, 0))
                counts[result.key] = passed + result.passed, judged + result.judged
    return {key: _weighed(passed, judged) for key, (passed, judged) in counts.items()}


def likely_screened_trials(keys: Iterable[CaseKey], history: Mapping[CaseKey, Table]) -> int:
    """What a harmless change will cost. A case with no history is taken to pass."""
    rates = [history[key].base_rate if key in history else 1.0 for key in keys]
    return round(sum(CLEAN_PASSES + (1 - rate**CLEAN_PASSES) * TRIALS_OF_A_DOUBT for rate in rates))


def _weighed(passed: int, judged: int) -> Table:
    trials = min(judged, MOST_WEIGHT)
    return Table(base_passed=round(passed * trials / judged), base_trials=trials)
