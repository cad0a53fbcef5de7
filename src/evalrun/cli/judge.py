"""`evalrun judge`."""

from typing import Annotated

import typer

from evalrun.errors import InputError


def command(
    files: Annotated[list[str] | None, typer.Argument(help="Exports or message arrays.", metavar="FILE...")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
    rule: Annotated[list[str] | None, typer.Option(help="Judge by this rule only. May be repeated.")] = None,
    agent: Annotated[str | None, typer.Option(help="Use this agent's config and rules, from the project.")] = None,
    session: Annotated[list[str] | None, typer.Option(help="One of your own OpenCode sessions: ses_...")] = None,
    opencode: Annotated[str | None, typer.Option(help="With --session: the path or version of OpenCode.")] = None,
    run: Annotated[str | None, typer.Option(help="Judge a local run again: its id, or `latest`.")] = None,
    save: Annotated[bool, typer.Option("--save", help="With --run: add the outcome to the history.")] = False,
) -> None:
    """Judge exported sessions by the rules. No model is called, and no project is needed.

    Give a subagent's export along with its parent's, and the two are judged as one.

    Example: evalrun judge session.json --rule approval-gate
    """
    if run and (files or session or as_json or rule or agent):
        raise InputError("--run judges a whole run by its own cases, and writes results/latest.json. Give it alone.")
    if save and not run:
        raise InputError("--save stores a run that was judged again. Add --run, or leave it out.")
    if not (files or session or run):
        raise InputError("Nothing to judge. Give a file from `opencode export`, --session ses_..., or --run latest.")
    from evalrun.cli import judging

    if run:
        raise typer.Exit(judging.judge_run(run, save))
    raise typer.Exit(judging.judge_sessions(files or [], session or [], opencode, agent, rule or [], as_json))
