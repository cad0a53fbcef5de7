"""Small helpers that tests of every area share."""

import subprocess
import textwrap
from pathlib import Path

ROOT = Path(__file__).parent.parent


def git(folder, *args):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    done = subprocess.run(["git", "-C", folder, *identity, *args], capture_output=True, text=True, check=True)
    return done.stdout.strip()


def write(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")


def commit(folder, files=None):
    write(folder, files or {})
    git(folder, "add", "--all")
    git(folder, "commit", "--allow-empty", "--message", "Change files")
    return git(folder, "rev-parse", "HEAD")
