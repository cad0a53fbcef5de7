"""Writing into results/, which the user may also keep files of their own in."""

import os
from pathlib import Path

from evalrun.errors import InputError
from evalrun.git import git, try_git
from evalrun.project import Project

# Every report names evalrun in its first bytes. That is how we know a file that we may replace.
MARK = b"evalrun"
MARKDOWN_MARK = "<!-- evalrun -->\n"


def write_atomic(path: Path, data: bytes) -> None:
    """A reader sees the old file or the new one, never a part."""
    scratch = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch.write_bytes(data)
        scratch.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Make room for it, then try again.") from None


def write_outputs(project: Project, files: dict[str, str]) -> list[str]:
    """Write reports into results/, out of git's sight. Gives a warning for each name that the user's own file has."""
    warnings, written = [], []
    for name, text in files.items():
        path = project.results / name
        if _is_foreign(path):
            warnings.append(f"results/{name} is not evalrun's, so it was left alone. Move it to get this report there.")
            continue
        if name.endswith(".md") and not text.startswith(MARKDOWN_MARK):
            text = MARKDOWN_MARK + text
        write_atomic(path, text.encode())
        written.append(f"results/{name}")
    _hide(project, written)
    return warnings


def _is_foreign(path: Path) -> bool:
    if not path.is_file():
        return path.exists()
    with path.open("rb") as file:
        start = file.read(120)
    return bool(start) and MARK not in start


def _hide(project: Project, paths: list[str]) -> None:
    """A .gitignore of ours in results/ could replace the user's, so the clone's own exclude file takes the names."""
    ignored = (try_git(project.root, "check-ignore", "--no-index", *paths) or "").splitlines()
    if shown := [path for path in paths if path not in ignored]:
        exclude = project.root / git(project.root, "rev-parse", "--git-path", "info/exclude")
        before = exclude.read_bytes() if exclude.is_file() else b""
        if lines := [line for path in shown if (line := f"/{path}".encode()) not in before.splitlines()]:
            exclude.parent.mkdir(exist_ok=True)
            with exclude.open("ab") as file:
                file.write(b"\n".join([b"", *lines, b""]))
