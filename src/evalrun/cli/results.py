"""`evalrun results`: the results branch."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from evalrun.errors import Exit, InputError

command = typer.Typer(help="List, show, exchange, import and merge stored runs.\n\nExample: evalrun results list")

Remote = Annotated[str, Option(help="The git remote.")]


@command.command("list")
def list_runs(
    as_json: Annotated[bool, Option("--json", help="One JSON object for each run, on one line.")] = False,
    last: Annotated[int | None, Option(metavar="N", min=1, help="Only the newest N.")] = None,
) -> None:
    """List the stored runs, oldest first.

    Example: evalrun results list --last 10
    """
    import json

    from evalrun.project import find_project
    from evalrun.report import latest, terminal
    from evalrun.report.screen import warn
    from evalrun.results.stored.branch import iter_runs

    runs = iter_runs(find_project(), warn, last)
    if as_json:
        for run in runs:
            print(json.dumps(latest.overview(run)))
    else:
        terminal.print_runs(runs)


@command.command()
def show(
    run: Annotated[str, Argument(help="An id or a unique part of it, latest, previous, or latest~N.")] = "latest",
    form: Annotated[Literal["text", "json", "markdown", "junit", "csv"], Option("--format")] = "text",
    as_json: Annotated[bool, Option("--json", help="Short for --format json.")] = False,
    csv: Annotated[bool, Option("--csv", help="Short for --format csv.")] = False,
    verbose: Annotated[bool, Option("--verbose", help="Also show the conversations of failed trials.")] = False,
) -> None:
    """Show one run.

    Example: evalrun results show previous --format csv
    """
    from contextlib import suppress

    from evalrun.project import find_project
    from evalrun.report import junit, latest, markdown, sheet, terminal
    from evalrun.report.content import Report
    from evalrun.results.build import by_case
    from evalrun.results.local import LocalRun
    from evalrun.results.stored.branch import find_run
    from evalrun.results.stored.conversations import failed_trials
    from evalrun.results.trial import HEAD

    project = find_project()
    found = find_run(project, run)
    trials = failed = failed_trials(project, [found.id], published_only=False).get(found.id, [])
    with suppress(InputError):
        trials = [trial for trial in LocalRun.open(project, found.id).trials() if trial.variant == HEAD]
    report = Report(found, by_case(trials))
    renderers = {"json": latest.render, "markdown": markdown.render, "junit": junit.render, "csv": sheet.render}
    if render := renderers.get("json" if as_json else "csv" if csv else form):
        typer.echo(render(report).encode(), nl=False)
        return
    if verbose:
        terminal.print_conversations(failed)
    terminal.print_report(report, every_case=True)


@command.command()
def push(remote: Remote = "origin") -> None:
    """Send the remote the runs that it lacks. The results branch is never forced.

    Example: evalrun results push
    """
    from evalrun.project import find_project
    from evalrun.report.screen import warn
    from evalrun.results.stored import remote as exchange
    from evalrun.results.stored.pending import store_pending
    from evalrun.results.stored.publishing import publish_settings
    from evalrun.wording import counted

    project = find_project()
    stored, warnings = store_pending(project)
    for warning in warnings:
        warn(warning)
    if stored:
        print(f"Stored {counted(len(stored), 'waiting run')} on the results branch.")
    sent = exchange.push(project.root, remote, publish_settings(project))
    print(f"Pushed {counted(sent, 'run')} to {remote}." if sent else f"No run to push: {remote} lacks none of ours.")


@command.command()
def pull(remote: Remote = "origin") -> None:
    """Fetch the remote's runs, and keep the local ones.

    Example: evalrun results pull
    """
    from evalrun.project import find_project
    from evalrun.results.stored import remote as exchange
    from evalrun.results.stored.publishing import publish_settings
    from evalrun.wording import counted

    project = find_project()
    new = exchange.pull(project.root, remote, publish_settings(project))
    print(f"Pulled {counted(new, 'run')} from {remote}." if new else f"No run to pull: {remote} has none that is new.")


@command.command("import")
def import_runs(
    places: Annotated[
        list[Path] | None, Argument(metavar="[FILE|DIR]...", help="Default: where OpenAgentsControl writes them.")
    ] = None,
) -> None:
    """Store OpenAgentsControl's result files as runs, once each.

    Example: evalrun results import evals/results
    """
    from functools import cache

    from evalrun.cases.agents import find_agent
    from evalrun.project import find_project
    from evalrun.report.screen import warn
    from evalrun.results.importing import USUAL_PLACES, distinct, read_result_file
    from evalrun.results.stored import branch
    from evalrun.wording import counted

    project = find_project()

    @cache
    def agent_key(name: str) -> str:
        try:
            return find_agent(project, name).key
        except InputError:
            return name

    if places:
        files = [file for place in places for file in (sorted(place.rglob("*.json")) if place.is_dir() else [place])]
    else:
        files = [file for pattern in USUAL_PLACES for file in sorted(project.root.glob(pattern))]
    if not files:
        raise InputError(f"There is no JSON file in {', '.join(map(str, places or USUAL_PLACES))}. Name the files.")
    runs, skipped = [], []
    for file in files:
        try:
            runs.append(read_result_file(file, agent_key))
        except InputError as error:
            warn(f"{error} It was skipped.")
            skipped.append(file)
    stored = [run for run in branch.iter_runs(project, warn) if run.imported]
    new = branch.append(project, distinct(runs, stored))
    known = f" {counted(len(runs) - len(new), 'file')} held a run that is stored already." * (len(runs) > len(new))
    print(f"Imported {counted(len(new), 'run')} from {counted(len(runs), 'file')}.{known}")
    if not runs or set(skipped) & set(places or ()):
        raise typer.Exit(Exit.BAD_INPUT)


@command.command()
def merge(
    places: Annotated[list[Path] | None, Argument(metavar="[FILE|DIR]...", help="Default: results/shards.")] = None,
    no_save: Annotated[bool, Option("--no-save", help="Do not store the run on the results branch.")] = False,
    csv: Annotated[bool, Option("--csv", help="Also write the results as CSV.")] = False,
) -> None:
    """Make one run of the files that `run --shard I/N` left, and report and store it like any other.

    Example: evalrun results merge downloaded-shards/
    """
    from evalrun.api.finish import finish
    from evalrun.cli.reporter import TerminalReporter
    from evalrun.project import find_project
    from evalrun.results import shards
    from evalrun.results.local import LocalRun

    project = find_project()
    whole = shards.merge(places or [project.results / "shards"])
    local = LocalRun.create(project, whole.header, fingerprint="merged")
    for trial in whole.trials:
        local.add(trial)
    reporter = TerminalReporter()
    report = finish(project, local, whole.configs, reporter=reporter, ms=whole.header.ms, save=not no_save, csv=csv)
    raise typer.Exit(report.exit_code)
