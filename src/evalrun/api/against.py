"""`run --against`."""

from msgspec.structs import replace

from evalrun.api.finish import finish_played
from evalrun.api.flags import RunFlags
from evalrun.api.result import Reporter, RunResult
from evalrun.cases.plan import Selection
from evalrun.comparison.base import open_base
from evalrun.comparison.findings import Comparison
from evalrun.comparison.gate import plan_gate, play_gate
from evalrun.errors import Exit
from evalrun.grading.user_rules import load_rules
from evalrun.project import Project
from evalrun.report import comparison as comparison_report
from evalrun.runner.options import RunOptions
from evalrun.runner.planned import WORK_TREE, PlannedTrial, Variant
from evalrun.runner.run import RunSpec, play_run
from evalrun.runner.scheduler import Scheduler


def run_against(
    project: Project, selection: Selection, options: RunOptions, reporter: Reporter, *, against: str, flags: RunFlags
) -> RunResult:
    """Play the work tree and the merge base on one model, and compare them."""
    with open_base(project, against) as base:
        extra = flags.get("extra_trials")
        gate = plan_gate(
            project, base, selection, load_rules, scripted=options.scripted, trials=options.trials, extra=extra
        )
        for warning in gate.plan.warnings:
            reporter.warn(warning)
        variants = {"head": WORK_TREE, "base": Variant(name="base", tree=base.project)}

        def named(planned: list[PlannedTrial]) -> list[PlannedTrial]:
            return [replace(trial, variant=variants[str(trial.variant)]) for trial in planned]

        async def strategy(scheduler: Scheduler) -> Comparison:
            return await play_gate(
                gate,
                lambda planned: scheduler.play(named(planned)),
                note=scheduler.note,
                model=options.model,
                halted=lambda: bool(scheduler.stopped),
            )

        spec = RunSpec(
            project=project, options=options, plan=gate.plan, first=named(gate.jobs), most_trials=gate.most_trials
        )
        played = play_run(spec, strategy, reporter)
        report = finish_played(spec, played, reporter, criteria=False)
    if not (report and played.value):
        return RunResult(exit_code=Exit.INTERRUPTED)
    comparison_report.publish(project, played.value)
    return RunResult(exit_code=played.value.exit, reports=[report], comparison=played.value)
