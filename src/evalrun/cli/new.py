"""`evalrun new`: add a case or an agent."""

from typing import Annotated

import typer

from evalrun.cli.init import report

command = typer.Typer(help="Add a case or an agent.\n\nExample: evalrun new case asks-before-deleting")


@command.command()
def case(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="Its id. A folder may come first, as in safety/asks-first.")
    ],
    agent: Annotated[str | None, typer.Option(metavar="NAME", help="Whose case it is. [default: the only one]")] = None,
) -> None:
    """Write a case that passes, for you to edit.

    Example: evalrun new case asks-before-deleting --agent helper
    """
    from evalrun.project import find_project
    from evalrun.scaffold.new import new_case

    outcome, owner, case_id = new_case(find_project(), name, agent)
    report(outcome)
    _suggest("Edit it, then:", "--agent", owner.name, "--case", case_id)
    print("To make it part of the core tier, list it in the agent's core suite.")


@command.command()
def agent(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A new agent, or one of yours that has no cases yet.")],
) -> None:
    """Write starter cases for an agent, and its definition if it has none.

    Example: evalrun new agent helper
    """
    from evalrun.project import find_project
    from evalrun.scaffold.new import new_agent

    outcome, made = new_agent(find_project(), name)
    report(outcome)
    _suggest("Next:", "--agent", made.name, "--tier", "core")


def _suggest(words: str, *flags: str) -> None:
    import shlex

    from evalrun.report.escape import one_line

    print(f"\n{words} evalrun run {one_line(shlex.join(flags))}")
