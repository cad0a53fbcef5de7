"""The state that every trial starts from."""

import os
import shutil
import stat
from collections.abc import Container, Iterable, Mapping, Sequence
from pathlib import Path

from evalrun.cases.config import Config
from evalrun.cases.definitions import agent_files
from evalrun.cases.opencode_json import referenced_files
from evalrun.environment.trees import files_at, parents, status
from evalrun.errors import InputError
from evalrun.git import git_bytes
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


class Contents:
    """Chooses the files that enter a template, and copies them."""

    def __init__(self, checkout: Project, tree: Project, config: Config, left_out: Sequence[str]) -> None:
        self.checkout = checkout
        self.tree = tree
        self.config = config
        self.source = workspace_source(tree, config)
        # A path through a link names the file behind it too.
        real = (os.path.relpath((self.source / name).resolve(), self.source.resolve()) for name in left_out)
        self.left_out = {*map(os.path.normpath, left_out), *real} - {"."}
        self.agent_files = agent_files(tree, config)

    def copy_agent_files(self, target: Path) -> None:
        """What OpenCode loads, and the prompts and instructions that its config pulls in."""
        files = dict(self.agent_files)
        for folder in dict.fromkeys([self.tree.root, self.source]):
            files |= {name: folder / name for name in referenced_files(folder)}
        for name, file in files.items():
            real = os.path.relpath(file.resolve(), self.source.resolve())
            if file.is_file() and not _within(name, self.left_out) and not _within(real, self.left_out):
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(file, target / name)

    def copy_project(self, target: Path) -> None:
        """The tracked and unignored files, but for our cases and results, and what is there already."""
        ours = [self.tree.results, *([self.tree.cases] if self.source == self.tree.root else [])]
        skipped = {*self.left_out, *AGENT_FILES, *(os.path.relpath(path, self.source) for path in ours)}
        is_checkout = (self.tree.root / ".git").exists()
        names = _listed(self.source) if is_checkout else _walked(self.source)
        _copy(self.source, (name for name in names if not _within(name, skipped)), target)

    def copy_included(self, target: Path) -> None:
        source = workspace_source(self.checkout, self.config)
        for name in self.config.include:
            if not (source / name).exists() or Path(name).is_absolute() or ".." in Path(name).parts:
                raise InputError(
                    f"`include: {name}` names nothing inside {source}. Create it, or take it off the list."
                )
            if (source / name).is_dir():
                shutil.copytree(source / name, target / name, symlinks=True, dirs_exist_ok=True)
            else:
                _copy(source, [name], target)


def place(files: Mapping[str, Path], target: Path) -> None:
    """Copy files and folders to these paths of a template that holds no link yet."""
    for name, source in files.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, target / name, dirs_exist_ok=True)
        else:
            (target / name).unlink(missing_ok=True)
            shutil.copy2(source, target / name)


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


def _within(name: str, paths: Container[str]) -> bool:
    return name in paths or any(parent in paths for parent in parents(name))


def _listed(source: Path) -> list[str]:
    """Tracked and unignored files, those of submodules too."""
    listing = git_bytes(source, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    files = []
    for name in dict.fromkeys(os.fsdecode(name).rstrip("/") for name in listing.split(b"\0") if name):
        if os.path.lexists(f"{source}/{name}/.git") and not (source / name).is_symlink():
            files += [f"{name}/{inner}" for inner in _listed(source / name)]
        else:
            files.append(name)
    return files or _walked(source)  # a `workspace:` folder that is itself ignored


def _walked(source: Path) -> list[str]:
    files = (name.removeprefix("./") for name in files_at(source, "."))
    return [name for name in files if ".git" not in name.split("/")]


def _copy(source: Path, files: Iterable[str], target: Path) -> None:
    made = set()
    for name in files:
        original, copy = f"{source}/{name}", f"{target}/{name}"
        found = status(original)
        if not found or os.path.lexists(copy):
            continue  # deleted since the last commit, or laid before
        if (folder := name.rpartition("/")[0]) not in made:
            (target / folder).mkdir(parents=True, exist_ok=True)
            made.add(folder)
        if stat.S_ISREG(found.st_mode):
            shutil.copy2(original, copy)
        elif stat.S_ISLNK(found.st_mode):
            Path(copy).symlink_to(_link_target(Path(original), source))


def _link_target(link: Path, source: Path) -> Path:
    """An absolute link must not lead back into the checkout."""
    leads_to = Path(os.path.realpath(link))
    if link.readlink().is_absolute() and leads_to.is_relative_to(source):
        return Path(os.path.relpath(leads_to, link.parent))
    return link.readlink()
