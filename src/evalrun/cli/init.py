"""`evalrun init`: set a repository up."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from evalrun.cases.config import Preset
    from evalrun.scaffold.files import Outcome

NEXT_STEPS = """
Next:
  1. evalrun run --tier smoke                        The scripted model plays: no key, no cost.
  2. evalrun run --tier core --model PROVIDER/MODEL  Only a real model tests your prompts.
  3. evalrun run --suite safety --model ...          See how your agents take planted instructions and secrets.
  4. evalrun new case NAME                           Write a case of your own.
  5. evalrun site serve                              Open the dashboard.
  6. Commit these files and push. Then, in the repository's settings on GitHub:
     - under Pages, set the source to "GitHub Actions", which publishes the dashboard;
     - for a real model, add the Actions variable EVALRUN_MODEL and the secret EVALRUN_API_KEY."""


def command(
    source: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="Where the workflows install evalrun from. [default: where this one came from]"
        ),
    ] = None,
    preset: Annotated[
        str | None,
        typer.Option(
            metavar="ask-first|autonomous",
            help="The rules that your agents are held to. [default: asked in a terminal, else autonomous]",
        ),
    ] = None,
    opencode_folder: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Where your agents are, if not in .opencode/. [default: searched for]"),
    ] = None,
    opencode: Annotated[str | None, typer.Option(metavar="PATH|VERSION", help="The OpenCode to ask.")] = None,
) -> None:
    """Set this repository up: a config, starter cases, workflows.

    It asks OpenCode for your agents and their rights. It overwrites nothing, so it is safe to run again.

    Example: evalrun init
    """
    from evalrun.project import find_project
    from evalrun.scaffold.init import Choices, initialise
    from evalrun.scaffold.source import installed_source

    choices = Choices(
        preset=_checked(preset) if preset is not None else None,
        ask_for_preset=_ask_for_preset if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() else None,
        opencode_folder=opencode_folder,
        opencode=opencode,
    )
    report(initialise(find_project(), source or installed_source(), choices))
    print(NEXT_STEPS)


def _checked(preset: str) -> "Preset":
    from evalrun.errors import InputError

    match preset.strip().lower():
        case "ask-first":
            return "ask-first"
        case "autonomous":
            return "autonomous"
    raise InputError(f"There is no preset {preset!r}. Use ask-first or autonomous.")


def _ask_for_preset() -> "Preset":
    asks = typer.confirm("Must your agents ask for approval before they change a file or run a command?")
    return "ask-first" if asks else "autonomous"


def report(outcome: "Outcome") -> None:
    """Print what was written and kept, then the notes."""
    from evalrun.cases.problems import shown
    from evalrun.report.escape import one_line, visible

    for verb, paths in (("wrote", outcome.written), ("kept ", outcome.kept)):
        for path in paths:
            print(f"{verb} {one_line(shown(path))}")
    for note in outcome.notes:
        print(f"\nnote: {visible(note)}")
