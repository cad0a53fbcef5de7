"""`run --skill NAME --baseline`: whether a skill helps, and what it costs."""

from msgspec.structs import replace

from evalrun.api.finish import finish_played
from evalrun.api.result import Reporter, RunResult
from evalrun.cases.plan import Plan
from evalrun.comparison.baseline import VERDICTS, baseline_cases, baseline_sides
from evalrun.comparison.rounds import PlayedRounds
from evalrun.comparison.verdicts import compare
from evalrun.errors import Exit, InputError, gravest
from evalrun.project import Project
from evalrun.report import baseline as baseline_report
from evalrun.report.pull_request import write_document
from evalrun.results.stored.experiments import Baseline, store_experiment
from evalrun.runner.options import RunOptions
from evalrun.runner.planned import PlannedTrial
from evalrun.runner.run import RunSpec, play_run
from evalrun.runner.scheduler import Scheduler


def run_baseline(project: Project, plan: Plan, options: RunOptions, reporter: Reporter) -> RunResult:
    """Play a skill's cases with it and without it. It is a usual run too, which a skill that hurts fails."""
    if options.scripted:
        raise InputError("--baseline needs a real model: a script does the same without the skill. Add --model.")
    sides = baseline_sides(plan.entries, options.trials)
    if not (sides.pairs and (skill := plan.entries[0].agent.skill)):
        raise InputError("--baseline needs cases of the skill; trigger queries have no baseline. Add evals/evals.json.")
    triggers = [
        PlannedTrial(entry=entry, number=number)
        for entry in plan.entries
        if entry.key not in sides.design.keys
        for number in range(1, options.trials_for(entry) + 1)
    ]
    first = [*sides.first_trials, *triggers]
    spec = RunSpec(
        project=project, options=options, plan=plan, first=first, most_trials=len(first) + sides.design.budget
    )

    async def strategy(scheduler: Scheduler) -> PlayedRounds:
        rounds = await sides.play(scheduler)
        await scheduler.play(triggers)
        return rounds

    played = play_run(spec, strategy, reporter)
    report = finish_played(spec, played, reporter)
    if not (report and played.local and played.value):
        return RunResult(exit_code=Exit.INTERRUPTED)
    comparison = compare(played.value.rounds, played.value.design, stopped=bool(played.stopped))
    baseline = Baseline(
        run=replace(played.local.header, grader=report.run.grader),
        agent=plan.entries[0].agent.key,
        model=options.model_for(plan.entries[0]),
        trials=sum(one.trials for one in played.value.rounds),
        skill=skill.name,
        verdict=VERDICTS[comparison.whole.verdict],
        cases=baseline_cases(played.value),
    )
    blocks = baseline_report.describe(baseline, comparison)
    reporter.concluded(blocks)
    warnings = write_document(project, "baseline.md", blocks)
    if played.complete and options.save:
        try:
            store_experiment(project, baseline)
        except InputError as error:
            warnings.append(f"{error} The baseline is not stored; results/baseline.md has it.")
    for warning in warnings:
        reporter.warn(warning)
    hurts = [Exit.FAILED] if baseline.verdict == "hurts" else []
    return RunResult(exit_code=gravest([report.exit_code, *hurts]), reports=[report], comparison=comparison)
