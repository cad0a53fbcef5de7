"""`evalrun run`: its flags."""

import re
from typing import Annotated

import typer
from typer import Option

from evalrun.errors import InputError

UNITS_MS = {"ms": 1, "s": 1000, "m": 60_000}


def command(
    files: Annotated[list[str] | None, typer.Argument(metavar="FILE", help="Case files to run.")] = None,
    tier: Annotated[str | None, Option(metavar="smoke|core|full", help="Run one tier.")] = None,
    agent: Annotated[str | None, Option(metavar="NAME", help="One agent: its path, short name or name:.")] = None,
    suite: Annotated[str | None, Option(metavar="NAME", help="One suite, by name.")] = None,
    core: Annotated[bool, Option("--core", help="Short for --tier core.")] = False,
    pattern: Annotated[
        str | None, Option(metavar="GLOB", help="Case files that match this glob, under tests/.")
    ] = None,
    tag: Annotated[list[str] | None, Option(metavar="TAG", help="Cases with this tag. Can be repeated.")] = None,
    case: Annotated[list[str] | None, Option(metavar="ID", help="The case with this id. Can be repeated.")] = None,
    test: Annotated[str | None, Option(metavar="GROUP", help="One group of cases.")] = None,
    everything: Annotated[bool, Option("--all", help="Every case, as with no selection.")] = False,
    failed: Annotated[bool, Option("--failed", help="What failed in the last run.")] = False,
    subagent: Annotated[
        str | None, Option(metavar="NAME", help="Run a subagent's cases, prompting it directly.")
    ] = None,
    delegate: Annotated[bool, Option("--delegate", help="With --subagent: go through its parent.")] = False,
    prompt_variant: Annotated[
        str | None, Option(metavar="NAME", help="Use this variant of the agent's prompt.")
    ] = None,
    only_list: Annotated[bool, Option("--list", help="List the selected cases and stop.")] = False,
    model: Annotated[
        str | None,
        Option(
            metavar="MODEL",
            help="provider/model, or `declared` for the files' own. Default: $EVALRUN_MODEL, else scripted.",
        ),
    ] = None,
    opencode: Annotated[
        str | None, Option(metavar="PATH|VERSION", help="A path or a version. Default: the one on PATH.")
    ] = None,
    trials: Annotated[int | None, Option(metavar="N", min=1, max=1000, help="Trials of each case. Default: 1.")] = None,
    jobs: Annotated[int, Option(metavar="N", min=1, max=64, help="Trials at once.")] = 8,
    timeout: Annotated[
        str | None,
        Option(metavar="TIME", help="Time without activity, for cases that set none: 90s, 5m or 90000. Default: 300s."),
    ] = None,
    delay: Annotated[
        float, Option(metavar="SECONDS", min=0, help="Seconds to pause between trials, or between batches.")
    ] = 0,
    batch: Annotated[
        int | None, Option("--batch", "--batch-size", metavar="N", min=1, help="Trials between pauses.")
    ] = None,
    max_tokens: Annotated[
        int | None, Option(metavar="N", min=1, help="Stop at this many. Default: 500,000 a trial.")
    ] = None,
    max_cost: Annotated[float | None, Option(metavar="DOLLARS", min=0, help="Stop at this many dollars.")] = None,
    against: Annotated[
        str | None, Option(metavar="REF", help="Compare with the agent files of the merge base.")
    ] = None,
    extra_trials: Annotated[
        int | None, Option(metavar="N", min=0, help="With --against: the most trials to add.")
    ] = None,
    shard: Annotated[str | None, Option(metavar="I/N", help="Play one of N shares of the trials.")] = None,
    controls: Annotated[bool, Option("--controls", help="Check that each misbehaving script fails.")] = False,
    record: Annotated[bool, Option("--record", help="Save each passing trial as its case's script.")] = False,
    resume: Annotated[bool, Option("--resume", help="Go on with the unfinished run of the same flags.")] = False,
    no_evaluators: Annotated[bool, Option("--no-evaluators", help="Play without judging.")] = False,
    no_sandbox: Annotated[bool, Option("--no-sandbox", help="Let commands reach the whole machine.")] = False,
    no_save: Annotated[bool, Option("--no-save", help="Do not store the run on the results branch.")] = False,
    csv: Annotated[bool, Option("--csv", help="Also write the results as CSV.")] = False,
    debug: Annotated[bool, Option("--debug", help="Keep each trial's workspace.")] = False,
    verbose: Annotated[bool, Option("--verbose", help="As --debug, and show each conversation.")] = False,
    session: Annotated[str | None, Option(hidden=True)] = None,
) -> None:
    """Play cases on OpenCode, judge them and store the run.

    Example: evalrun run --tier core --model anthropic/claude-sonnet-4-5
    """
    from evalrun.cases.plan import Selection
    from evalrun.cli.running import Request, run
    from evalrun.project import find_project
    from evalrun.results.local import last_failures
    from evalrun.runner.options import RunOptions, model_name

    tier = "core" if core else tier and tier.strip().lower()
    if session:
        raise InputError(f"A session is judged, not run: `evalrun judge --session {session}`.")
    project = find_project()
    selection = Selection(
        agent=agent,
        subagent=subagent,
        delegate=delegate,
        tier=tier,
        suite=suite,
        pattern=pattern,
        test=test,
        cases=[*(case or []), *(files or [])],
        tags=tag or [],
        variant=prompt_variant,
        only=last_failures(project) if failed else None,
    )
    if selection.only == set():
        print("Nothing failed in the last run.")
        return
    settings = RunOptions(
        model="scripted" if controls and not model else model_name(model),
        jobs=jobs,
        timeout_ms=_milliseconds(timeout) if timeout else None,
        delay=delay,
        batch=batch,
        max_tokens=max_tokens,
        max_cost=max_cost,
        sandbox=not no_sandbox,
        controls=controls,
        keep_workspaces=debug or verbose,
        record=record,
    )
    request = Request(
        project=project,
        selection=selection,
        settings=settings,
        opencode=opencode,
        trials=trials,
        against=against,
        extra_trials=extra_trials,
        shard=_shard(shard) if shard else None,
        only_list=only_list,
        resume=resume,
        judged=not no_evaluators,
        save=not no_save,
        csv=csv,
        verbose=verbose,
    )
    raise typer.Exit(run(request))


def _milliseconds(text: str) -> int:
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?(ms|s|m)?", text.strip().lower())
    if not found or not float(found[1]):
        raise InputError(f"--timeout {text} is no length of time. Write 90s, 5m, or milliseconds.")
    # No trial fits into less than a second, so a small bare number can only mean seconds.
    unit = found[2] or ("s" if float(found[1]) < 1000 else "ms")
    return round(float(found[1]) * UNITS_MS[unit])


def _shard(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d+)/(\d+)", text.strip())
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise InputError(f"--shard {text} is no share. Write I/N with I from 1 to N, as in --shard 2/4.")
    return int(found[1]), int(found[2])
