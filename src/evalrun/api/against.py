"""`run --against`: the work tree beside the merge base."""

from msgspec.structs import replace

from evalrun.api.finish import finish_played
from evalrun.api.flags import RunFlags
from evalrun.api.result import Reporter, RunResult
from evalrun.cases.plan import Plan, Selection
from evalrun.comparison import blame
from evalrun.comparison.base import Base, open_base
from evalrun.comparison.gate import Gate, plan_gate, play_gate
from evalrun.comparison.history import stored_trials
from evalrun.comparison.recent import keep_comparison
from evalrun.errors import Exit
from evalrun.grading.user_rules import load_rules
from evalrun.opencode.install import find_opencode
from evalrun.project import Project
from evalrun.report import blame as blame_report
from evalrun.report import comparison as comparison_report
from evalrun.report.pull_request import COMPARISON, write_part
from evalrun.results.build import digest
from evalrun.results.stored.branch import read_runs
from evalrun.runner.options import RunOptions
from evalrun.runner.run import RECENT_RUNS, RunSpec, play_run
from evalrun.runner.scheduler import Scheduler


def run_against(
    project: Project, selection: Selection, options: RunOptions, reporter: Reporter, *, against: str, flags: RunFlags
) -> RunResult:
    """Compare the two on one model. With `blame`, go on to the hunks behind a `worse`."""
    with open_base(project, against) as base:
        gate, spec = prepare_gate(project, base, selection, options, reporter, extra=flags.get("extra_trials"))
        if flags.get("blame"):
            spec = replace(spec, most_trials=gate.most_trials + blame.MOST_TRIALS)

        async def strategy(scheduler: Scheduler) -> blame.Blame:
            comparison = await play_gate(gate, scheduler, options.model)
            if flags.get("blame"):
                return await blame.find_guilty(gate, comparison, scheduler)
            return blame.Blame(comparison=comparison)

        played = play_run(spec, strategy, reporter)
        report = finish_played(spec, played, reporter, criteria=False)
    if not (report and played.local and played.value):
        return RunResult(exit_code=Exit.INTERRUPTED)
    comparison = played.value.comparison
    if played.complete:
        keep_comparison(played.local, spec.identity, comparison)
    blocks = comparison_report.describe(comparison)
    if flags.get("blame") and comparison.falls:
        blocks += blame_report.describe(played.value, project)
    reporter.concluded(blocks)
    for warning in write_part(project, COMPARISON, blocks):
        reporter.warn(warning)
    return RunResult(exit_code=comparison.exit_code, reports=[report], comparison=comparison)


def selected(project: Project, selection: Selection, against: str) -> Plan:
    """The cases that a comparison would play on the head."""
    with open_base(project, against) as base:
        return plan_gate(project, base, selection, load_rules, scripted=True).plan


def prepare_gate(
    project: Project, base: Base, selection: Selection, options: RunOptions, reporter: Reporter, *, extra: int | None
) -> tuple[Gate, RunSpec]:
    """The comparison, steered by the stored runs, and the run that plays it."""
    gate = plan_gate(
        project, base, selection, load_rules, scripted=options.scripted, trials=options.trials, extra=extra
    )
    for warning in gate.plan.warnings:
        reporter.warn(warning)
    opencode = find_opencode(options.opencode).version
    if not gate.sides.design.trials:
        runs, _ = read_runs(project, RECENT_RUNS)
        on_base = [pair.base for pair in gate.sides.pairs if pair.base]
        gate.sides.design.history = stored_trials(runs, on_base, options, opencode)
    asked = (gate.identity, options.model, options.effort, options.grader, options.sandbox, opencode)
    spec = RunSpec(
        project=project,
        options=options,
        plan=gate.plan,
        first=gate.sides.first_trials,
        likely_trials=None if options.scripted else gate.likely_trials,
        most_trials=gate.most_trials,
        identity=digest(repr(asked).encode()),
    )
    return gate, spec
