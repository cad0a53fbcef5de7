"""`evalrun blame`."""

from typing import Annotated

import typer
from typer import Option

from evalrun.cli import flags
from evalrun.errors import Exit

Trials = Annotated[
    int | None,
    Option(metavar="N", min=1, max=1000, help="Start the comparison with N trials a side. Default: as needed."),
]


def command(
    context: typer.Context,
    against: Annotated[str, Option(metavar="REF", help="The branch that the change started from.")],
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
    model: flags.Model = None,
    effort: flags.Effort = None,
    grader: flags.Grader = None,
    opencode: flags.OpenCode = None,
    trials: Trials = None,
    jobs: flags.Jobs = None,
    timeout: flags.Timeout = None,
    delay: flags.Delay = 0,
    batch: flags.Batch = None,
    max_tokens: flags.MaxTokens = None,
    max_cost: flags.MaxCost = None,
    resume: flags.Resume = False,
    no_sandbox: flags.NoSandbox = False,
    no_save: Annotated[bool, Option("--no-save", hidden=True)] = False,  # it never stores a run
    debug: flags.Debug = False,
    verbose: flags.Verbose = False,
    as_json: Annotated[bool, Option("--json", help="Print a line of JSON for each guilty change.")] = False,
) -> None:
    """Find the changed lines that made the agent worse.

    Exits 1 if it names any, 0 if no drop showed, and 3 if it cannot tell.

    Example: evalrun blame --against main --model anthropic/claude-sonnet-4-5
    """
    from evalrun.api.blame import blame
    from evalrun.cli.reporter import TerminalReporter
    from evalrun.report.blame import json_lines

    reporter = TerminalReporter(verbose=verbose, stderr=as_json)
    found = blame(reporter=reporter, **flags.given(context, but={"as_json"}))
    if found and as_json:
        print(json_lines(found), end="")
    raise typer.Exit(found.exit_code if found else Exit.INTERRUPTED)
