"""The merge base's cases and agent files, in a temporary folder. The user's repository is only read."""

import json
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import yaml
from msgspec import Struct

from evalrun.errors import InputError, did_you_mean
from evalrun.git import git, git_bytes, try_git
from evalrun.opencode.account import FILE_REFERENCE
from evalrun.opencode.config_files import project_configs, read_config
from evalrun.project import AGENT_FILES, Project

SUBMODULE, LINK = b"160000", b"120000"
# A checkout must run no hook or monitor, and leave no shared index in .git.
QUIET = ("-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false", "-c", "core.splitIndex=false")


class Base(Struct):
    project: Project
    commit: str
    ref: str

    @property
    def label(self) -> str:
        return f"{self.ref} (merge base {self.commit[:8]})"


@contextmanager
def open_base(project: Project, ref: str) -> Iterator[Base]:
    commit = merge_base(project, ref)
    with tempfile.TemporaryDirectory(prefix="evalrun-base-") as folder:
        base = Project(Path(folder).resolve() / "base")
        base.root.mkdir()
        export = _Export(project.root, commit, base.root)
        export.add(["evals/agents"])
        export.add([str(base.cases.relative_to(base.root))])
        places = ["", *workspaces(base)]
        agent_files = [os.path.normpath(Path(place, name)) for place in places for name in AGENT_FILES]
        export.add([*agent_files, *places[1:]])
        export.add_ignored(agent_files)
        for place in places:
            named = [os.path.normpath(Path(place, name)) for name in _references(base.root / place)]
            export.add(map(_fixed_start, named))
            export.add_ignored([name for name in named if name == _fixed_start(name)])
        yield Base(base, commit, ref)


def merge_base(project: Project, ref: str) -> str:
    root = project.root
    shallow = git(root, "rev-parse", "--is-shallow-repository") == "true"
    deepen = " This clone is shallow: run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`."
    if not (tip := try_git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")):
        names = git(root, "for-each-ref", "--format=%(refname:short)").splitlines()
        remote = [name for name in names if name.endswith(f"/{ref}")]
        hint = f" Did you mean {remote[0]}?" if remote else did_you_mean(ref, names, 1)
        advice = hint or (deepen if shallow else " Fetch it first, or name another.")
        raise InputError(f"--against {ref} names no branch, tag or commit here.{advice}")
    if not (commit := try_git(root, "merge-base", tip, "HEAD")):
        advice = deepen if shallow else " Name the branch that this one started from."
        raise InputError(f"--against {ref} has no commit in common with HEAD.{advice}")
    return commit


def workspaces(project: Project) -> list[str]:
    """Each `workspace:` folder that a config names. What is wrong with a config is for its loader to say."""
    found = set()
    for file in project.cases.rglob("config.y*ml"):
        with suppress(OSError, ValueError, yaml.YAMLError, KeyError, TypeError):
            found.add(os.path.normpath(yaml.safe_load(file.read_bytes())["workspace"].strip()))
    return sorted(name for name in found if _inside(name))


def referenced_files(folder: Path) -> list[str]:
    """The files in `folder` that its OpenCode config reads prompts and instructions from."""
    found = (file for name in _references(folder) for file in folder.glob(name))
    return sorted({str(file.relative_to(folder)) for file in found if file.is_file()})


def _references(folder: Path) -> list[str]:
    """Paths and globs, relative to `folder`."""
    names = []
    for file in project_configs(folder):
        config = read_config(file, file.relative_to(folder))
        prompts = json.dumps([config.get(key) for key in ("agent", "agents", "mode")], ensure_ascii=False)
        names += [str(file.parent.relative_to(folder) / name) for name in FILE_REFERENCE.findall(prompts)]
        if isinstance(instructions := config.get("instructions"), list):
            names += [name for name in instructions if isinstance(name, str) and "://" not in name]
    return [name for name in map(os.path.normpath, names) if _inside(name)]


def _inside(name: str) -> bool:
    return name != "." and not name.startswith(("/", "~")) and ".." not in Path(name).parts


def _fixed_start(glob: str) -> str:
    """The folder or file that holds all of a glob's matches."""
    parts = Path(glob).parts
    wild = next((index for index, part in enumerate(parts) if set(part) & set("*?[")), len(parts))
    return str(Path(*parts[:wild]))


class _Export:
    """Checks paths of a commit out through an index of its own. `git archive` would obey `export-ignore`."""

    def __init__(self, repository: Path, commit: str, target: Path) -> None:
        self.repository, self.commit, self.target = repository, commit, target
        self.done: set[str] = set()

    def add(self, paths: Iterable[str]) -> None:
        """These files and folders, with the links and submodules on the way to them and all that links lead to."""
        if not (wanted := set(paths)):
            return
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
        _Export(checkout, commit, self.target / path).add(["."])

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
