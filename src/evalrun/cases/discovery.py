"""Finds agent files that lie elsewhere than at the project's root: in dotfiles, a pack, a plug-in or a package."""

import posixpath
from collections import defaultdict
from pathlib import Path, PurePosixPath

from evalrun.cases import opencode_json
from evalrun.cases.config import Config
from evalrun.cases.definitions import BUILT_IN, CONFIG_FOLDER_NAMES, HOUSEKEEPING, PACK_PARTS
from evalrun.cases.inventory import Inventory
from evalrun.cases.shaping import SKILL, tree_files
from evalrun.project import Project

AGENT_FOLDERS = ("agent", "agents")
# Other tools keep their agents in hidden folders of their own, in forms that OpenCode does not read.
HIDDEN_BUT_OPENCODES = (".config", ".opencode", ".dotfiles")
NOT_IN_USE = {"node_modules", "vendor", "fixtures", "__fixtures__", "testdata", "test", "tests", "__tests__", "evals"}
# What lies in one of these is chosen only where there is nothing else.
SECOND_CHOICE = {"docs", "example", "examples", "template", "templates", "dist", "build", "archive", "_archive"}


def likely_source(project: Project) -> Config:
    """A config that selects the project's agent files: the root's if they define an agent, else the likeliest."""
    if _own_agents(Inventory(project, Config())):
        return Config()
    return next(iter(other_sources(project)), Config())


def other_sources(project: Project) -> list[Config]:
    """A config for each folder of agent files beside the root's own, the likeliest first."""
    at_root = Inventory(project, Config())
    root_files = {file.resolve() for file in at_root.files.values()}
    ranked = []
    for folder in _candidates(tree_files(project.root)):
        source = source_at(project, folder)
        inventory = Inventory(project, source)
        if weight := _weight(inventory, at_root, root_files):
            ranked.append((is_second_choice(folder), -weight, folder, source))
    return [source for *_, source in sorted(ranked, key=lambda row: row[:3])]


def is_second_choice(folder: str) -> bool:
    """Whether the folder holds samples or built copies, by its name."""
    return not SECOND_CHOICE.isdisjoint(folder.split("/"))


def source_at(project: Project, folder: str) -> Config:
    """The config for a folder. A package with a .opencode of its own is a workspace: its agents work in it."""
    folder = posixpath.normpath(folder)
    package = posixpath.dirname(folder) if posixpath.basename(folder) == ".opencode" else folder
    path = project.root / package
    is_config_folder = path.name in CONFIG_FOLDER_NAMES or any((path / name).is_dir() for name in AGENT_FOLDERS)
    if package in ("", "."):
        return Config(opencode_folder=".") if folder == "." else Config()
    if (path / ".opencode").is_dir() or (opencode_json.project_configs(path) and not is_config_folder):
        return Config(workspace=package)
    return Config(opencode_folder=folder)


def folder_of(source: Config) -> str:
    """The folder that a config takes agent files from, or nothing for the root's alone."""
    return source.opencode_folder or source.workspace or ""


def _candidates(files: list[str]) -> set[str]:
    """Folders that hold an opencode.json, Markdown files under agent(s)/, or are named for OpenCode."""
    skills = tuple(name.removesuffix(SKILL) for name in files if name.endswith(f"/{SKILL}"))
    by_folder = defaultdict(list)
    for name in files:
        if name.endswith((".md", *opencode_json.NAMES)) and not name.startswith(skills):
            by_folder[posixpath.dirname(name)].append(posixpath.basename(name))
    found = set()
    for folder, names in by_folder.items():
        parts = PurePosixPath(folder).parts
        depths = [depth for depth, part in enumerate(parts) if part in AGENT_FOLDERS][-1:]
        depths += [depth + 1 for depth, part in enumerate(parts[:-1]) if _starts_config(part, parts[depth + 1])]
        if parts and not set(opencode_json.NAMES).isdisjoint(names):
            depths.append(len(parts))
        found |= {"/".join(parts[:depth]) or "." for depth in depths if all(map(_in_use, parts[:depth]))}
    return {name.removesuffix("/.opencode") for name in found if name.partition("/")[0] != ".opencode"}


def _starts_config(folder: str, inner: str) -> bool:
    return folder in CONFIG_FOLDER_NAMES and inner in PACK_PARTS


def _in_use(folder: str) -> bool:
    return folder not in NOT_IN_USE and (not folder.startswith(".") or folder in HIDDEN_BUT_OPENCODES)


def _weight(inventory: Inventory, at_root: Inventory, root_files: set[Path]) -> int:
    """How much the folder adds to the root's agent files. Nothing, if it is not evidently for OpenCode."""
    added = {place for place, file in inventory.files.items() if file.resolve() not in root_files}
    definitions = [it for it in inventory.definitions if it.place in added]
    configured = inventory.configured.keys() - at_root.configured.keys()
    named_for_opencode = posixpath.basename(folder_of(inventory.config)) in CONFIG_FOLDER_NAMES
    if added and (inventory.config.workspace or named_for_opencode or not added.isdisjoint(opencode_json.PLACES)):
        return 1 + len(definitions) + len(configured)
    agents = [it for it in definitions if not it.problem and it.front.keys() & {"description", "mode", "permission"}]
    # One file in another tool's form would make OpenCode refuse them all.
    is_foreign = any(isinstance(it.front.get("tools"), str | list) for it in definitions)
    return 0 if is_foreign else len(agents)


def _own_agents(inventory: Inventory) -> bool:
    return bool(inventory.definitions or inventory.configured.keys() - {*BUILT_IN, *HOUSEKEEPING})
