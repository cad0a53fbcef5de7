"""`evalrun judge`."""

import sys
from typing import Annotated

import typer
from typer import Option

from evalrun.cli import flags
from evalrun.errors import InputError


def command(
    context: typer.Context,
    files: Annotated[list[str] | None, typer.Argument(help="Exports or message arrays.", metavar="FILE")] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object a line.")] = False,
    rule: Annotated[list[str] | None, Option(metavar="RULE", help="Judge by this rule only. May be repeated.")] = None,
    preset: Annotated[
        str | None, Option(metavar="ask-first|autonomous", help="The set of rules. Default: the agent's, or ask-first.")
    ] = None,
    agent: Annotated[
        str | None, Option(metavar="NAME", help="Use this agent's config and rules, from the project.")
    ] = None,
    session: Annotated[
        list[str] | None, Option(metavar="ID", help="One of your own OpenCode sessions: ses_...")
    ] = None,
    run: Annotated[str | None, Option(metavar="RUN", help="Judge a local run again: its id, or `latest`.")] = None,
    save: Annotated[bool, Option("--save", help="With --run: add the outcome to the history.")] = False,
    grader: Annotated[
        str | None, Option(metavar="MODEL", help="Who settles unclear words. Default: $EVALRUN_GRADER, else nobody.")
    ] = None,
    max_tokens: flags.MaxTokens = None,
    max_cost: flags.MaxCost = None,
    opencode: flags.OpenCode = None,
) -> None:
    """Judge exported sessions by the rules. That needs no project, and calls no model but a --grader.

    Give a subagent's export along with its parent's, and the two are judged as one.

    Example: evalrun judge session.json --rule approval-gate
    """
    from evalrun.api.judge import judge
    from evalrun.report import sessions
    from evalrun.report.escape import one_line
    from evalrun.report.screen import Screen
    from evalrun.runner.options import grader_name

    if run and as_json:
        raise InputError("--run judges a whole run by its own cases, and writes results/latest.json. Give it alone.")
    reporter = None
    if run or grader_name(grader):  # judging files alone must not wait for all that reports a run
        from evalrun.cli.reporter import TerminalReporter

        reporter = TerminalReporter(stderr=as_json)
    result = judge(**flags.given(context, but={"as_json"}), reporter=reporter)
    for reason in result.unreadable:
        print(f"error: {one_line(reason)}", file=sys.stderr)
    screen = Screen()
    if as_json:
        screen.lines([line] for judged in result.sessions for line in sessions.json_lines(judged))
    else:
        screen.lines(line for judged in result.sessions for line in sessions.describe(judged))
        if len(result.sessions) + len(result.unreadable) > 1:
            screen.say(sessions.tally(result.sessions, len(result.unreadable)))
    raise typer.Exit(result.exit_code)
