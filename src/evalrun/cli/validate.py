"""`evalrun validate`: check cases, suites, configs and agent files, offline."""

import os
from pathlib import Path
from typing import Annotated

import typer


def command(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH", help="Files, folders, agents or skills. [default: the project]"),
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    schemas: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the JSON Schemas for editors there, and check nothing.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", hidden=True)] = False,  # OpenAgentsControl's name for the default
) -> None:
    """Check cases, skills, suites, configs and agent files, offline.

    Lists every problem with its file and line. Exits with 2 if there is an error.

    Example: evalrun validate agents/helper
    """
    from evalrun.cases.problems import errors_in, shown
    from evalrun.cases.validation.validate import validate
    from evalrun.errors import Exit, InputError
    from evalrun.grading.user_rules import load_rules
    from evalrun.project import Project, find_project
    from evalrun.report.escape import one_line
    from evalrun.wording import counted

    if schemas:
        _write_schemas(schemas)
        raise typer.Exit(Exit.PASSED)
    wanted = [_absolute(path) for path in paths or []]
    folders = (folder for path in wanted for folder in (path, *path.parents) if folder.is_dir())
    try:
        project = find_project(next(folders, None))
    except InputError:
        if not wanted:
            raise
        project = Project(Path.cwd())

    result = validate(project, wanted, load_rules)
    if not result.checked and not result.problems:
        where = ", ".join(map(shown, wanted or [project.cases]))
        raise InputError(f"There is nothing to check in {where}. `evalrun init` writes cases to start from.")
    for problem in result.problems:
        print(one_line(f"{problem.place}: {problem.severity}: {problem.message}"))
    errors = len(errors_in(result.problems))
    checked = ", ".join(counted(count, kind) for kind, count in sorted(result.checked.items())) or "no case"
    print(f"{counted(errors, 'error')} and {counted(len(result.problems) - errors, 'warning')} in {checked}.")
    has_failed = errors or (strict and result.problems)
    raise typer.Exit(Exit.BAD_INPUT if has_failed else Exit.PASSED)


def _absolute(path: Path) -> Path:
    """A file that is a link keeps its own place, which says whose it is."""
    return Path(os.path.realpath(path.parent), path.name) if path.is_file() else path.resolve()


def _write_schemas(folder: Path) -> None:
    from evalrun.cases.validation.schemas import schema_files
    from evalrun.errors import InputError

    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in schema_files().items():
            (folder / name).write_text(text, encoding="utf-8")
            print(folder / name)
    except OSError as error:
        raise InputError(f"The schemas cannot be written to {folder}: {error.strerror}.") from None
