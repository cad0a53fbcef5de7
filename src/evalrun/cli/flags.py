"""The flags that several commands share. A parameter is named as its flag, and as the API's keyword."""

from collections.abc import Collection, Sequence
from typing import Annotated, Any

import typer
from typer import Option

from evalrun.errors import InputError

Files = Annotated[list[str] | None, typer.Argument(metavar="FILE", help="Case files to run.")]
Tier = Annotated[str | None, Option(metavar="smoke|core|full", help="Run one tier.")]
Core = Annotated[bool, Option("--core", help="Short for --tier core.")]
Agent = Annotated[str | None, Option(metavar="NAME", help="One agent: its path, short name or name:.")]
Skill = Annotated[str | None, Option(metavar="NAME", help="One skill's cases and trigger queries.")]
Suite = Annotated[str | None, Option(metavar="NAME", help="One suite, by name.")]
Pattern = Annotated[str | None, Option(metavar="GLOB", help="Case files that match this glob, under tests/.")]
Tag = Annotated[list[str] | None, Option(metavar="TAG", help="Cases with this tag. Can be repeated.")]
Case = Annotated[list[str] | None, Option(metavar="ID", help="The case with this id. Can be repeated.")]
Test = Annotated[str | None, Option(metavar="GROUP", help="One group of cases.")]
All = Annotated[bool, Option("--all", help="Every case, as with no selection.")]
Failed = Annotated[bool, Option("--failed", help="What failed in the last run.")]
Subagent = Annotated[str | None, Option(metavar="NAME", help="Run a subagent's cases, prompting it directly.")]
Delegate = Annotated[bool, Option("--delegate", help="With --subagent: go through its parent.")]
PromptVariant = Annotated[str | None, Option(metavar="NAME", help="Use this variant of the agent's prompt.")]

_MODEL = "provider/model, or `declared` for the files' own. Default: $EVALRUN_MODEL, else scripted."
Model = Annotated[str | None, Option("--model", metavar="MODEL", help=_MODEL)]
Models = Annotated[list[str] | None, Option("--model", metavar="MODEL", help=f"{_MODEL} Can be repeated.")]
Effort = Annotated[
    str | None, Option(metavar="LEVEL", help="The model's variant, such as high. Default: the agent's `variant:`.")
]
Grader = Annotated[
    str | None,
    Option(
        metavar="MODEL|none",
        help="Who answers rubrics and unclear words. Default: $EVALRUN_GRADER, else the run's real model.",
    ),
]
OpenCode = Annotated[str | None, Option(metavar="PATH|VERSION", help="A path or a version. Default: the one on PATH.")]
Trials = Annotated[
    int | None,
    Option(metavar="N", min=1, max=1000, help="Trials of each case. Default: 1, or what the case or comparison needs."),
]
Jobs = Annotated[
    int | None,
    Option(metavar="N", min=1, max=64, help="Trials at once. Default: as many as the provider and machine manage."),
]
Timeout = Annotated[
    str | None,
    Option(metavar="TIME", help="Time without activity, for cases that set none: 90s, 5m or 90000. Default: 300s."),
]
Delay = Annotated[float, Option(metavar="SECONDS", min=0, help="Seconds to pause between trials, or between batches.")]
Batch = Annotated[int | None, Option("--batch", "--batch-size", metavar="N", min=1, help="Trials between pauses.")]
MaxTokens = Annotated[int | None, Option(metavar="N", min=1, help="Stop at this many. Default: 500,000 a trial.")]
MaxCost = Annotated[float | None, Option(metavar="DOLLARS", min=0, help="Stop at this many dollars.")]
Resume = Annotated[bool, Option("--resume", help="Go on with the unfinished run of the same flags.")]
NoSandbox = Annotated[bool, Option("--no-sandbox", help="Let commands reach the whole machine.")]
NoSave = Annotated[bool, Option("--no-save", help="Do not store the run on the results branch.")]
Csv = Annotated[bool, Option("--csv", help="Also write the results as CSV.")]
Debug = Annotated[bool, Option("--debug", help="Keep each trial's workspace.")]
Verbose = Annotated[bool, Option("--verbose", help="As --debug, and show each conversation.")]


def given(context: typer.Context, but: Collection[str] = ()) -> dict[str, Any]:
    """The command's flags that have a value, as keyword arguments for the API."""
    return {name: value for name, value in context.params.items() if value is not None and name not in but}


def refuse_repeated_flags(command: Any, arguments: Sequence[str]) -> None:
    """Refuse a second value for a flag that takes one. The parser would keep the last without a word."""
    words = list(arguments)
    while words and words[0] in getattr(command, "commands", ()):
        command = command.commands[words.pop(0)]
    options = {name: option for option in command.params for name in option.opts if name.startswith("-")}
    values: dict[str, str] = {}
    while words and (word := words.pop(0)) != "--":
        name, is_joined, value = word.partition("=")
        option = options.get(name)
        if not option or option.is_flag:
            continue
        if not is_joined and words:
            value = words.pop(0)
        first = values.setdefault(option.name, value)
        if first != value and not option.multiple:
            raise InputError(f"{name} is given twice, as {first} and as {value}, and takes one value. Leave one out.")
