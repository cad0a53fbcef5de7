"""`evalrun init`: set a repository up."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from evalrun.scaffold.files import Outcome

NEXT_STEPS = """
Next:
  1. evalrun run --tier smoke                        The scripted model plays: no key, no cost.
  2. evalrun run --tier core --model PROVIDER/MODEL  Only a real model tests your prompts.
  3. evalrun new case NAME                           Write a case of your own.
  4. evalrun site serve                              Open the dashboard.
  5. Commit these files and push. Then, in the repository's settings on GitHub:
     - under Pages, set the source to "GitHub Actions", which publishes the dashboard;
     - for a real model, add the Actions variable EVALRUN_MODEL and the secret EVALRUN_API_KEY."""


def command(
    source: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="Where the workflows install evalrun from. [default: where this one came from]"
        ),
    ] = None,
) -> None:
    """Set this repository up: a config, starter cases, workflows.

    It overwrites nothing, so it is safe to run again.

    Example: evalrun init
    """
    from evalrun.project import find_project
    from evalrun.scaffold.init import initialise
    from evalrun.scaffold.source import installed_source

    report(initialise(find_project(), source or installed_source()))
    print(NEXT_STEPS)


def report(outcome: "Outcome") -> None:
    from evalrun.cases.problems import shown
    from evalrun.report.escape import one_line, visible

    for verb, paths in (("wrote", outcome.written), ("kept ", outcome.kept)):
        for path in paths:
            print(f"{verb} {one_line(shown(path))}")
    if outcome.unasking:
        print(
            f"\nnote: No promise to ask before acting was found for {one_line(', '.join(outcome.unasking))}, so the "
            "rules about consent are off there. To turn them on, delete `evaluators` in the agent's config.yaml."
        )
    for note in outcome.notes:
        print(f"\nnote: {visible(note)}")
