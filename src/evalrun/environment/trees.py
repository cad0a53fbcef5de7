"""Copy the template, and compare a copy with it. Paths are relative to both, and no link is followed."""

import filecmp
import os
import shutil
import stat
import subprocess
import sys
from collections.abc import Collection, Iterator
from pathlib import Path

from evalrun.environment.scratch import OWNER, system_program
from evalrun.errors import HarnessError

# Up to this much, a copy costs no more than an overlay.
SMALL_FILES, SMALL_BYTES = 300, 4 * 1024 * 1024
CLONE = "-c" if sys.platform == "darwin" else "--reflink=auto"


def is_large(tree: Path) -> bool:
    size = 0
    for count, path in enumerate(files_at(tree, ".")):
        size += (tree / path).lstat().st_size
        if count > SMALL_FILES or size > SMALL_BYTES:
            return True
    return False


def copy_tree(source: Path, target: Path) -> None:
    """Copy all in a folder. Where the file system can, the copies share their blocks with the originals."""
    for options in (["-a", CLONE], ["-a"]):
        command = [system_program("cp"), *options, f"{source}/.", str(target)]
        done = subprocess.run(command, env=os.environ | {OWNER: str(target)}, capture_output=True)
        if done.returncode == 0:
            return
    raise HarnessError(f"Could not make a workspace: {done.stderr.decode(errors='replace')[:300]}")


def copy_file(source: str, target: str, found: os.stat_result) -> None:
    """Copy a plain file whose status we know, with its mode and times. shutil takes twice as long for a small one."""
    if found.st_size > SMALL_BYTES:
        shutil.copy2(source, target)
        return
    with open(source, "rb", buffering=0) as original, open(target, "wb") as copy:  # noqa: PTH123
        copy.write(original.read(found.st_size))
        copy.flush()
        os.fchmod(copy.fileno(), found.st_mode)
        os.utime(copy.fileno(), ns=(found.st_atime_ns, found.st_mtime_ns))


def status(path: str | Path) -> os.stat_result | None:
    """The file's own status, or None if it is not there."""
    try:
        return os.lstat(path)
    except OSError:
        return None


def is_folder(found: os.stat_result | None) -> bool:
    return found is not None and stat.S_ISDIR(found.st_mode)


def differences(copy: Path, original: Path, path: str, equal_at: int) -> Iterator[str]:
    """The highest paths, at or below `path`, that differ. The trees were equal at `equal_at`, the disk's time in ns."""
    now, before = status(f"{copy}/{path}"), status(f"{original}/{path}")
    if not (now and before):
        if now or before:
            yield path
    elif is_folder(now) and is_folder(before):
        if now.st_mode != before.st_mode:
            (copy / path).chmod(before.st_mode)  # or we might not get in
        for name in {*os.listdir(copy / path), *os.listdir(original / path)}:  # noqa: PTH208
            yield from differences(copy, original, os.path.normpath(f"{path}/{name}"), equal_at)
    else:
        moved = (now.st_mtime_ns, now.st_size, now.st_mode) != (before.st_mtime_ns, before.st_size, before.st_mode)
        written = now.st_ctime_ns >= equal_at  # a program can set a file's mtime back, but not its ctime
        if moved or (written and not same_file(copy / path, original / path)):
            yield path


def same_file(one: Path, other: Path) -> bool:
    """Whether both have the same mode, and the same content or link target."""
    first, second = one.lstat(), other.lstat()
    if (first.st_mode, first.st_size) != (second.st_mode, second.st_size):
        return False
    if stat.S_ISLNK(first.st_mode):
        return one.readlink() == other.readlink()
    filecmp.clear_cache()
    try:
        return filecmp.cmp(one, other, shallow=False)
    except PermissionError:
        return False


def topmost(paths: Collection[str]) -> list[str]:
    """Without those inside another, whose folders may have become links to anywhere."""
    return [path for path in paths if not any(parent in paths for parent in parents(path))]


def parents(path: str) -> Iterator[str]:
    """The folders above a path, from the nearest to `.`."""
    while path != ".":
        path = path.rpartition("/")[0] or "."
        yield path


def files_at(root: Path, path: str) -> Iterator[str]:
    """All that is no folder, at or below a path."""
    found = status(f"{root}/{path}")
    if is_folder(found):
        for name in os.listdir(root / path) if os.access(root / path, os.R_OK) else ():  # noqa: PTH208
            yield from files_at(root, f"{path}/{name}")
    elif found:
        yield path


def disk_time(folder: Path) -> int:
    """The present in ns, by the clock that stamps this folder's files."""
    os.utime(folder)
    return folder.stat().st_ctime_ns
