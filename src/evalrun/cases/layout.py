"""Which folders and files under the cases folder hold what."""

import os
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from evalrun.cases import recognise
from evalrun.cases.fixtures import fixture_folders
from evalrun.project import SHIPPED_SUITES, Project

SHARED = "shared"
YAML = (".yaml", ".yml")
TEST_ROOTS = ("tests", "test-cases")
CONFIGS = ("config/eval-config.yaml", "config/config.yaml", "config.yml", "config.yaml")  # the later wins
PARTS = frozenset({*TEST_ROOTS, "config", "suites", "sessions", "rules"})  # of an agent's folder
SET_ASIDE = frozenset({"_archive", "templates"})
NEVER = frozenset({"workspace", "node_modules", "__pycache__"})


def agent_folders(project: Project, fixtures: Collection[Path] | None = None) -> dict[str, Path]:
    """By key, which is the path under the cases folder. `shared` is among them.

    The cases folder may also be a package of the project's. Amid its code, a folder must show that it is ours.
    """
    fixtures = fixture_folders(project) if fixtures is None else fixtures
    folders = {}
    in_code = set()
    for top, names, files in os.walk(project.cases):
        folder = Path(top)
        if folder.parent in in_code or recognise.has_code(files):
            in_code.add(folder)
        has_parts = bool(config_files(folder) or {*TEST_ROOTS, "suites", "sessions"} & set(names))
        if folder != project.cases and has_parts and (folder not in in_code or _evidently_ours(folder)):
            folders[folder.relative_to(project.cases).as_posix()] = folder
        inner = [name for name in names if name not in PARTS | SET_ASIDE and _looked_at(name)]
        names[:] = sorted(name for name in inner if folder / name not in fixtures)
    return folders


def _evidently_ours(folder: Path) -> bool:
    case_files = (file for root in TEST_ROOTS for file in yaml_files(folder / root))
    return (
        any(map(recognise.is_config, config_files(folder)))
        or any(map(recognise.is_case_file, case_files))
        or any(map(recognise.is_suite, folder.glob("suites/*.json")))
        or any(folder.glob("sessions/**/expected.yaml"))
    )


def config_files(folder: Path) -> list[Path]:
    """Our configs in this folder, the one that wins last. Beside code, a config.yaml may be the project's own."""
    files = [folder / name for name in CONFIGS if (folder / name).is_file()]
    if files and recognise.has_code(file.name for file in folder.iterdir()):
        return [file for file in files if recognise.is_config(file)]
    return files


def shipped_suites() -> dict[str, list[Path]]:
    """The case files of each suite that comes with evalrun."""
    return {folder.name: list(yaml_files(folder)) for folder in sorted(SHIPPED_SUITES.glob("[a-z]*/"))}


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
    """The user's own rules that apply to the agent of this folder."""
    homes = dict.fromkeys([project.cases, project.cases / SHARED, folder or project.cases])
    files = [file for home in homes for file in sorted(home.glob("rules/[!_.]*.py"))]
    return [file for file in files if recognise.is_rule_file(file)]


def lies_amid_code(file: Path, project: Project) -> bool:
    """Whether a folder above the file, up to the cases folder, holds source files. Then it may be the project's own."""
    folders = [folder for folder in file.parents if folder.is_relative_to(project.cases)]
    return any(recognise.has_code(inner.name for inner in folder.iterdir()) for folder in folders)


def _looked_at(name: str) -> bool:
    return name not in NEVER and not name.startswith(".")
