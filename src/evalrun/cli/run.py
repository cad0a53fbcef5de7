"""`evalrun run`."""

from typing import Annotated

import typer
from typer import Option

from evalrun.cli import flags
from evalrun.errors import InputError


def command(
    context: typer.Context,
    files: flags.Files = None,
    tier: flags.Tier = None,
    agent: flags.Agent = None,
    skill: flags.Skill = None,
    suite: flags.Suite = None,
    core: flags.Core = False,
    pattern: flags.Pattern = None,
    tag: flags.Tag = None,
    case: flags.Case = None,
    test: flags.Test = None,
    all: flags.All = False,
    failed: flags.Failed = False,
    subagent: flags.Subagent = None,
    delegate: flags.Delegate = False,
    prompt_variant: flags.PromptVariant = None,
    only_list: Annotated[bool, Option("--list", help="List the selected cases and stop.")] = False,
    model: flags.Models = None,
    effort: flags.Effort = None,
    grader: flags.Grader = None,
    opencode: flags.OpenCode = None,
    trials: flags.Trials = None,
    jobs: flags.Jobs = None,
    timeout: flags.Timeout = None,
    delay: flags.Delay = 0,
    batch: flags.Batch = None,
    max_tokens: flags.MaxTokens = None,
    max_cost: flags.MaxCost = None,
    against: Annotated[str | None, Option(metavar="REF", help="Compare with the merge base of this branch.")] = None,
    extra_trials: Annotated[
        int | None, Option(metavar="N", min=0, help="With --against: the most trials to add.")
    ] = None,
    blame: Annotated[bool, Option("--blame", help="With --against: if it is worse, find the lines.")] = False,
    baseline: Annotated[bool, Option("--baseline", help="With --skill: also play without the skill.")] = False,
    shard: Annotated[str | None, Option(metavar="I/N", help="Play one of N shares of the trials.")] = None,
    controls: Annotated[bool, Option("--controls", help="Check that each misbehaving script fails.")] = False,
    record: Annotated[bool, Option("--record", help="Save each passing trial as its case's script.")] = False,
    resume: flags.Resume = False,
    no_evaluators: Annotated[bool, Option("--no-evaluators", help="Play without judging.")] = False,
    no_sandbox: flags.NoSandbox = False,
    no_save: flags.NoSave = False,
    csv: flags.Csv = False,
    debug: flags.Debug = False,
    verbose: flags.Verbose = False,
    session: Annotated[str | None, Option(hidden=True)] = None,
) -> None:
    """Play cases on OpenCode, judge them and store the run.

    Example: evalrun run --tier core --model anthropic/claude-sonnet-4-5
    """
    from evalrun.api.run import list_cases, run
    from evalrun.cli.reporter import TerminalReporter

    if session:
        raise InputError(f"A session is judged, not run: `evalrun judge --session {session}`.")
    reporter = TerminalReporter(verbose=verbose)
    given = flags.given(context, but={"only_list"})
    if not only_list:
        raise typer.Exit(run(reporter=reporter, **given).exit_code)
    entries = list_cases(reporter=reporter, **given)
    reporter.screen.lines([f"{entry.agent.key}  {entry.case.id}  {entry.path}"] for entry in entries)
