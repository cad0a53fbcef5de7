"""The files that `init` adds beside the cases: a noxfile, the dashboard's config, workflows and ignore lines."""

import json

from evalrun.git import try_git
from evalrun.project import Project
from evalrun.scaffold.files import Outcome, render
from evalrun.scaffold.source import source_advice, workflows

# Each line, with a path that it must hide.
IGNORED = {"/results/": "results/latest.json", "/build/site/": "build/site/index.html", "__pycache__/": "__pycache__/x"}


def add_repository_files(project: Project, source: str, outcome: Outcome) -> None:
    """`source` is where the workflows install evalrun from."""
    outcome.create(project.root / "noxfile.py", render("noxfile.py"))
    if not _ignored(project, "site/mkdocs.yml"):  # then site/ is some other tool's output
        title = json.dumps(f"{project.root.name} agents", ensure_ascii=False)
        outcome.create(project.root / "site" / "mkdocs.yml", render("mkdocs.yml", title=title))
    _add_workflows(project, source, outcome)
    _add_ignore_lines(project, outcome)


def _add_workflows(project: Project, source: str, outcome: Outcome) -> None:
    before = len(outcome.written)
    for name, text in workflows(source).items():
        outcome.create(project.root / ".github" / "workflows" / name, text)
    if len(outcome.written) > before:
        outcome.notes.append(source_advice(source))


def _ignored(project: Project, path: str) -> bool:
    return try_git(project.root, "check-ignore", "--no-index", path) is not None


def _add_ignore_lines(project: Project, outcome: Outcome) -> None:
    file = project.root / ".gitignore"
    before = file.read_bytes() if file.is_file() else b""
    lines = [line for line in IGNORED if line.encode() not in before.split() and _is_wanted(project, line)]
    if not lines:
        return
    gap = []
    if before:
        gap = [""] if before.endswith(b"\n") else ["", ""]
    line_end = "\r\n" if b"\r\n" in before else "\n"
    outcome.append(file, line_end.join([*gap, "# evalrun", *lines, ""]).encode())


def _is_wanted(project: Project, line: str) -> bool:
    """A folder that holds files of the user's own must not vanish from git's sight."""
    folder = line.strip("/")
    if project.root / folder != project.results:
        return not try_git(project.root, "ls-files", "--", folder) and not _ignored(project, IGNORED[line])
    # Our reports there hide themselves from this clone's git, so whatever it lists is the user's.
    return not try_git(project.root, "ls-files", "--cached", "--others", "--exclude-standard", "--", folder)
