"""Finds the files and folders that a case names: from the case file's folder, or else from the project's root."""

import os
from pathlib import Path

from evalrun.cases.problems import Problems, shown
from evalrun.errors import did_you_mean


def candidates(name: str, file: Path, root: Path | None) -> list[Path]:
    """List where a path that is written in `file` may lead inside the project, the nearest first."""
    name = name.strip().replace("\\", "/")
    if root is None or not file.is_relative_to(root):
        return [Path(os.path.normpath(file.parent / name))]
    paths = [Path(os.path.normpath(start / name)) for start in (file.parent, root)]
    return [path for path in dict.fromkeys(paths) if is_inside(path, root)]


def is_inside(path: Path, root: Path) -> bool:
    """Tell whether the path stays in the project, by its name and through its links."""
    if "\0" in str(path) or not path.is_relative_to(root):
        return False
    # An exported commit has no .git, and links to the checkout for what was not exported.
    is_checkout = os.path.lexists(root / ".git")
    return not is_checkout or Path(os.path.realpath(path)).is_relative_to(os.path.realpath(root))


def find_fixture(name: str, root: Path | None, line: int, found: Problems) -> str | None:
    """Give the absolute path of a fixture's folder, or report why there is none."""
    paths = candidates(name, found.file, root)
    folder = next(filter(os.path.isdir, paths), None)
    if folder and not found.file.is_relative_to(folder):
        return str(folder)
    if folder:
        found.error(
            line, f"the fixture {name!r} holds this case, which the agent must not see. Name a folder beside it."
        )
    elif any(map(os.path.isfile, paths)):
        found.error(line, f"the fixture {name!r} is a file. Name its folder, or give its text under `files`.")
    else:
        report_missing("fixture folder", name, paths, line, found)
    return None


def report_missing(kind: str, name: str, paths: list[Path], line: int, found: Problems) -> None:
    if not paths:
        found.error(line, f"the {kind} {name!r} leads out of the project. Move it inside, and give a relative path.")
        return
    neighbours = [other.name for path in paths if os.path.isdir(path.parent) for other in path.parent.iterdir()]  # noqa: PTH112
    hint = did_you_mean(paths[0].name, neighbours, most=1)
    hint = hint or " A path starts at the case file's folder, or at the project's root."
    found.error(line, f"there is no {kind} {' or '.join(map(shown, paths))}.{hint}")
