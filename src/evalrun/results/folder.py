"""Writing into results/, which the user may also keep files of their own in."""

import os
from pathlib import Path

from evalrun.cases.recognise import is_report
from evalrun.errors import InputError
from evalrun.git import git, try_git
from evalrun.project import Project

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
    foreign = [name for name in files if _is_foreign(project.results / name)]
    ours = {name: text for name, text in files.items() if name not in foreign}
    _hide(project, [f"results/{name}" for name in ours])
    for name, text in ours.items():
        mark = MARKDOWN_MARK if name.endswith(".md") and not text.startswith(MARKDOWN_MARK) else ""
        write_atomic(project.results / name, (mark + text).encode())
    return [f"results/{name} is not evalrun's, so it was left alone. Move it to get this report." for name in foreign]


def _is_foreign(path: Path) -> bool:
    if not path.is_file():
        return path.exists()
    return path.stat().st_size > 0 and not is_report(path)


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
