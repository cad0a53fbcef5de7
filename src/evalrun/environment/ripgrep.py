"""Spare the server its index of each workspace's files.

OpenCode builds one for its interface's file picker, which no trial uses, and has no switch for it.
On 1.x that takes time in proportion to files times folders, in the one thread that serves all trials.
"""

import os
import shlex
import shutil
from pathlib import Path

from evalrun.opencode.launch import DOWNLOADS

# Only the index lists files with no pattern: the glob and skill tools always give one.
INDEX_ARGUMENTS = "--no-config --files --glob=!**/.git/** ."


def find_ripgrep() -> str | None:
    """The one on PATH, or the one that OpenCode has downloaded."""
    return shutil.which("rg") or shutil.which(DOWNLOADS / "opencode" / "bin" / "rg")


def path_without_index(folder: Path) -> str:
    """A PATH for the server, whose first `rg` finds no files for the index and is the real one for all else."""
    path = os.pathsep.join(os.get_exec_path())
    if not (ripgrep := find_ripgrep()):
        return path
    folder.mkdir()
    script = f'#!/bin/sh\n[ "$*" = {shlex.quote(INDEX_ARGUMENTS)} ] && exit 0\nexec {shlex.quote(ripgrep)} "$@"\n'
    (folder / "rg").write_text(script, encoding="utf-8")
    (folder / "rg").chmod(0o755)
    return f"{folder}{os.pathsep}{path}"
