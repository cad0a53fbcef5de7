"""What the server, and each shell command, may read and write."""

import functools
import json
import marshal
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct

from evalrun.environment.sandbox import confine

CONFINE = (sys.executable, "-I", "-S", confine.__file__)
SANDBOX_EXEC = "/usr/bin/sandbox-exec"
DEVICES = [Path("/dev", name) for name in ("null", "zero", "full", "tty", "ptmx", "pts", "shm", "stdout", "stderr")]
NO_SANDBOX = (
    "This system has no sandbox (Landlock needs Linux 5.13), so a model's commands could change your files. "
    "Run in a container or a virtual machine that you can lose, with --no-sandbox."
)


class Policy(Struct):
    """Everything can be read but what is hidden or fenced. Nothing can be written but `write`."""

    write: list[Path]
    hidden: list[Path]  # secrets: their names may be seen
    fenced: Path  # the folder of all workspaces: not even names
    read: list[Path] = []  # exceptions within the two above


def sandbox_kind() -> str | None:
    if confine.landlock_version():
        return "Landlock"
    return "sandbox-exec" if sys.platform == "darwin" and Path(SANDBOX_EXEC).exists() else None


def write_policy(
    file: Path,
    policy: Policy | None,
    *,
    outer: bool,
    program: Sequence[str] = (),
    environment: dict[str, str] | None = None,
) -> list[str]:
    """Save it for confine.py, and return the command line that applies it to the command that follows.

    `outer` is the first layer, around a server or a set-up command. With no policy, only the environment is replaced.
    """
    kind = sandbox_kind() if policy else None
    saved: dict[str, object] = {"landlock": kind == "Landlock", "read_only": False, "own_signals": outer}
    if policy and kind == "Landlock":
        read, browse = _all_but(Path("/"), frozenset(_real(policy.hidden)), policy.fenced.resolve())
        saved |= {
            "write": [*map(str, policy.write + DEVICES)],
            "read": [*read, *map(str, policy.read), sys.prefix, sys.base_prefix, confine.__file__],
            "browse": browse,
            "read_only": outer,
        }
    if policy and kind == "sandbox-exec" and (outer or _can_nest()):
        program = [SANDBOX_EXEC, "-p", seatbelt_profile(policy), *program]
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(marshal.dumps(saved | {"program": list(program), "environment": environment}))
    return [*CONFINE, str(file)]


def write_shell(file: Path, policies: Path) -> None:
    """The program that OpenCode takes for a shell."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f'#!/bin/sh\nexec {shlex.join([*CONFINE, str(policies)])} "$@"\n')
    file.chmod(0o755)


def real_shell() -> str:
    return shutil.which("bash") or "/bin/sh"


def seatbelt_profile(policy: Policy) -> str:
    def under(paths: Iterable[Path]) -> str:
        return " ".join(f"(subpath {json.dumps(str(path), ensure_ascii=False)})" for path in _real(paths))

    # The last rule that matches wins.
    return (
        "(version 1) (allow default) (deny file-write*) "
        f"(deny file-read-data {under([*policy.hidden, policy.fenced])}) "
        f"(allow file-read-data {under([*policy.read, *policy.write])}) "
        f"(allow file-write* {under([*policy.write, Path('/dev')])})"
    )


def _real(paths: Iterable[Path]) -> list[Path]:
    return [Path(os.path.realpath(path)) for path in paths]


@functools.cache
def _all_but(folder: Path, hidden: frozenset[Path], fenced: Path) -> tuple[list[str], list[str]]:
    """Landlock only grants, so a path is hidden by granting all that lies beside it, at each level above it."""
    read: list[str] = []
    browse = [] if folder in fenced.parents else [str(folder)]
    closed = {str(path) for path in (*hidden, fenced)}
    above = {str(parent) for path in (*hidden, fenced) if os.path.lexists(path) for parent in path.parents}
    for entry in os.scandir(folder) if os.access(folder, os.R_OK) else ():
        # A link needs no grant of its own: what it leads to has one, or is hidden.
        if entry.path in closed or entry.is_symlink():
            continue
        if entry.path in above:
            more_read, more_browse = _all_but(Path(entry.path), hidden, fenced)
            read, browse = read + more_read, browse + more_browse
        else:
            read.append(entry.path)
    return read, browse


@functools.cache
def _can_nest() -> bool:
    """macOS may refuse a sandbox inside a sandbox."""
    first, second = (
        [SANDBOX_EXEC, "-p", f'(version 1) (allow default) (deny file-write* (literal "/{n}"))'] for n in "ab"
    )
    return subprocess.run([*first, *second, "/usr/bin/true"], capture_output=True).returncode == 0
