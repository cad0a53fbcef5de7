"""`evalrun ci`: the steps of the GitHub workflows."""

import os
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

command = typer.Typer(help="The steps of the GitHub workflows.\n\nExample: evalrun ci validate")


@command.command()
def validate() -> None:
    """Validate, and put the outcome into results/validation.md and the job summary.

    Example: evalrun ci validate
    """
    import subprocess

    from evalrun.ci.pull_request import VALIDATION, validation_report
    from evalrun.project import find_project
    from evalrun.report.markdown import append_to_job_summary
    from evalrun.report.screen import warn
    from evalrun.results.folder import write_outputs

    project = find_project()
    child = [sys.executable, "-m", "evalrun", "validate"]
    done = subprocess.run(child, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    print(done.stdout, end="")
    report = validation_report(done.returncode == 0, done.stdout)
    for warning in write_outputs(project, {VALIDATION: report}) + append_to_job_summary(report):
        warn(warning)
    raise typer.Exit(done.returncode)


@command.command()
def touched(against: Annotated[str, Option(metavar="REF", help="The branch that the change goes to.")]) -> None:
    """List the changed files that shape or test an agent, and set the step's output `agents` to true or false.

    Example: evalrun ci touched --against origin/main
    """
    from evalrun.ci.pull_request import touched_agent_files
    from evalrun.project import find_project
    from evalrun.report.escape import one_line

    files = touched_agent_files(find_project(), against)
    print("\n".join(f"changed: {one_line(name)}" for name in files) or "No agent file changed.")
    if outputs := os.environ.get("GITHUB_OUTPUT"):
        with Path(outputs).open("a", encoding="utf-8") as file:
            file.write(f"agents={'true' if files else 'false'}\n")


@command.command()
def comment(
    pull_request: Annotated[int, Option(min=1, metavar="NUMBER")],
    folder: Annotated[Path, Argument(help="Where the reports are.")] = Path("results"),
    outcome: Annotated[str, Option(help="How the job of the checks ended: success or failure.")] = "",
) -> None:
    """Keep the reports as the pull request's one comment.

    Example: evalrun ci comment --pull-request 12 results
    """
    from evalrun.ci.github import GitHub, Refused
    from evalrun.ci.pull_request import comment_text
    from evalrun.report.screen import warn

    try:
        print(f"The report is at {GitHub().keep_comment(pull_request, comment_text(folder, outcome))}")
    except Refused as error:
        if error.status != 403:
            raise
        # A bot's pull request gets a token that cannot write, and a locked one takes no comment.
        warn(f"{error} The job summary has the report.")


@command.command()
def release(
    bump: Annotated[Literal["patch", "minor", "major"], Option(help="The part of the version to raise.")] = "patch",
    remote: Annotated[str, Option(help="The git remote.")] = "origin",
) -> None:
    """Once the full tier has passed: raise the version, push its commit and tag, and publish a release with the report.

    Example: evalrun ci release --bump minor
    """
    from evalrun.ci.github import GitHub
    from evalrun.ci.release import bump_and_tag, passed_report
    from evalrun.project import find_project

    project = find_project()
    report = passed_report(project)
    github = GitHub()  # a missing setting stops us before anything is pushed
    tag = bump_and_tag(project.root, bump, remote)
    print(f"Released {tag}: {github.release(tag, report)}")
