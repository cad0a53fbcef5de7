"""The results branch: one immutable file for each run."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from evalrun.errors import InputError
from evalrun.git import git
from evalrun.project import Project
from evalrun.results.build import digest
from evalrun.results.local import local_runs
from evalrun.results.naming import pick_run
from evalrun.results.record import RUN_ID, Run
from evalrun.results.stored.codec import Damaged, decode, decode_outline, encode
from evalrun.results.stored.objects import list_files, make_commit, move, read_blobs, tip

BRANCH = "refs/heads/results"  # a bare `results` is ambiguous beside the results/ folder
ORIGIN = "refs/remotes/origin/results"
MARKER = ".evalrun"
RUNS = "history"  # their folder
FIRST_FILES = {
    MARKER: b"This file tells evalrun that the branch is its own.\n",
    "README.md": b"# Results\n\nOne file for each run, under `history/`. Read them with `evalrun results list`.\n",
}


def path_of(run_id: str, folder: str = RUNS, label: str = "") -> str:
    """`label` tells apart several files of one run."""
    suffix = f".{digest(label.encode())}" if label else ""
    return f"{folder}/{run_id[:4]}-{run_id[4:6]}/{run_id}{suffix}.json"


def check_ours(root: Path, commit: str | None, name: str) -> None:
    if commit and not list_files(root, commit, MARKER):
        raise InputError(
            f"The branch {name} is not evalrun's (it has no {MARKER} file), so it is left alone. "
            "Give that branch another name."
        )


def check_not_checked_out(root: Path) -> None:
    for tree in git(root, "worktree", "list", "--porcelain").split("\n\n"):
        lines = tree.splitlines()
        if f"branch {BRANCH}" in lines:
            place = lines[0].removeprefix("worktree ")
            raise InputError(f"The branch results is checked out in {place}. Switch to another branch there.")


def _newest(root: Path) -> tuple[str | None, str | None]:
    """The local tip, and the commit to read and build on: a fresh clone has only origin's."""
    local = tip(root, BRANCH)
    base = local or tip(root, ORIGIN)
    check_ours(root, base, "results" if local else "origin/results")
    return local, base


def files_under(root: Path, folder: str) -> dict[str, str]:
    """The blob id of each path, in the order of the paths, which is that of time."""
    _, base = _newest(root)
    return list_files(root, base, folder)


def add_files(root: Path, files: Mapping[str, bytes], message: Callable[[list[str]], str]) -> list[str]:
    """Commit the files that the branch lacks, and give their paths. `message` makes the commit's from those."""
    check_not_checked_out(root)
    folders = {str(PurePosixPath(path).parent) for path in files}
    while True:
        local, base = _newest(root)
        known = list_files(root, base, *folders)
        new = {path: content for path, content in files.items() if path not in known}
        if not new:
            return []
        commit = make_commit(root, base, new if base else new | FIRST_FILES, message(list(new)))
        if move(root, BRANCH, local, commit):
            return list(new)


def append(project: Project, runs: Iterable[Run]) -> list[Run]:
    """Store the runs that the branch lacks, and give those."""
    by_path = {path_of(run.id): run for run in runs}

    def message(paths: list[str]) -> str:
        return f"Add run {by_path[paths[0]].id}" if len(paths) == 1 else f"Add {len(paths)} runs"

    added = add_files(project.root, {path: encode(run) for path, run in by_path.items()}, message)
    return [by_path[path] for path in added]


def iter_runs(
    project: Project, warn: Callable[[str], None], last: int | None = None, *, outlines: bool = False
) -> Iterator[Run]:
    """Every run or the `last` ones, oldest first, one at a time. `warn` hears of each file that is skipped.

    With `outlines`, each is a `codec.Outline`.
    """
    try:
        files = files_under(project.root, RUNS)
    except InputError as error:
        warn(str(error))
        return
    if last:
        files = dict(list(files.items())[-last:])
    yield from _read(project, files, warn, decode_outline if outlines else decode)


def read_runs(project: Project, last: int | None = None) -> tuple[list[Run], list[str]]:
    warnings: list[str] = []
    return list(iter_runs(project, warnings.append, last)), warnings


def find_run(project: Project, name: str) -> Run:
    """A stored or a local run, by any name that `pick_run` takes."""
    try:
        files = files_under(project.root, RUNS)
    except InputError:
        files = {}  # the runs that a foreign branch refused are still here
    stored = {PurePosixPath(path).stem: path for path in files if re.fullmatch(RUN_ID, PurePosixPath(path).stem)}
    local = {run.header.id: run for run in local_runs(project) if run.finished and not run.header.shard}
    newest_first = sorted(stored.keys() | local.keys(), reverse=True)
    run_id = pick_run(name, newest_first, "`evalrun results list` shows the stored runs.")
    if run_id in local:
        return local[run_id].record()
    warnings: list[str] = []
    for run in _read(project, {stored[run_id]: files[stored[run_id]]}, warnings.append, decode):
        return run
    raise InputError(warnings[0])


def _read(
    project: Project, files: dict[str, str], warn: Callable[[str], None], parse: Callable[[bytes], Run]
) -> Iterator[Run]:
    seen = set()
    for path, data in zip(files, read_blobs(project.root, files.values()), strict=True):
        try:
            run = parse(data)
        except Damaged as error:
            warn(f"Skipped {path} on the results branch, which cannot be read: {error}")
            continue
        if run.id not in seen:
            seen.add(run.id)
            yield run
