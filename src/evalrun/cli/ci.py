"""`evalrun ci`: the steps of the GitHub workflows."""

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
    from evalrun.ci.github import set_output
    from evalrun.ci.pull_request import touched_agent_files
    from evalrun.project import find_project
    from evalrun.report.escape import one_line

    files = touched_agent_files(find_project(), against)
    print("\n".join(f"changed: {one_line(name)}" for name in files) or "No agent file changed.")
    set_output("agents", bool(files))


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
    tag_only: Annotated[bool, Option("--tag-only", help="Push no commit, as a protected branch needs.")] = False,
    check: Annotated[bool, Option("--check", help="Only check that the release could be pushed.")] = False,
) -> None:
    """Once the full tier has passed: raise the version, push its commit and tag, and publish a release with the report.

    Example: evalrun ci release --bump minor
    """
    from evalrun.ci.github import GitHub
    from evalrun.ci.release import check_pushable, passed_report, plan_release, push_release
    from evalrun.project import find_project

    project = find_project()
    github = GitHub()  # a missing setting stops us before anything is pushed
    planned = plan_release(project.root, bump, tag_only=tag_only)
    if check:
        check_pushable(planned, github)
        print(f"{planned.tag} can be released once the full tier has passed.")
        return
    report = passed_report(project)
    push_release(project.root, planned, remote)
    print(f"Released {planned.tag}: {github.release(planned.tag, report)}")


@command.command()
def pages() -> None:
    """Set the step's output `ready` to whether GitHub Pages takes a deployment, and say what to do if not.

    Example: evalrun ci pages
    """
    from evalrun.ci.github import GitHub, set_output
    from evalrun.report.escape import annotation
    from evalrun.report.markdown import append_to_job_summary

    source = GitHub().pages_source()
    set_output("ready", source == "workflow")
    if source == "workflow":
        print("GitHub Pages takes the dashboard.")
        return
    cause = "GitHub Pages publishes a branch of this repository" if source else "GitHub Pages is off"
    advice = (
        f"{cause}, so the dashboard is kept as this run's artifact `dashboard`. To publish it, choose GitHub Actions "
        "under Settings, Pages, Source. A private repository needs a paid plan for that."
    )
    print(annotation("notice", advice, title="Dashboard not published"))
    append_to_job_summary(advice)


@command.command()
def hook(files: Annotated[list[str] | None, Argument(help="The files that are about to be committed.")] = None) -> None:
    """Run the core tier, unsaved, if one of these files shapes or tests an agent. The pre-commit hook calls this.

    Example: evalrun ci hook AGENTS.md
    """
    from evalrun.api.run import run
    from evalrun.ci.pull_request import shaping_or_testing, staged_deletions
    from evalrun.cli.reporter import TerminalReporter
    from evalrun.project import find_project

    project = find_project()
    if shaping_or_testing(project, [*(files or []), *staged_deletions(project)]):
        raise typer.Exit(run(tier="core", no_save=True, reporter=TerminalReporter()).exit_code)
