"""Parts of a commit as plain files. The repository, its index and its list of work trees stay as they are."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from evalrun.errors import InputError
from evalrun.git import git_bytes, try_git

SUBMODULE, LINK = b"160000", b"120000"
# A checkout must run no hook or monitor, and leave no shared index in .git.
QUIET = ("-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false", "-c", "core.splitIndex=false")


class Export:
    """Checks paths of a commit out through an index of its own. `git archive` would obey `export-ignore`."""

    def __init__(self, repository: Path, commit: str, target: Path) -> None:
        self.repository, self.commit, self.target = repository, commit, target
        self.asked: set[str] = set()
        self.done: set[str] = set()

    def add(self, paths: Iterable[str]) -> None:
        """These files and folders, with the links and submodules on the way to them and all that links lead to."""
        if not (wanted := set(paths)):
            return
        self.asked |= wanted
        parents = {str(parent) for path in wanted for parent in Path(path).parents[:-1]}
        listing = self._list("-r", wanted)
        listing += [
            entry for entry in self._list("-t", parents) if entry[0] in (LINK, SUBMODULE) and entry[2] in parents
        ]
        entries = [entry for entry in dict.fromkeys(listing) if entry[2] not in self.done]
        self.done.update(path for _, _, path in entries)
        self._check_out([entry for entry in entries if entry[0] != SUBMODULE])
        for mode, content, path in entries:
            if mode == SUBMODULE:
                self._add_submodule(path, content.decode())
        self.add(filter(None, [self._follow(path) for mode, _, path in entries if mode == LINK]))

    def add_ignored(self, paths: list[str]) -> None:
        """What git ignores, such as a private opencode.json, is no part of the change: both sides get it."""
        options = ("-z", "--others", "--ignored", "--exclude-standard", "--directory")
        listing = (
            git_bytes(self.repository, "--literal-pathspecs", "ls-files", *options, "--", *paths) if paths else b""
        )
        for name in filter(None, os.fsdecode(listing).split("\0")):
            copy = self.target / name
            if copy.name != "node_modules" and not os.path.lexists(copy):
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.symlink_to(self.repository / name)

    def link_the_rest(self, folder: Path) -> None:
        """Both sides work on the work tree's project, so that is where a case's attachments must be looked for."""
        if "." in self.asked:
            return
        on_the_way = {parent for path in self.asked for parent in Path(path).parents}
        for original in (self.repository / folder).iterdir():
            name = folder / original.name
            copy = self.target / name
            if str(name) in self.asked or original.name == ".git" or copy.is_symlink() or copy.is_file():
                continue
            if name not in on_the_way and not copy.exists():
                copy.symlink_to(original)
            elif original.is_dir():
                copy.mkdir(exist_ok=True)
                self.link_the_rest(name)

    def _list(self, option: str, paths: set[str]) -> list[tuple[bytes, bytes, str]]:
        """Mode, object and path."""
        command = ("--literal-pathspecs", "ls-tree", "-z", option, self.commit, "--", *sorted(paths))
        lines = (line.partition(b"\t") for line in git_bytes(self.repository, *command).split(b"\0") if line and paths)
        return [(head.split()[0], head.split()[2], os.fsdecode(path)) for head, _, path in lines]

    def _check_out(self, entries: list[tuple[bytes, bytes, str]]) -> None:
        if not entries:
            return
        lines = b"".join(b"%s %s\t%s\0" % (mode, content, os.fsencode(path)) for mode, content, path in entries)
        with tempfile.TemporaryDirectory() as folder:
            env = os.environ | {"GIT_INDEX_FILE": f"{folder}/index"}
            git_bytes(self.repository, *QUIET, "update-index", "-z", "--index-info", stdin=lines, env=env)
            git_bytes(self.repository, *QUIET, "checkout-index", "--all", f"--prefix={self.target}/", env=env)

    def _add_submodule(self, path: str, commit: str) -> None:
        checkout = self.repository / path
        if not (checkout / ".git").exists() or try_git(checkout, "cat-file", "-e", commit) is None:
            raise InputError(
                f"The base needs commit {commit[:8]} of the submodule {path}. "
                f"Run `git submodule update --init`, and `git fetch` in {path}."
            )
        Export(checkout, commit, self.target / path).add(["."])

    def _follow(self, path: str) -> str | None:
        """Make a link lead to the base's file where it is in the repository, and give that file's path."""
        link = self.target / path
        if not link.is_symlink():  # core.symlinks is off
            return None
        goal = Path(os.path.normpath((self.repository / path).parent / link.readlink()))
        inner = goal.relative_to(self.repository) if goal.is_relative_to(self.repository) else None
        link.unlink()
        link.symlink_to(os.path.relpath(self.target / inner, link.parent) if inner else goal)
        return str(inner) if inner else None
