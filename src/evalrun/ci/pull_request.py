"""What a pull request changed, and what its comment says."""

import os
from pathlib import Path, PurePosixPath

from evalrun.cases.definitions import named_folders
from evalrun.cases.fixtures import fixture_folders
from evalrun.cases.own_files import own_files
from evalrun.cases.reading.configs import source_configs
from evalrun.cases.shaping import SKILL, shaping_files
from evalrun.comparison.base import merge_base
from evalrun.comparison.trees import lies_in
from evalrun.git import git_bytes
from evalrun.project import Project
from evalrun.report.escape import code_block, markdown
from evalrun.results.folder import MARKDOWN_MARK

VALIDATION = "validation.md"
PARTS = (VALIDATION, "pull-request.md")  # the second holds the comparison and the audit
OUTPUT_MOST = 20_000  # characters


def touched_agent_files(project: Project, ref: str) -> list[str]:
    """The changed files that shape an agent or test it."""
    root = project.root
    listing = git_bytes(root, "diff", "--name-only", "--no-renames", "-z", merge_base(project, ref), "--")
    return shaping_or_testing(project, [name for name in os.fsdecode(listing).split("\0") if name])


def staged_deletions(project: Project) -> list[str]:
    """The files that the next commit removes, which pre-commit does not pass to a hook."""
    listing = git_bytes(project.root, "diff", "--cached", "--name-only", "--no-renames", "--diff-filter=D", "-z")
    return [name for name in os.fsdecode(listing).split("\0") if name]


def shaping_or_testing(project: Project, names: list[str]) -> list[str]:
    """Those of these paths that shape an agent or test it. A path may be a deleted file's, or a submodule's."""
    configs = source_configs(project)
    shaping = shaping_files(project, [path for config in configs for path in named_folders(config)], deleted=names)
    holders = {*shaping, *(str(parent) for name in shaping for parent in PurePosixPath(name).parents)}
    folders = {project.cases, *fixture_folders(project), *(project.root / name for name in own_files(project))}
    folders |= {project.root / config.workspace for config in configs if config.workspace}
    folders |= {project.root / name.removesuffix(SKILL) / "evals" for name in shaping if name.endswith(SKILL)}
    return [name for name in names if name in holders or lies_in(project, name, folders)]


def validation_report(passed: bool, output: str) -> str:
    title = "## Validation passed" if passed else "## Validation failed"
    output = output.strip()
    if len(output) > OUTPUT_MOST:
        output = output[:OUTPUT_MOST] + "\n… the job's log has the rest"
    block = code_block(output)
    return (
        f"{title}\n\n<details><summary>Output</summary>\n\n{block}\n\n</details>\n"
        if passed
        else f"{title}\n\n{block}\n"
    )


def comment_text(folder: Path, outcome: str) -> str:
    """The first line tells how the job ended, since a step that crashed has left no report."""
    run = [os.environ.get(name) for name in ("GITHUB_SERVER_URL", "GITHUB_REPOSITORY", "GITHUB_RUN_ID")]
    link = " [Logs and files]({}/{}/actions/runs/{})".format(*run) if all(run) else ""
    words = {"success": "passed", "failure": "failed"}.get(outcome, markdown(outcome))
    opening = f"**evalrun's checks {words}.**{link}" if outcome else f"**evalrun**{link}"
    files = [folder / name for name in PARTS if (folder / name).is_file()]
    parts = [file.read_text(encoding="utf-8", errors="replace").removeprefix(MARKDOWN_MARK).strip() for file in files]
    return "\n\n".join([opening, *(parts or ["They left no report."])]) + "\n"
