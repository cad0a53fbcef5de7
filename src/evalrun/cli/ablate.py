"""`evalrun ablate`."""

from typing import Annotated

import typer
from typer import Option

from evalrun.cli import flags
from evalrun.errors import Exit

Trials = Annotated[
    int | None,
    Option(metavar="N", min=1, max=1000, help="Passes of each case that make a section unnoticed. Default: 3."),
]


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
    no_save: flags.NoSave = False,
    debug: flags.Debug = False,
    verbose: flags.Verbose = False,
    prompt_file: Annotated[
        list[str] | None, Option(metavar="PATH", help="Take sections from this file only. Can be repeated.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print a line of JSON for each section.")] = False,
) -> None:
    """Show which sections of a prompt the cases depend on.

    Exits 3 if a section stays unclear.

    Example: evalrun ablate --agent helper --model anthropic/claude-sonnet-4-5
    """
    from evalrun.api.ablate import ablate
    from evalrun.cli.reporter import TerminalReporter
    from evalrun.report.ablation import json_lines

    reporter = TerminalReporter(verbose=verbose, stderr=as_json)
    result = ablate(reporter=reporter, **flags.given(context, but={"as_json"}))
    if result and as_json:
        print(json_lines(result), end="")
    raise typer.Exit(result.exit_code if result else Exit.INTERRUPTED)
