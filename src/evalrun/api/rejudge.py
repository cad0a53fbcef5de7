"""`judge --run`: a local run graded again, reported like a new one."""

from evalrun.api.asking import open_grader
from evalrun.api.finish import configs_of, finish
from evalrun.api.result import Reporter
from evalrun.cases.config import Config
from evalrun.errors import InputError
from evalrun.grading.regrade import regrade, todays_plan
from evalrun.project import Project
from evalrun.report.content import Report
from evalrun.results.local import LocalRun
from evalrun.results.trial import HEAD
from evalrun.runner.options import RunOptions
from evalrun.runner.signals import run_until_signal


def judge_run(project: Project, name: str, options: RunOptions, *, save: bool, reporter: Reporter | None) -> Report:
    """Grade the run of this name by today's cases and rules. The old run stays as it is."""
    reporter = reporter or Reporter()
    old = LocalRun.open(project, name)
    if save and not old.finished:
        raise InputError(f"Run {old.header.id} is unfinished, so it cannot be stored. Finish it with --resume.")
    plan = todays_plan(project, old)
    configs = configs_of(plan)
    before = {(trial.key, trial.number): trial.verdict.status for trial in old.trials() if trial.variant == HEAD}

    async def graded() -> LocalRun:
        config = next(iter(configs.values()), Config())
        async with open_grader(project, config, options, len(before), reporter) as grader:
            return await regrade(project, old, plan, grader)

    new = run_until_signal(graded())
    changed = [trial for trial in new.trials() if trial.verdict.status != before[trial.key, trial.number]]
    reporter.note(f"Judged run {old.header.id} again. Trials whose verdict changed: {len(changed)}.")
    for trial in changed:
        reporter.note(f"  {trial.agent}  {trial.id}: {before[trial.key, trial.number]} -> {trial.verdict.status}")
    ms = old.record().ms if old.finished else 0
    return finish(project, new, configs, reporter=reporter, ms=ms, save=save, why_unsaved="add --save")
