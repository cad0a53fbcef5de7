"""Which folders and files under the cases folder hold what."""

import os
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from evalrun.project import Project

SHARED = "shared"
YAML = (".yaml", ".yml")
TEST_ROOTS = ("tests", "test-cases")
CONFIGS = ("config/eval-config.yaml", "config/config.yaml", "config.yml", "config.yaml")  # the later wins
PARTS = frozenset({*TEST_ROOTS, "config", "suites", "sessions", "rules"})  # of an agent's folder
SET_ASIDE = frozenset({"_archive", "templates"})
NEVER = frozenset({"workspace", "node_modules", "__pycache__"})


def agent_folders(project: Project) -> dict[str, Path]:
    """By key, which is the path under the cases folder. `shared` is among them."""
    folders = {}
    for top, names, _ in os.walk(project.cases):
        folder = Path(top)
        if folder != project.cases and (config_files(folder) or {*TEST_ROOTS, "suites", "sessions"} & set(names)):
            folders[folder.relative_to(project.cases).as_posix()] = folder
        names[:] = sorted(name for name in names if name not in PARTS | SET_ASIDE and _looked_at(name))
    return folders


def config_files(folder: Path) -> list[Path]:
    return [folder / name for name in CONFIGS if (folder / name).is_file()]


def yaml_files(folder: Path, named: str = "", without: Collection[str] = ()) -> Iterator[Path]:
    """In order of their paths. `_archive` and `templates` are left out unless `named` has them."""
    left_out = {name for name in SET_ASIDE if name not in named}.union(without)
    found = [
        (str(parent), name, parent)
        for parent, names in walk(folder, lambda name: name not in left_out and _looked_at(name))
        for name in names
        if name.lower().endswith(YAML) and name[0] != "."
    ]
    return (parent / name for _, name, parent in sorted(found))


def walk(folder: Path, enters: Callable[[str], bool]) -> Iterator[tuple[Path, list[str]]]:
    """Each folder with the names of its files. Links are followed, but into no folder twice."""
    seen = set()
    for top, folders, names in os.walk(folder, followlinks=True):
        if (real := os.path.realpath(top)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(filter(enters, folders))
        yield Path(top), names


def rule_files(project: Project, folder: Path | None) -> list[Path]:
    folders = dict.fromkeys([project.cases, project.cases / SHARED, folder or project.cases])
    return [file for folder in folders for file in sorted(folder.glob("rules/[!_.]*.py"))]


def _looked_at(name: str) -> bool:
    return name not in NEVER and not name.startswith(".")
