"""`evalrun new`: add a case or an agent."""

from typing import Annotated

import typer

from evalrun.cli import flags
from evalrun.cli.init import report
from evalrun.errors import InputError

command = typer.Typer(help="Add a case or an agent.\n\nExample: evalrun new case asks-before-deleting")


@command.command()
def case(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Its id. A folder may come first, as in safety/asks-first.")
    ] = None,
    agent: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose case it is. [default: the session's, or the only one]")
    ] = None,
    from_session: Annotated[
        str | None, typer.Option(metavar="ID|FILE", help="Make it of a session that went wrong: ses_..., or an export.")
    ] = None,
    opencode: flags.OpenCode = None,
) -> None:
    """Write a case for you to edit: one that passes, or one made of a real session.

    Example: evalrun new case asks-before-deleting --agent helper
    """
    from evalrun.project import find_project
    from evalrun.scaffold.from_session import load_session
    from evalrun.scaffold.new import new_case, new_case_from_session

    project = find_project()
    if from_session is not None:
        outcome, owner, case_id = new_case_from_session(project, load_session(from_session, opencode), name, agent)
    elif name is not None:
        outcome, owner, case_id = new_case(project, name, agent)
    else:
        raise InputError("Give the case a name, as in `evalrun new case asks-first`, or use --from-session.")
    report(outcome)
    controls = ["--controls"] if from_session else []
    _suggest("Edit it, then:", "--agent", owner.name, "--case", case_id, *controls)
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


def _suggest(words: str, *arguments: str) -> None:
    import shlex

    from evalrun.report.escape import one_line

    print(f"\n{words} evalrun run {one_line(shlex.join(arguments))}")
