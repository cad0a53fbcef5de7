"""Whole trees of a project in temporary folders, for variants to play in. The user's checkout is only read."""

import filecmp
import os
import shutil
import tempfile
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from evalrun.cases.definitions import agent_paths, referenced_files
from evalrun.cases.reading.configs import source_configs
from evalrun.cases.shaping import tree_files
from evalrun.comparison.export import export
from evalrun.git import git_bytes
from evalrun.project import Project


class File(NamedTuple):
    """What lies at one path of a tree."""

    content: bytes  # of a link: where it leads
    is_link: bool = False
    is_executable: bool = False


Edits = Mapping[str, File | None]  # by path from the root; None deletes


class Trees:
    """Makes the trees of one command. None has a `.git`, and each holds what a workspace may be made from."""

    def __init__(self, project: Project, folder: Path) -> None:
        self.project = project
        self.folder = folder

    def of_commit(self, commit: str, name: str) -> Project:
        """What git ignores, such as a private opencode.json, is no part of any change: it comes from the checkout."""
        tree = Project(self.folder / name)
        for link in export(self.project.root, commit, tree.root):
            if (tree.root / link).is_symlink():  # else core.symlinks is off
                goal = (tree.root / link).readlink()
                _write(tree, link, File(_portable_goal(self.project, link, goal), is_link=True))
        ignored = _ignored_agent_files(self.project)
        self._copy([name for name in ignored if not os.path.lexists(tree.root / name)], tree)
        return tree

    def of_checkout(self, name: str) -> Project:
        """The work tree as it is now. Later edits do not reach the copy."""
        tree = Project(self.folder / name)
        tree.root.mkdir()
        self._copy(_files_of(self.project), tree)
        return tree

    def edited(self, source: Project, name: str, edits: Edits) -> Project:
        """Another tree of ours with some files changed. The rest are hard links, so it is quick and takes no room."""
        tree = Project(self.folder / name)
        shutil.copytree(source.root, tree.root, symlinks=True, copy_function=os.link)
        # Deletions come first: a folder may have to make way for a file of its name.
        for path, file in sorted(edits.items(), key=lambda edit: edit[1] is not None):
            _write(tree, path, file)
        return tree

    def _copy(self, names: Iterable[str], tree: Project) -> None:
        for name in names:
            if file := read_file(self.project, name):
                _write(tree, name, file)


@contextmanager
def open_trees(project: Project) -> Iterator[Trees]:
    with tempfile.TemporaryDirectory(prefix="evalrun-trees-") as folder:
        yield Trees(project, Path(folder).resolve())


def read_file(tree: Project, name: str) -> File | None:
    """What lies at a path, or None. A link is not followed."""
    path = tree.root / name
    if any(parent.is_symlink() for parent in list(path.parents)[: name.count("/")]):
        return None  # the link itself stands for all that lies behind it
    if path.is_symlink():
        return File(_portable_goal(tree, name, path.readlink()), is_link=True)
    return File(path.read_bytes(), is_executable=os.access(path, os.X_OK)) if path.is_file() else None


def lies_in(project: Project, name: str, places: Container[Path]) -> bool:
    """Whether a path from the root is one of these files or folders, or in one."""
    path = project.root / name
    return any(place in places for place in (path, *path.parents))


def changed_files(base: Project, head: Project) -> list[str]:
    """The paths at which two trees differ. Either may be the checkout."""
    before, after = set(_files_of(base)), set(_files_of(head))
    suspects = (before ^ after) | {name for name in before & after if not _are_twins(base, head, name)}
    return sorted(name for name in suspects if read_file(base, name) != read_file(head, name))


def _are_twins(one: Project, other: Project, name: str) -> bool:
    """A quick yes for most files of a large tree."""
    first, second = f"{one.root}/{name}", f"{other.root}/{name}"
    try:
        if os.lstat(first).st_mode != os.lstat(second).st_mode or os.path.islink(first):  # noqa: PTH114
            return False
        return filecmp.cmp(first, second, shallow=False)
    except OSError:
        return False


def _files_of(tree: Project) -> list[str]:
    is_checkout = (tree.root / ".git").exists()
    return [*tree_files(tree.root), *(_ignored_agent_files(tree) if is_checkout else [])]


def _ignored_agent_files(project: Project) -> list[str]:
    """The ignored files that a workspace gets all the same: agent files, and folders of cases or of a workspace."""
    root, configs = project.root, source_configs(project)
    paths = [path for config in configs for path in agent_paths(config)]
    paths += [os.path.relpath(file, root) for config in configs for file in referenced_files(project, config).values()]
    folders = [os.path.relpath(project.cases, root), *(config.workspace for config in configs if config.workspace)]
    paths += [folder for folder in folders if not git_bytes(root, "ls-files", "-co", "--exclude-standard", folder)]
    options = ("-z", "--others", "--ignored", "--exclude-standard")
    pathspecs = [*(f":(literal){path}" for path in paths), ":(exclude,glob)**/node_modules/**"]
    return [os.fsdecode(name) for name in git_bytes(root, "ls-files", *options, "--", *pathspecs).split(b"\0") if name]


def _portable_goal(tree: Project, name: str, goal: Path) -> bytes:
    """Where a link must lead in a copy of its tree: to the copy's own file, or to the same place outside."""
    link = tree.root / name
    target = Path(os.path.normpath(link.parent / goal))
    if not target.is_relative_to(tree.root):
        return os.fsencode(target)
    return os.fsencode(os.path.relpath(target, link.parent) if goal.is_absolute() else goal)


def _write(tree: Project, name: str, file: File | None) -> None:
    """Never in place, as other trees share the file, and never through a link, which may lead out of the tree."""
    path = tree.root / name
    for parent in reversed(list(path.parents)[: name.count("/")]):
        if parent.is_symlink() or parent.is_file():
            if not file:
                return
            parent.unlink()
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)
    if not file:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    if file.is_link:
        path.symlink_to(os.fsdecode(file.content))
    else:
        path.write_bytes(file.content)
        if file.is_executable:
            path.chmod(0o755)
