"""Calls to the git program."""

import subprocess
from collections.abc import Mapping
from pathlib import Path

from evalrun.errors import InputError


class GitError(InputError):
    """git ended with an error."""


def git_bytes(folder: Path, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> bytes:
    try:
        done = subprocess.run(["git", "-C", folder, *args], input=stdin, env=env, capture_output=True, check=False)
    except FileNotFoundError:
        raise InputError("git is not on PATH. Install git, then try again.") from None
    if done.returncode:
        raise GitError(f"git {args[0]} failed in {folder}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def git(folder: Path, *args: str) -> str:
    return git_bytes(folder, *args).decode(errors="replace").strip()


def try_git(folder: Path, *args: str) -> str | None:
    """The output, or None where git answers no."""
    try:
        return git(folder, *args)
    except GitError:
        return None


def head_commit(folder: Path) -> str | None:
    """None before the first commit."""
    return try_git(folder, "rev-parse", "--verify", "--quiet", "HEAD")
