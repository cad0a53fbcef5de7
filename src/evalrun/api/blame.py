"""`evalrun blame`: the changed lines that make cases fall."""

from typing import Unpack

from msgspec.structs import replace

from evalrun.api.against import prepare_gate
from evalrun.api.finish import finish_played
from evalrun.api.flags import PlayFlags, check_flags, options_of, project_of, selection_of
from evalrun.api.result import Reporter
from evalrun.comparison.base import open_base
from evalrun.comparison.blame import LIKELY_TRIALS, MOST_TRIALS, Blame, find_guilty
from evalrun.comparison.gate import Gate, play_gate
from evalrun.comparison.outcome import Comparison
from evalrun.comparison.recent import keep_comparison, recent_comparison
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.report import blame as blame_report
from evalrun.report import comparison as comparison_report
from evalrun.report.pull_request import COMPARISON, write_part
from evalrun.results.local import LocalRun
from evalrun.results.trial import HEAD
from evalrun.runner.options import RunOptions
from evalrun.runner.run import RunSpec, play_run
from evalrun.runner.scheduler import Scheduler


def blame(against: str, *, reporter: Reporter | None = None, **flags: Unpack[PlayFlags]) -> Blame | None:
    """Compare with the merge base, unless that was just done, and search the change. None if it was interrupted."""
    reporter = reporter or Reporter()
    options = replace(one_model(flags), save=False)
    project = project_of(flags)
    with open_base(project, against) as base:
        gate, spec = prepare_gate(project, base, selection_of(flags, project), options, reporter, extra=None)
        earlier, comparison = recent_comparison(project, spec.identity) or (None, None)
        # Who asks for more trials than found no drop wants them played.
        if earlier and comparison and (comparison.falls or not options.trials):
            reporter.note(f"Using the comparison of run {earlier.header.id}.")
            found = _search(gate, spec, reporter, earlier, comparison)
        else:
            found = _compare_and_search(gate, spec, reporter)
    if found:
        _report(project, found, reporter)
    return found


def one_model(flags: PlayFlags) -> RunOptions:
    """The options of a command that takes one model."""
    check_flags(flags, PlayFlags)
    options, *others = options_of(flags)
    if others:
        raise InputError("This command takes one --model. Run it once for each.")
    return options


def _compare_and_search(gate: Gate, spec: RunSpec, reporter: Reporter) -> Blame | None:
    async def strategy(scheduler: Scheduler) -> Blame:
        return await find_guilty(gate, await play_gate(gate, scheduler, spec.options.model), scheduler)

    likely = gate.likely_trials + 2 * LIKELY_TRIALS  # a drop has to be proved first
    spec = replace(spec, likely_trials=likely, most_trials=gate.most_trials + MOST_TRIALS)
    played = play_run(spec, strategy, reporter)
    finish_played(spec, played, OnlyWarnings(reporter), criteria=False)
    if played.local and played.value and played.complete:
        keep_comparison(played.local, spec.identity, played.value.comparison)
    return played.value


def _search(gate: Gate, spec: RunSpec, reporter: Reporter, earlier: LocalRun, comparison: Comparison) -> Blame | None:
    if not comparison.falls:
        return Blame(comparison=comparison)

    async def strategy(scheduler: Scheduler) -> Blame:
        for trial in earlier.each_trial():  # so that `--failed` and the reports still tell of the head
            if trial.variant == HEAD:
                scheduler.local.add(trial)
        return await find_guilty(gate, comparison, scheduler)

    fallen = {fall.key for fall in comparison.falls}
    sample = [trial for trial in spec.first if trial.entry.key in fallen]
    likely = LIKELY_TRIALS + 2 * (len(fallen) - 1)
    spec = replace(spec, first=sample, likely_trials=likely, most_trials=MOST_TRIALS)
    played = play_run(spec, strategy, reporter)
    finish_played(spec, played, OnlyWarnings(reporter), criteria=False)
    return played.value


def _report(project: Project, found: Blame, reporter: Reporter) -> None:
    compared = comparison_report.describe(found.comparison)
    reporter.concluded([*compared, *blame_report.describe(found, project, conversations=True)])
    for warning in write_part(project, COMPARISON, [*compared, *blame_report.describe(found, project)]):
        reporter.warn(warning)


class OnlyWarnings(Reporter):
    """For a run whose own report would only be in the way of the command's."""

    def __init__(self, reporter: Reporter) -> None:
        self.reporter = reporter

    def warn(self, text: str) -> None:
        self.reporter.warn(text)
