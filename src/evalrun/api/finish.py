"""The end of a run: its reports, its place on the results branch and its exit code."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from evalrun.api.result import Reporter
from evalrun.cases.config import Config
from evalrun.cases.plan import Plan
from evalrun.errors import Exit, InputError
from evalrun.project import Project
from evalrun.report import junit, latest, markdown, sheet
from evalrun.report.content import Report
from evalrun.results.build import by_case, summarise
from evalrun.results.criteria import Check, Decision, decide
from evalrun.results.folder import write_atomic, write_outputs
from evalrun.results.local import LocalRun, prune
from evalrun.results.record import Run
from evalrun.results.shards import write_shard
from evalrun.results.stored.pending import store_pending
from evalrun.results.trial import HEAD
from evalrun.runner.run import Played, RunSpec
from evalrun.wording import counted

NEVER_STORED = {"controls": "--controls", "unjudged": "--no-evaluators"}  # by the run's tier


def finish_played(spec: RunSpec, played: Played[Any], reporter: Reporter, *, criteria: bool = True) -> Report | None:
    """Report and store a run that was just played, then raise the fault that ended it, if one did.

    None when it was interrupted before its first trial.
    """
    if not played.local:
        return None
    report = finish(
        spec.project,
        played.local,
        configs_of(spec.plan),
        reporter=reporter,
        ms=played.ms,
        save=spec.options.save,
        csv=spec.options.csv,
        complete=played.complete,
        interrupted=played.interrupted,
        criteria=criteria,
    )
    if played.fault:
        raise played.fault
    if played.stopped:
        reporter.warn(played.stopped)
    return report


def configs_of(plan: Plan) -> dict[str, Config]:
    """The config of each agent in a plan."""
    entries = [*plan.entries, *(recording.entry for recording in plan.recordings)]
    configs = {entry.agent.key: entry.agent.config for entry in entries}
    if plan.label == "controls":  # each must hold, whatever share of cases may fail
        return {key: replace(config, success=None) for key, config in configs.items()}
    return configs


def finish(
    project: Project,
    local: LocalRun,
    configs: Mapping[str, Config],
    *,
    ms: int,
    save: bool,
    reporter: Reporter | None = None,
    csv: bool = False,
    complete: bool = True,
    interrupted: bool = False,
    criteria: bool = True,
    why_unsaved: str = "--no-save",
) -> Report:
    """Write a run's reports and store it. `configs` is by agent.

    A run that is not `complete` is only reported, and can be resumed. Without `criteria`, something else decides
    the exit code, so the report has no decision.
    """
    reporter = reporter or Reporter()
    trials = [trial for trial in local.trials() if trial.variant == HEAD]
    run = summarise(replace(local.header, ms=ms), trials)
    report = Report(
        run=run,
        trials=by_case(trials),
        decision=_decide(run, configs, complete, interrupted) if criteria else None,
        complete=complete,
        controls=run.tier == "controls",
    )
    if flag := NEVER_STORED.get(run.tier):
        save, why_unsaved = False, f"a run with {flag} never is"
    if complete:
        has_run = any(result.status != "skip" for result in run.results)
        publish = {agent: config.publish for agent, config in configs.items()}
        local.complete(run, publish if save and has_run and not run.shard else None)
    names = _write_reports(project, local, report, reporter, csv=csv)

    if not complete:
        stored = "not yet: the same command with --resume runs the rest"
    elif run.shard:
        path = write_shard(project, local, replace(run, results=[]), configs).relative_to(project.root)
        stored = f"in {path}, for `evalrun results merge`"
    elif local.pending:
        stored = _store(project, reporter)
    else:
        stored = "no: nothing ran" if save else f"no ({why_unsaved})"
    prune(project)

    folder = local.folder.relative_to(project.root)
    report.whereabouts = [
        ("Reports", f"results/{', '.join(names)}; transcripts in {folder}/trials"),
        ("Stored", stored),
    ]
    reporter.reported(report)
    return report


def _write_reports(project: Project, local: LocalRun, report: Report, reporter: Reporter, *, csv: bool) -> list[str]:
    """Write them into the run's folder and into results/, and give their names."""
    files = {
        "latest.json": latest.render(report),
        "report.md": markdown.render(report),
        "junit.xml": junit.render(report),
    }
    if csv:
        files["report.csv"] = sheet.render(report)
    for name, text in files.items():
        write_atomic(local.folder / name, text.encode())
    warnings = write_outputs(project, files)
    is_whole_shard = report.run.shard and report.complete
    if report.decision and not is_whole_shard:  # else the comparison or the merged run speaks for it
        warnings += markdown.append_to_job_summary(files["report.md"])
    for warning in warnings:
        reporter.warn(warning)
    return list(files)


def _decide(run: Run, configs: Mapping[str, Config], complete: bool, interrupted: bool) -> Decision:
    if complete and run.shard and not run.results:
        empty = Check(state="not tested", text="this shard was dealt no trial; the merged run decides")
        return Decision(exit=Exit.PASSED, checks=[empty])
    decision = decide(run, configs)
    if complete:
        return decision
    # Averages over a part of the run prove nothing, but what had to pass and failed stays failed.
    final = [check for check in decision.checks if check.final]
    code = Exit.FAILED if final else Exit.NO_VERDICT
    unfinished = Check(state="no verdict", text="the run stopped before its last trial")
    return Decision(exit=Exit.INTERRUPTED if interrupted else code, checks=[*final, unfinished])


def _store(project: Project, reporter: Reporter) -> str:
    """Move the waiting runs onto the results branch, and say how that went."""
    try:
        stored, damaged = store_pending(project)
    except InputError as error:
        reporter.warn(f"{error} The run stays in results/runs/; the next run or `evalrun results push` stores it.")
        return "not yet: the results branch refused it"
    for warning in damaged:
        reporter.warn(warning)
    if len(stored) > 1:
        return f"on the results branch, with {counted(len(stored) - 1, 'earlier run')}"
    return "on the results branch"
