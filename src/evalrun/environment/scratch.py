"""A run's scratch folder, and the end of every process that started in it."""

import os
import shutil
import stat
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from evalrun.errors import HarnessError

# Every process of a run inherits this variable, with the folder that it belongs to.
OWNER = "EVALRUN_OWNER"
DELETE_SECONDS = 2


@contextmanager
def scratch_folder() -> Iterator[Path]:
    shared = _temporary_folder() / f"evalrun-{os.getuid()}"
    shared.mkdir(mode=0o700, exist_ok=True)
    if shared.lstat().st_uid != os.getuid():
        raise HarnessError(f"{shared} belongs to another user. Remove it, or point TMPDIR elsewhere.")
    folder = Path(tempfile.mkdtemp(dir=shared, prefix=""))
    # If we are killed, the pipe closes and this shell cleans up after us.
    command = ["/bin/sh", "-c", 'read _; exec "$@"', "-", sys.executable, "-m", __name__, str(folder)]
    quiet = subprocess.DEVNULL
    guard = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, cwd="/", start_new_session=True
    )
    assert guard.stdin
    try:
        yield folder
    finally:
        end_processes(folder)
        # The copies of a large project take long to delete. Nobody need wait for that, so the guard does the rest.
        with suppress(subprocess.TimeoutExpired):
            subprocess.run([system_program("rm"), "-rf", folder], stderr=quiet, timeout=DELETE_SECONDS)
            remove(folder)
            guard.kill()
            guard.wait()
        guard.stdin.close()


def _temporary_folder() -> Path:
    """Not /tmp, which a trial's own covers and which may be in memory; nor macOS's, which commands may write to."""
    usual = Path(tempfile.gettempdir()).resolve()
    is_default = usual == Path("/tmp").resolve() or usual.is_relative_to("/private/var/folders")
    return Path("/var/tmp").resolve() if is_default and os.access("/var/tmp", os.W_OK) else usual


def system_program(name: str) -> str:
    """The system's own, whatever PATH holds: on macOS that may be GNU's, with other options."""
    return shutil.which(name, path=os.defpath) or name


def end_processes(folder: Path) -> None:
    """Kill what was started for this folder, however it detached itself."""
    for _ in range(20):  # one may fork while we look
        if not (found := [process for process in psutil.process_iter() if _belongs(process, folder)]):
            return
        for process in found:
            with suppress(psutil.Error):
                process.kill()


def _belongs(process: psutil.Process, folder: Path) -> bool:
    try:
        owner = process.environ().get(OWNER)
        # One that cleared its environment is known by its folder, and by the sandbox that no shell of the user's has.
        return Path(owner).is_relative_to(folder) if owner else _confined_in(process, folder)
    except (psutil.Error, OSError):
        return False


def _confined_in(process: psutil.Process, folder: Path) -> bool:
    inside = Path(process.cwd()).is_relative_to(folder)
    return inside and "NoNewPrivs:\t1" in Path(f"/proc/{process.pid}/status").read_text()


def remove(path: Path) -> None:
    """Remove a file, link or tree, whatever modes an agent left in it."""
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return
    shutil.rmtree(path, ignore_errors=True)
    if path.exists():
        path.chmod(stat.S_IRWXU)
        for child in path.iterdir():
            remove(child)
        path.rmdir()


if __name__ == "__main__":
    end_processes(Path(sys.argv[1]))
    remove(Path(sys.argv[1]))
