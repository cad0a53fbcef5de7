"""A commit as plain files. The repository, its index and its list of work trees stay as they are."""

import os
import tempfile
from pathlib import Path

from evalrun.errors import InputError
from evalrun.git import git_bytes, try_git

SUBMODULE, LINK = b"160000", b"120000"
# A checkout must run no hook or monitor, and leave no shared index in .git.
QUIET = ("-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false", "-c", "core.splitIndex=false")


def export(repository: Path, commit: str, target: Path) -> list[str]:
    """Write the commit's files to `target`, those of its submodules too, and give the paths of the links among them.

    It goes through an index of its own, as `git archive` would obey `export-ignore`.
    """
    absent = _outside_sparse_checkout(repository)
    files, links, submodules = [], [], {}
    for line in filter(None, git_bytes(repository, "ls-tree", "-r", "-z", "--full-tree", commit).split(b"\0")):
        about, _, path = line.partition(b"\t")
        mode, _, content = about.split()
        if path in absent:
            continue
        if mode == SUBMODULE:
            submodules[os.fsdecode(path)] = content.decode()
            continue
        files.append(line)
        if mode == LINK:
            links.append(os.fsdecode(path))

    target.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"GIT_INDEX_FILE": f"{folder}/index"}
        index = b"".join(line + b"\0" for line in files)
        git_bytes(repository, *QUIET, "update-index", "-z", "--index-info", stdin=index, env=env)
        git_bytes(repository, *QUIET, "checkout-index", "--all", f"--prefix={target}/", env=env)
    for place, pinned in submodules.items():
        links += [f"{place}/{link}" for link in _export_submodule(repository, place, pinned, target / place)]
    return links


def _outside_sparse_checkout(repository: Path) -> set[bytes]:
    """The work tree lacks these by the user's choice, so the other side must lack them too."""
    if try_git(repository, "config", "--type=bool", "core.sparseCheckout") != "true":
        return set()
    listing = git_bytes(repository, "ls-files", "-z", "-t").split(b"\0")
    return {line.removeprefix(b"S ") for line in listing if line.startswith(b"S ")}


def _export_submodule(repository: Path, path: str, commit: str, target: Path) -> list[str]:
    checkout = repository / path
    if not (checkout / ".git").exists():
        return []  # never initialised, or removed by the change: nothing here has its files
    if try_git(checkout, "cat-file", "-e", commit) is None:
        raise InputError(f"The base needs commit {commit[:8]} of the submodule {path}. Run `git fetch` in {path}.")
    return export(checkout, commit, target)
