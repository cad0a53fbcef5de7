"""What a pull request changed, and what its comment says."""

import os
from pathlib import Path, PurePosixPath

from evalrun.cases.opencode_json import referenced_files
from evalrun.comparison.base import merge_base, workspaces
from evalrun.git import git_bytes
from evalrun.project import AGENT_FILES, Project
from evalrun.report.escape import code_block, markdown
from evalrun.results.folder import MARKDOWN_MARK

VALIDATION = "validation.md"
PARTS = (VALIDATION, "pull-request.md")  # the second holds the comparison and the audit
OUTPUT_MOST = 20_000  # characters


def touched_agent_files(project: Project, ref: str) -> list[str]:
    """The changed files that shape an agent or test it."""
    root = project.root
    listing = git_bytes(root, "diff", "--name-only", "--no-renames", "-z", merge_base(project, ref), "--")
    folders = [root / name for name in ("", *workspaces(project))]
    named = [folder / name for folder in folders for name in (*AGENT_FILES, *referenced_files(folder))]
    # A prompt is often a link to a file elsewhere in the repository.
    links = [path for place in named for path in _walk(place) if path.is_symlink()]
    places = {project.cases, *named, *folders[1:], *(path.resolve() for path in (*named, *links))}
    changed = filter(None, os.fsdecode(listing).split("\0"))
    return [
        name
        for name in changed
        if places & {root / name, *(root / name).parents} or PurePosixPath(name).name in AGENT_FILES
    ]


def _walk(place: Path) -> list[Path]:
    return [Path(folder, name) for folder, folders, files in os.walk(place) for name in (*folders, *files)]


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
