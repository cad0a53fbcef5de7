"""Sets a user's repository up."""

import os
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from evalrun.cases import layout, recognise
from evalrun.cases.agents import Catalog
from evalrun.cases.config import Config, Preset
from evalrun.cases.discovery import folder_of, likely_source, source_at
from evalrun.cases.inventory import Inventory
from evalrun.cases.problems import refuse, shown
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.scaffold import proposals
from evalrun.scaffold.files import Outcome, make_folder, render
from evalrun.scaffold.first_cases import add_first_cases
from evalrun.scaffold.repository import add_repository_files

PRESETS = {
    "autonomous": "your agents may act without asking. If they must get approval first, change it to ask-first",
    "ask-first": "your agents must get approval before they act. If they need not, change it to autonomous",
}


class Choices(Struct, kw_only=True):
    """What the user told `init`."""

    preset: Preset | None = None
    ask_for_preset: Callable[[], Preset] | None = None  # where there is a user to answer
    opencode_folder: Path | None = None
    opencode: str | None = None  # a path or a version


def initialise(project: Project, source: str, choices: Choices | None = None) -> Outcome:
    """Write what the repository lacks. `source` is where the workflows install evalrun from."""
    choices = choices or Choices()
    outcome = Outcome()
    named = _named_source(project, choices.opencode_folder) if choices.opencode_folder else None
    catalog = _catalog(project, outcome)
    refuse(problem for file in catalog.defaults for problem in file.found.problems)
    if catalog.defaults:
        _keep_config(catalog, choices, outcome)
    else:
        _write_config(catalog, named or likely_source(project), choices, outcome)
    add_first_cases(Catalog(project), named, choices.opencode, outcome)
    add_repository_files(project, source, outcome)
    outcome.notes += proposals.notes(Catalog(project))
    return outcome


def _named_source(project: Project, folder: Path) -> Config:
    path = Path(os.path.relpath(folder.parent.resolve() / folder.name, project.root.resolve()))
    if ".." in path.parts or not folder.is_dir():
        raise InputError(f"--opencode-folder {folder} is no folder in this repository. Name the one that holds agent/.")
    source = source_at(project, path.as_posix())
    if folder_of(source) and Inventory(project, source).files == Inventory(project, Config()).files:
        raise InputError(f"{folder} holds no agent/, command/ or opencode.json. Name the folder that does.")
    return source


def _catalog(project: Project, outcome: Outcome) -> Catalog:
    """Where agents/ holds the user's own files and none of ours, the cases go to evals/agents/."""
    catalog = Catalog(project)
    other = project.root / "evals" / "agents"
    if project.cases == other or not project.cases.exists() or _is_ours(catalog):
        return catalog
    make_folder(other)
    outcome.notes.append("agents/ holds something else, so the cases are in evals/agents/.")
    return Catalog(project)


def _is_ours(catalog: Catalog) -> bool:
    folder = catalog.project.cases
    if folder.is_dir() and not any(folder.iterdir()):
        return True
    configs = [*catalog.defaults, *(file for files in catalog.configs.values() for file in files)]
    has_config = any(file.options and recognise.is_config(file.found.file) for file in configs)
    return has_config or any(map(recognise.is_case_file, catalog.case_files(*catalog.folders, layout.SHARED)))


def _keep_config(catalog: Catalog, choices: Choices, outcome: Outcome) -> None:
    file = catalog.defaults[-1].found.file
    outcome.kept.append(file)
    if choices.preset not in (None, catalog.config_for("").preset):
        outcome.notes.append(f"{shown(file)} exists, so --preset has no effect. Set `preset: {choices.preset}` there.")


def _write_config(catalog: Catalog, source: Config, choices: Choices, outcome: Outcome) -> None:
    inventory = catalog.inventory(source)
    has_cases = bool(catalog.case_files(*catalog.folders, layout.SHARED))
    preset, reason = _preset(inventory, choices, has_cases)
    exempt = proposals.exempt_subagents(inventory)
    file = catalog.project.cases / "config.yaml"
    if file.exists():  # the project's own
        file = file.with_suffix(".yml")
    outcome.create(file, render("config.yaml", source=source, preset=preset, exempt=exempt, has_cases=has_cases))
    if folder := folder_of(source):
        key = "opencode_folder" if source.opencode_folder else "workspace"
        outcome.notes.append(f"Your agent files are not in .opencode/, so the config says `{key}: {folder}`.")
    outcome.notes.append(f"The config says `preset: {preset}`{reason}: {PRESETS[preset]}.")
    if exempt:
        outcome.notes.append(f"Your prompts exempt {', '.join(exempt)} from approval, and so does the config.")


def _preset(inventory: Inventory, choices: Choices, has_cases: bool) -> tuple[Preset, str]:
    """The preset, and why it was chosen where the user did not choose it."""
    if choices.preset:
        return choices.preset, ""
    if proposals.is_openagentscontrol(inventory):
        return "ask-first", ", as this is OpenAgentsControl's layout"
    if has_cases:
        return "ask-first", ", by which your cases were judged so far"
    if choices.ask_for_preset:
        return choices.ask_for_preset(), ""
    return "autonomous", ""
