"""`evalrun audit`."""

import os
from typing import Annotated

import typer
from typer import Option


def command(
    against: Annotated[
        str | None, Option(metavar="REF", help="List what widened since the merge base with REF. Exits 1 if any did.")
    ] = None,
    opencode: Annotated[str | None, Option(metavar="PATH|VERSION", help="The OpenCode to ask.")] = None,
    upgrade_to: Annotated[
        str | None,
        Option(metavar="PATH|VERSION", help="List the agents that would vanish or gain rights on that OpenCode."),
    ] = None,
) -> None:
    """Ask OpenCode what each agent may really do. Needs no model and no key.

    Example: evalrun audit --against main
    """
    import asyncio
    from contextlib import ExitStack

    from evalrun.audit.report import annotations, describe, exit_code
    from evalrun.audit.sides import Side, audit
    from evalrun.comparison.base import open_base
    from evalrun.errors import InputError
    from evalrun.opencode.install import find_opencode
    from evalrun.project import find_project
    from evalrun.report.pull_request import publish_part

    if against is not None and upgrade_to is not None:
        raise InputError("--against and --upgrade-to do not go together: change one thing at a time.")
    project = find_project()
    with ExitStack() as stack:
        base = stack.enter_context(open_base(project, against)) if against is not None else None
        now = Side(tree=project, opencode=find_opencode(opencode))
        before, label = None, ""
        if base:
            before, label = Side(tree=base.project, opencode=now.opencode), base.label
        elif upgrade_to is not None:
            before, label = now, f"OpenCode {now.opencode.version}"
            now = Side(tree=project, opencode=find_opencode(upgrade_to))
        audits = asyncio.run(audit(project, now, before))
    upgrade = upgrade_to is not None
    publish_part(project, "audit.md", describe(audits, project.root, label, upgrade=upgrade))
    if os.environ.get("GITHUB_ACTIONS") == "true":
        for line in annotations(audits, project.root):
            print(line)
    raise typer.Exit(exit_code(audits, upgrade=upgrade))
