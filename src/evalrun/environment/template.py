"""The state that every trial starts from."""

import os
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from evalrun.cases.config import Config
from evalrun.cases.opencode_json import referenced_files
from evalrun.errors import InputError
from evalrun.git import GitError, git_bytes
from evalrun.project import AGENT_FILES, Project

GIT_CONFIG = """\
[core]
\trepositoryformatversion = 0
\tcheckStat = minimal
\ttrustctime = false
\tlogAllRefUpdates = true
[user]
\tname = Developer
\temail = developer@example.invalid
[gc]
\tauto = 0
[maintenance]
\tauto = false
"""
DATE = "2020-01-01T00:00:00Z"


def copy_project(project: Project, config: Config, target: Path) -> None:
    """The project's files as they are now, but for its cases, results and agent files."""
    source = workspace_source(project, config)
    left_out = [project.results, *(source / name for name in AGENT_FILES)]
    left_out += [project.cases] if source == project.root else []
    _copy(source, _listed(source, ["."], left_out), target)


def copy_agent_files(project: Project, config: Config, target: Path) -> None:
    """The root's, then the workspace folder's own over them."""
    for source in dict.fromkeys([project.root, project.root / (config.workspace or "")]):
        # Ignored ones count too: a private opencode.json, or a .opencode that is a link or a submodule.
        names = [name for name in AGENT_FILES if (source / name).exists()]
        _copy(source, _walked(source, names, follow=True), target, follow=True)


def copy_referenced(project: Project, agent_files: Project, config: Config, target: Path) -> None:
    """Prompts and instructions that opencode.json pulls in belong to the agent too."""
    for place in dict.fromkeys(["", config.workspace or ""]):
        for name in referenced_files(project.root / place):
            (target / name).unlink(missing_ok=True)
        _copy(agent_files.root / place, referenced_files(agent_files.root / place), target, follow=True)


def copy_included(project: Project, config: Config, target: Path) -> None:
    source = workspace_source(project, config)
    for name in config.include:
        if not (source / name).exists() or Path(name).is_absolute() or ".." in Path(name).parts:
            raise InputError(f"`include: {name}` names nothing inside {source}. Create it, or take it off the list.")
        if (source / name).is_dir():
            shutil.copytree(source / name, target / name, symlinks=True, dirs_exist_ok=True)
        else:
            _copy(source, [name], target)


def workspace_source(project: Project, config: Config) -> Path:
    source = project.root / (config.workspace or "")
    if not source.is_dir():
        raise InputError(f"`workspace: {config.workspace}` is no folder under {project.root}. Mend the config.")
    return source


def start_history(workspace: Path, objects: Path, excluded: Sequence[str]) -> None:
    """One commit and no remote. Its objects live in `objects`, which all copies share and none can change."""
    environment = {
        "PATH": os.environ["PATH"],
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_AUTHOR_DATE": DATE,
        "GIT_COMMITTER_DATE": DATE,
    }
    store = workspace / ".git"
    for folder in ("refs/heads", "refs/tags", "objects", "info"):
        (store / folder).mkdir(parents=True)
    (store / "HEAD").write_text("ref: refs/heads/main\n")
    (store / "config").write_text(GIT_CONFIG)
    (store / "info" / "exclude").write_text("".join(f"/{name}\n" for name in excluded))
    # A threshold of 1 writes one pack, not a file for each blob.
    git_bytes(workspace, "-c", "core.bigFileThreshold=1", "-c", "core.compression=1", "add", "--all", env=environment)
    git_bytes(workspace, "commit", "--quiet", "--allow-empty", "--message", "Start the project", env=environment)
    (store / "objects").rename(objects)
    (store / "objects" / "info").mkdir(parents=True)
    (store / "objects" / "info" / "alternates").write_text(f"{objects}\n")


def _listed(source: Path, names: list[str], left_out: list[Path]) -> list[str]:
    """Tracked and unignored files, those of submodules too."""
    excluded = [f":(exclude,literal){path.relative_to(source)}" for path in left_out if path.is_relative_to(source)]
    try:
        listing = git_bytes(source, "ls-files", "-z", "--cached", "--others", "--exclude-standard", *names, *excluded)
    except GitError:
        return _walked(source, names, follow=False)  # a folder outside any repository
    files = []
    for name in dict.fromkeys(os.fsdecode(name) for name in listing.split(b"\0") if name):
        if os.path.lexists(f"{source}/{name}/.git") and not (source / name).is_symlink():
            files += [f"{name}/{inner}" for inner in _listed(source / name, ["."], [])]
        else:
            files.append(name)
    return files or _walked(source, [] if excluded else names, follow=False)


def _walked(source: Path, names: list[str], *, follow: bool) -> list[str]:
    files = [name for name in names if not (source / name).is_dir()]
    for name in names:
        for folder, inner, found in os.walk(source / name, followlinks=follow):
            inner[:] = [name for name in inner if name not in ("node_modules", ".git")]
            files += [os.path.relpath(Path(folder, file), source) for file in found]
    return files


def _copy(source: Path, files: Iterable[str], target: Path, *, follow: bool = False) -> None:
    made = set()
    for name in files:
        original, copy = source / name, target / name
        is_link = original.is_symlink() and not follow
        if not (is_link or original.is_file()):
            continue  # deleted since the last commit
        if copy.parent not in made:
            copy.parent.mkdir(parents=True, exist_ok=True)
            made.add(copy.parent)
        copy.unlink(missing_ok=True)
        if is_link and original.readlink().is_absolute() and original.resolve().is_relative_to(source):
            copy.symlink_to(os.path.relpath(original.resolve(), original.parent))  # not back into the checkout
        else:
            shutil.copy2(original, copy, follow_symlinks=follow)
