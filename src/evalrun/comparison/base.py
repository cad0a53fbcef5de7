"""The merge base's cases and agent files, in a temporary folder. The user's repository is only read."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from evalrun.cases import layout
from evalrun.cases.opencode_json import reference_patterns
from evalrun.cases.problems import Problems
from evalrun.cases.reading.configs import PATH_KEYS
from evalrun.cases.reading.nodes import read_yaml
from evalrun.comparison.export import Export
from evalrun.errors import InputError, did_you_mean
from evalrun.git import git, try_git
from evalrun.project import AGENT_FILES, Project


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
        export = Export(project.root, commit, base.root)
        export.add(["evals/agents"])
        export.add([str(base.cases.relative_to(base.root))])
        places = ["", *sorted({*workspaces(base), *workspaces(project)})]
        agent_files = [os.path.normpath(Path(place, name)) for place in places for name in AGENT_FILES]
        export.add([*agent_files, *places[1:], *_configured_paths(base)])
        export.add_ignored(agent_files)
        for place in places:
            named = [os.path.normpath(Path(place, name)) for name in reference_patterns(base.root / place)]
            export.add(map(_fixed_start, named))
            export.add_ignored([name for name in named if name == _fixed_start(name)])
        export.link_the_rest(Path())
        try:
            yield Base(base, commit, ref)
        except InputError as error:
            if str(base.root) not in str(error):
                raise
            said = str(error).replace(f"{base.root}/", f"{commit[:8]}:")
            raise InputError(
                f"{said}\nThat is the base's file. Until {ref} has the fix, run without --against."
            ) from None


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
    """Each `workspace:` folder that a config names."""
    names = {os.path.normpath(value) for _, value in _settings(project, ["workspace"])}
    return sorted(filter(_inside, names))


def _configured_paths(project: Project) -> list[str]:
    """Wherever a config may keep cases outside the cases folder."""
    found = _settings(project, PATH_KEYS)
    paths = [start / value for file, value in found for start in (file.parent, file.parent.parent, project.root)]
    return [name for path in paths if _inside(name := os.path.relpath(path, project.root))]


def _settings(project: Project, keys: Sequence[str]) -> Iterator[tuple[Path, str]]:
    """Read before the folders that they name exist. What is wrong with a config is for its loader to say."""
    for folder in (project.cases, *layout.agent_folders(project).values()):
        for file in layout.config_files(folder):
            node = read_yaml(Problems(file))
            config = node.data() if node else None
            for key in keys:
                if isinstance(config, dict) and isinstance(value := config.get(key), str):
                    yield file, value


def _inside(name: str) -> bool:
    return name != "." and not name.startswith(("/", "~")) and ".." not in Path(name).parts


def _fixed_start(glob: str) -> str:
    """The folder or file that holds all of a glob's matches."""
    parts = Path(glob).parts
    wild = next((index for index, part in enumerate(parts) if set(part) & set("*?[")), len(parts))
    return str(Path(*parts[:wild]))
