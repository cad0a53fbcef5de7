"""The end of a run: its reports, its place on the results branch, its summary and its exit code."""

from collections.abc import Mapping

from msgspec.structs import replace

from evalrun.cases.config import Config
from evalrun.errors import Exit, InputError
from evalrun.project import Project
from evalrun.report import junit, latest, markdown, sheet, terminal
from evalrun.report.content import Report
from evalrun.report.screen import warn
from evalrun.results.build import by_case, summarise
from evalrun.results.criteria import Check, Decision, decide
from evalrun.results.folder import write_atomic, write_outputs
from evalrun.results.local import LocalRun, prune
from evalrun.results.record import Run
from evalrun.results.shards import write_shard
from evalrun.results.stored.pending import store_pending
from evalrun.wording import counted


def finish(
    project: Project,
    local: LocalRun,
    configs: Mapping[str, Config],
    *,
    ms: int,
    save: bool,
    csv: bool = False,
    complete: bool = True,
    interrupted: bool = False,
    criteria: bool = True,
    controls: bool = False,
    why_unsaved: str = "--no-save",
) -> Exit:
    """`configs` is by agent. A run that is not `complete` is only reported, and can be resumed.

    Without `criteria`, something else decides the exit code, so the reports give no verdict.
    """
    trials = [trial for trial in local.trials() if trial.side == "head"]
    run = summarise(replace(local.header, ms=ms), trials)
    decision = _decide(run, configs, complete, interrupted)
    report = Report(run, by_case(trials), decision if criteria else None, complete, controls)

    if complete:
        publish = {agent: config.publish for agent, config in configs.items()}
        stored = save and not run.shard and any(result.status != "skip" for result in run.results)
        local.complete(run, publish if stored else None)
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
    if criteria and not (run.shard and complete):  # else the comparison or the merged run speaks for it
        warnings += markdown.append_to_job_summary(files["report.md"])
    folder = local.folder.relative_to(project.root)
    closing = [("Reports", f"results/{', '.join(files)}; transcripts in {folder}/trials")]

    if not complete:
        closing.append(("Stored", "not yet: the same command with --resume runs the rest"))
    elif run.shard:
        path = write_shard(project, local, replace(run, results=[]), configs).relative_to(project.root)
        closing.append(("Stored", f"in {path}, for `evalrun results merge`"))
    elif local.pending:
        closing.append(("Stored", _store(project, warnings)))
    else:
        closing.append(("Stored", "no: nothing ran" if save else f"no ({why_unsaved})"))
    prune(project)

    for warning in warnings:
        warn(warning)
    terminal.print_report(report, closing=closing)
    return decision.exit


def _decide(run: Run, configs: Mapping[str, Config], complete: bool, interrupted: bool) -> Decision:
    if complete and run.shard and not run.results:
        return Decision(Exit.PASSED, [Check("not tested", "this shard was dealt no trial; the merged run decides")])
    decision = decide(run, configs)
    if complete:
        return decision
    # Averages over a part of the run prove nothing, but what had to pass and failed stays failed.
    final = [check for check in decision.checks if check.final]
    code = Exit.INTERRUPTED if interrupted else Exit.FAILED if final else Exit.NO_VERDICT
    return Decision(code, [*final, Check("no verdict", "the run stopped before its last trial")])


def _store(project: Project, warnings: list[str]) -> str:
    try:
        stored, damaged = store_pending(project)
    except InputError as error:
        warnings.append(f"{error} The run stays in results/runs/; the next run or `evalrun results push` stores it.")
        return "not yet: the results branch refused it"
    warnings += damaged
    return "on the results branch" + (f", with {counted(len(stored) - 1, 'earlier run')}" if len(stored) > 1 else "")
