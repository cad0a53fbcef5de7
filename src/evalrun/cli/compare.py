"""`evalrun compare`."""

from typing import Annotated

import typer

NAMING = "an id, a unique part of one, latest, previous or latest~N"


def command(
    base: Annotated[str, typer.Argument(help=f"The run before the change: {NAMING}.", metavar="BASE")],
    head: Annotated[str, typer.Argument(help="The run after it.", metavar="[HEAD]")] = "latest",
) -> None:
    """Say whether the second of two stored runs is worse than the first.

    Exits 1 if it is worse, and 3 if there were too few trials to tell.

    Example: evalrun compare previous latest
    """
    from evalrun.api.compare import compare
    from evalrun.project import find_project
    from evalrun.report.comparison import describe
    from evalrun.report.pull_request import COMPARISON, publish_part

    comparison = compare(base, head)
    publish_part(find_project(), COMPARISON, describe(comparison))
    raise typer.Exit(comparison.exit_code)
