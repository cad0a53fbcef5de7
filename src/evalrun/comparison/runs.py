"""Comparing two stored runs, which nobody planned to be alike."""

from collections.abc import Iterable

from evalrun.comparison.design import Design
from evalrun.comparison.outcome import Changes, Comparison
from evalrun.comparison.series import Round
from evalrun.comparison.verdicts import compare, compare_scripted
from evalrun.errors import InputError
from evalrun.results.record import CaseKey, Result, Run
from evalrun.results.totals import played
from evalrun.results.trial import SCRIPTED


def compare_runs(base: Run, head: Run) -> Comparison:
    """Only cases that are the same in both runs count: a case that was made easier would hide a drop."""
    before, after = _by_key(base), _by_key(head)
    shared = before.keys() & after.keys()
    changed = {key for key in shared if before[key].hash and after[key].hash and before[key].hash != after[key].hash}
    keys = sorted(shared - changed)
    sides = Round("fixed", [before[key] for key in keys], [after[key] for key in keys])
    models = [_listed(result.model for result in results.values()) for results in (before, after)]
    if models.count(SCRIPTED) == 1 and before and after:
        raise InputError(
            f"The runs are not alike: the model was {models[0]}, then {models[1]}. A script says nothing of a real "
            "model, so choose two runs of one kind from `evalrun results list`."
        )

    design = Design(keys=keys, trials=1)  # one fixed round, of whatever size, and no budget for more
    comparison = compare_scripted([sides], design) if SCRIPTED in models else compare([sides], design)
    if not keys:
        comparison.whole.verdict, comparison.whole.why = "too few trials", "the runs have no case in common"
    comparison.base, comparison.head = _label(base), _label(head)
    comparison.model = models[0] if models[0] == models[1] else f"{models[0]}, then {models[1]}"
    comparison.changes = Changes(sorted(after.keys() - shared), sorted(changed), sorted(before.keys() - shared))

    unlike = {"the model": models, "OpenCode": [base.opencode or "unknown", head.opencode or "unknown"]}
    differences = [f"{what} was {old}, then {new}" for what, (old, new) in unlike.items() if old != new]
    if len(keys) < len(before.keys() | after.keys()):
        differences.append("the cases differ, and only those that are the same in both were compared")
    if differences:
        comparison.notes.append(f"The runs are not alike: {'; '.join(differences)}.")
    if base.id == head.id:
        comparison.notes.append("Both sides are the same run.")
    elif base.timestamp > head.timestamp:
        comparison.notes.append("The first run, which is taken as the base, is the newer one.")
    return comparison


def _by_key(run: Run) -> dict[CaseKey, Result]:
    return {result.key: result for result in played(run.results) if result.status != "skip"}


def _listed(names: Iterable[str]) -> str:
    return ", ".join(sorted(set(names))) or "none"


def _label(run: Run) -> str:
    details = [run.tier, run.commit[:8], run.variant and f"variant {run.variant}"]
    return f"run {run.id} ({', '.join(filter(None, details))})"
