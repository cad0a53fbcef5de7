"""`evalrun.run`: play the selected cases on each model."""

from typing import Unpack

from msgspec.structs import replace

from evalrun.api.against import run_against, selected
from evalrun.api.baseline import run_baseline
from evalrun.api.finish import finish_played
from evalrun.api.flags import RunFlags, check_flags, options_of, project_of, selection_of
from evalrun.api.plans import controls_plan, unjudged_plan
from evalrun.api.result import Reporter, RunResult
from evalrun.cases.plan import Entry, Plan, Selection
from evalrun.cases.select import select
from evalrun.errors import Exit, InputError, gravest
from evalrun.grading.recordings import check_recording
from evalrun.grading.user_rules import load_rules
from evalrun.project import Project
from evalrun.report import models as models_report
from evalrun.results.stored.branch import read_runs
from evalrun.results.trial import SCRIPTED
from evalrun.runner.options import RunOptions
from evalrun.runner.planned import PlannedTrial
from evalrun.runner.run import RECENT_RUNS, RunSpec, play_run
from evalrun.runner.scheduler import Scheduler
from evalrun.runner.shard import parse_shard, take_shard

# Of each pair, a run can have one.
CLASHES = [
    *(("against", other) for other in ("shard", "controls", "record", "no_evaluators", "baseline")),
    *(("baseline", other) for other in ("shard", "controls", "record", "no_evaluators")),
    ("controls", "no_evaluators"),
]
NEEDS = {"blame": "against", "extra_trials": "against", "baseline": "skill"}


def run(*, reporter: Reporter | None = None, **flags: Unpack[RunFlags]) -> RunResult:
    """Play cases on OpenCode, grade them, write the reports and store the run, as `evalrun run` does.

    The keyword arguments are that command's flags: `run(agent="helper", tier="core", no_save=True)`. Nothing is
    printed. A failing agent shows in the result's `exit_code`. Bad input raises `InputError`, and a fault that stops
    the whole run, such as a refused key, raises `HarnessError`.
    """
    reporter = reporter or Reporter()
    all_options = _checked_options(flags)
    project = project_of(flags)
    selection = selection_of(flags, project)
    if selection.only == set():
        reporter.note("Nothing failed in the last run.")
        return RunResult(exit_code=Exit.PASSED)

    results: list[RunResult] = []
    for options in all_options:
        results.append(_run_on_model(project, selection, options, flags, reporter))
        if results[-1].exit_code == Exit.INTERRUPTED:
            break
    reports = [report for result in results for report in result.reports]
    if len(reports) > 1:
        reporter.concluded(models_report.describe(reports))
    exit_code = gravest(result.exit_code for result in results)
    comparison = next(result.comparison for result in results if result.exit_code == exit_code)
    return RunResult(exit_code=exit_code, reports=reports, comparison=comparison)


def list_cases(*, reporter: Reporter | None = None, **flags: Unpack[RunFlags]) -> list[Entry]:
    """The cases of the work tree that `run` would play with these flags."""
    _checked_options(flags)
    project = project_of(flags)
    selection = selection_of(flags, project)
    if selection.only == set():
        return []
    if against := flags.get("against"):
        return selected(project, selection, against).entries
    return _plan(flags, project, selection, reporter or Reporter()).entries


def _plan(flags: RunFlags, project: Project, selection: Selection, reporter: Reporter) -> Plan:
    plan = select(project, selection, load_rules)
    for warning in plan.warnings:
        reporter.warn(warning)
    if flags.get("controls"):
        return controls_plan(plan)
    return unjudged_plan(plan) if flags.get("no_evaluators") else plan


def _checked_options(flags: RunFlags) -> list[RunOptions]:
    """The options of one run for each model, if the flags go together."""
    check_flags(flags, RunFlags)
    given = {name for name, value in flags.items() if value is not None and value is not False}
    for one, other in CLASHES:
        if {one, other} <= given:
            raise InputError(f"{_flag(one)} and {_flag(other)} do not go together. Leave one out.")
    for name, needed in NEEDS.items():
        if name in given and needed not in given:
            raise InputError(f"{_flag(name)} needs {_flag(needed)}. Add that, or leave it out.")
    if "controls" in given and not flags.get("model"):
        flags = flags | {"model": SCRIPTED}
    all_options = options_of(flags)
    if "controls" in given and not all(options.scripted for options in all_options):
        raise InputError("--controls plays scripts and judges them. Leave --model out.")
    if "record" in given and any(options.scripted for options in all_options):
        raise InputError("--record saves what a real model does. Name one with --model.")
    if len(all_options) > 1 and (single := given & {"record", "shard"}):
        raise InputError(f"{_flag(single.pop())} takes one --model. Run the command once for each.")
    switches = {name: name in given for name in ("controls", "record", "csv")}
    return [replace(options, **switches) for options in all_options]


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _run_on_model(
    project: Project, selection: Selection, options: RunOptions, flags: RunFlags, reporter: Reporter
) -> RunResult:
    if against := flags.get("against"):
        return run_against(project, selection, options, reporter, against=against, flags=flags)
    plan = _plan(flags, project, selection, reporter)
    if flags.get("baseline"):
        return run_baseline(project, plan, options, reporter)
    spec = RunSpec(project=project, options=options, plan=plan, first=_planned_trials(plan, options))
    if shard := flags.get("shard"):
        spec = _share_of(spec, parse_shard(shard))

    async def play_all(scheduler: Scheduler) -> None:
        await scheduler.play(spec.first)
        for trial in map(check_recording, spec.plan.recordings):
            scheduler.local.add(trial)
            reporter.finished(trial)

    report = finish_played(spec, play_run(spec, play_all, reporter), reporter)
    if not report:
        return RunResult(exit_code=Exit.INTERRUPTED)
    return RunResult(exit_code=report.exit_code, reports=[report])


def _planned_trials(plan: Plan, options: RunOptions) -> list[PlannedTrial]:
    """Every case has its first trial before any has its second."""
    planned = [
        PlannedTrial(entry=entry, number=number)
        for entry in plan.entries
        for number in range(1, options.trials_for(entry) + 1)
    ]
    return sorted(planned, key=lambda trial: trial.number)


def _share_of(spec: RunSpec, shard: tuple[int, int]) -> RunSpec:
    """The part of a run that one shard plays. The first also grades the recorded sessions."""
    history, _ = read_runs(spec.project, RECENT_RUNS)
    plan, model = spec.plan, spec.options.model
    played = [(trial.entry.key, trial.entry.hash, trial.number, model) for trial in spec.first]
    recorded = [(recording.entry.key, recording.entry.hash, 1) for recording in plan.recordings]
    return replace(
        spec,
        plan=plan if shard[0] == 1 else replace(plan, recordings=[]),
        first=take_shard(spec.first, *shard, history, model=model),
        shard=shard,
        all_shards=[*played, *recorded],
    )
