"""A case's hash, by which history and comparisons tell that the case itself has changed."""

import hashlib
import os
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from evalrun.cases.schema import Case

# What tools leave behind in a folder. It differs between two checkouts of one commit.
LITTER = frozenset({".git", ".DS_Store", ".venv", "node_modules", "__pycache__", ".pytest_cache"})


def case_hash(case: Case, inputs: Mapping[str, Path] | None = None, debug: object = None) -> str:
    """Hash what the case asks. Its scripts do not count; its fixture and inputs count by content, not by place.

    `debug` is the case's `behavior.debug`. It has no effect, but the hashes in people's histories include it.
    """
    fixture = case.fixture and files_digest(files_in(Path(case.fixture)))
    bare = replace(case, script=[], control=None, recorded_prompt=None, fixture=fixture)
    keys = msgspec.to_builtins(bare, order="deterministic")
    if debug is not None:
        keys["behavior"]["debug"] = debug
    content = msgspec.json.encode(keys)
    if inputs:
        content += files_digest(inputs).encode()
    return hashlib.sha256(content).hexdigest()[:8]


def files_in(folder: Path) -> dict[str, Path]:
    """List the files and links under a folder, by their path in it."""
    files = {}
    for top, folders, names in os.walk(folder):
        links = [name for name in folders if Path(top, name).is_symlink()]
        folders[:] = [name for name in folders if name not in LITTER]
        for name in {*names, *links} - LITTER:
            file = Path(top, name)
            files[file.relative_to(folder).as_posix()] = file
    return dict(sorted(files.items()))


def files_digest(files: Mapping[str, Path]) -> str:
    """Hash the files' names and contents."""
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(os.fsencode(name) + b"\0" + _content_digest(files[name]))
    return digest.hexdigest()


def _content_digest(file: Path) -> bytes:
    try:
        if file.is_symlink():
            return os.fsencode(file.readlink())
        status = file.stat()
        return _read_digest(file, status.st_ctime_ns, status.st_size) if file.is_file() else b""
    except OSError:
        return b""  # the trial that needs the file says why it cannot be read


@lru_cache(maxsize=4096)
def _read_digest(file: Path, _changed_ns: int, _size: int) -> bytes:
    """Many cases may share a fixture, so each state of a file is read once."""
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()
