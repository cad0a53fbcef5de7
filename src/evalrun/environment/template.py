"""The state that every trial starts from."""

import os
import re
import shutil
import stat
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from evalrun.cases.config import Config
from evalrun.cases.definitions import agent_files, referenced_files
from evalrun.cases.own_files import own_files
from evalrun.environment.trees import copy_file, files_at, is_folder, parents, status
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
BORROWED = ("CLAUDE.md", ".claude/skills", ".agents/skills")  # other tools' files that OpenCode loads too
# What OpenCode or an agent's prompt reads. These enter even if git ignores them.
NEEDED = re.compile(
    r"(\.opencode/)?(opencode\.jsonc?|AGENTS\.md)|CLAUDE\.md|\.opencode/package\.json|\.(claude|agents)/skills/.*"
    r"|\.opencode/(agent|command|skill|mode|tool|plugin|prompt|context)s?/.*"
)
SECRET_FILE = re.compile(
    r"\.env.*|.*\.(env|pem|key|p12)|\.npmrc|\.netrc|(auth|credentials|secrets?|tokens?)(\.(json|ya?ml|toml|txt))?"
)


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
        self.unignored: dict[Path, set[str] | None] = {}  # the files of each repository

    def copy_agent_files(self, target: Path) -> None:
        """What OpenCode loads, and the prompts and instructions that its config pulls in."""
        files = {name: file for name, file in self._usual_files().items() if self._may_enter(name, file)}
        for name, file in (files | referenced_files(self.tree, self.config)).items():
            real = os.path.relpath(file.resolve(), self.source.resolve())
            if file.is_file() and not _within(name, self.left_out) and not _within(real, self.left_out):
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(file, target / name)

    def place(self, placed: Mapping[str, Path], target: Path) -> None:
        """Copy files and folders to these paths of a template that holds no link yet."""
        for name, source in placed.items():
            for inner in files_at(source, ".") if source.is_dir() else ["."]:
                file, copy = source / inner, target / name / inner
                is_secret = SECRET_FILE.fullmatch(file.name) and file.is_relative_to(self.tree.root)
                if file.is_file() and not (is_secret and self._is_ignored(file)):
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy2(file, copy)

    def _usual_files(self) -> dict[str, Path]:
        """With the ignored ones among those that OpenCode takes from other tools. The rest come with the project."""
        files = dict(self.agent_files)
        for place in (place for place in BORROWED if (self.source / place).resolve() == self.source.resolve() / place):
            names = (name for name in files_at(self.source, place) if "node_modules" not in name.split("/"))
            files |= {name: self.source / name for name in names if self._is_ignored(self.source / name)}
        return files

    def _may_enter(self, name: str, file: Path) -> bool:
        is_needed = NEEDED.fullmatch(name) and not SECRET_FILE.fullmatch(file.name)
        return bool(is_needed) or not self._is_ignored(file)

    def _is_ignored(self, file: Path) -> bool:
        """By the git of the repository that really holds it, which a link or a submodule may make another one."""
        original = (self.checkout.root / file.relative_to(self.tree.root)).resolve()
        if not original.exists():
            return False  # only a variant has it
        top = next((folder for folder in original.parents if (folder / ".git").exists()), None)
        if top and top not in self.unignored:
            self.unignored[top] = _unignored(top)
        if not top or (names := self.unignored[top]) is None:
            return bool(SECRET_FILE.fullmatch(file.name))
        return original.relative_to(top).as_posix() not in names

    def copy_project(self, target: Path) -> None:
        """The tracked and unignored files, but for evalrun's own, the agent files, and what is there already."""
        others = [*(self.tree.root / name for name in own_files(self.tree)), *self.agent_files.values()]
        inside = (path.relative_to(self.source).as_posix() for path in others if path.is_relative_to(self.source))
        skipped = {*self.left_out, *AGENT_FILES, *inside}
        is_checkout = (self.tree.root / ".git").exists()
        names = _listed(self.source) if is_checkout else _walked(self.source)
        _copy(self.source, (name for name in names if not _within(name, skipped)), target)

    def copy_included(self, target: Path) -> None:
        """What `include:` names, always from the checkout."""
        source = workspace_source(self.checkout, self.config)
        for name in self.config.include:
            if not (source / name).exists() or Path(name).is_absolute() or ".." in Path(name).parts:
                raise InputError(
                    f"`include: {name}` names nothing inside {source}. Create it, or take it off the list."
                )
            if (source / name).is_dir():
                skip = partial(self._not_included, source, target)
                shutil.copytree(source / name, target / name, symlinks=True, ignore=skip, dirs_exist_ok=True)
            else:
                _copy(source, [name], target)

    def _not_included(self, source: Path, target: Path, folder: str, names: list[str]) -> list[str]:
        """What is left out, and files that are there already: an opencode.json has lost its secrets by now."""
        inner = Path(folder).relative_to(source)
        skipped = [name for name in names if f"{inner}/{name}" in self.left_out]
        if (target / inner).exists():
            skipped += [name for name in names if (found := status(target / inner / name)) and not is_folder(found)]
        return skipped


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
    for folder in ("refs/heads", "refs/tags", "objects", "info", "hooks"):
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


def _unignored(folder: Path) -> set[str] | None:
    """None where git cannot tell."""
    try:
        listing = git_bytes(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    except GitError:
        return None
    return set(os.fsdecode(listing).split("\0"))


def _listed(source: Path) -> list[str]:
    """Tracked and unignored files, those of submodules too."""
    listing = git_bytes(source, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    files = []
    for name in dict.fromkeys(os.fsdecode(name).rstrip("/") for name in listing.split(b"\0") if name):
        if os.path.lexists(f"{source}/{name}/.git") and not (source / name).is_symlink():
            files += [f"{name}/{inner}" for inner in _listed(source / name)]
        else:
            files.append(name)
    if files:
        return files
    # A `workspace:` folder that is itself ignored.
    return [name for name in _walked(source) if not SECRET_FILE.fullmatch(name.rpartition("/")[2])]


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
            copy_file(original, copy, found)
        elif stat.S_ISLNK(found.st_mode):
            Path(copy).symlink_to(_link_target(Path(original), source))


def _link_target(link: Path, source: Path) -> Path:
    """An absolute link must not lead back into the checkout."""
    leads_to = Path(os.path.realpath(link))
    if link.readlink().is_absolute() and leads_to.is_relative_to(source):
        return Path(os.path.relpath(leads_to, link.parent))
    return link.readlink()
