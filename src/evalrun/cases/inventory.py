"""What a workspace will hold, as far as agents and cases go."""

import hashlib
import posixpath
import re
from functools import cached_property
from pathlib import Path
from typing import Any

from evalrun.cases.config import Config, fold_name
from evalrun.cases.definitions import BUILT_IN, VARIANTS, agent_files, definitions_in, named_folders, referenced_by
from evalrun.cases.opencode_json import PLACES, check_config
from evalrun.cases.plan import Definition
from evalrun.cases.problems import Problems
from evalrun.cases.reading.frontmatter import split
from evalrun.cases.reading.nodes import read_text
from evalrun.cases.shaping import shaping_digest
from evalrun.project import Project

CONTEXT = ".opencode/context/"
COMMAND = re.compile(r"\.opencode/commands?/(.+)\.md")
MODE = re.compile(r"\.opencode/modes?/([^/]+)\.md")
SHAPING = (".md", ".txt", ".json", ".jsonc", ".yaml", ".js", ".ts")
GENERATED = ("package.json", "package-lock.json")  # by OpenCode itself


class Inventory:
    """The agent files that a config selects, read once, with the agents and names that they define."""

    def __init__(self, project: Project, config: Config) -> None:
        self.project = project
        self.config = Config(workspace=config.workspace, opencode_folder=config.opencode_folder)
        self.root = project.root / (config.workspace or "")
        self.files = agent_files(project, config)
        self.read = definitions_in(self.files)
        self.definitions = [definition for definition, _ in self.read if not definition.shadowed]
        configs = {place: check_config(self.files[place]) for place in PLACES if place in self.files}
        self.settings = {place: settings for place, (settings, _) in configs.items()}  # OpenCode's own
        self.settings_found = [found for _, found in configs.values()]
        # The agents that have no definition file under agent/, by name. A mode is the older form of a primary agent.
        modes = [match[1] for place in self.files if (match := MODE.fullmatch(place))]
        self.configured: dict[str, dict[str, Any]] = {name: {} for name in modes}
        for settings in self.settings.values():
            self.configured |= settings.get("mode", {})
            self.configured |= settings.get("agent", {}) | settings.get("agents", {})
        self.has_context = any(place.startswith(CONTEXT) for place in self.files)

    def has_ending(self, tail: str) -> bool:
        """The path of an agent file ends so, by whole segments."""
        return posixpath.normpath(tail).lstrip("/") in self._endings

    @cached_property
    def _endings(self) -> set[str]:
        return {place.split("/", cut)[-1] for place in self.files for cut in range(place.count("/") + 1)}

    @cached_property
    def digest(self) -> bytes:
        """Of every text that shapes the agents, but for the variants, which count only when one is used."""
        variants = tuple(f"{VARIANTS}/{definition.path}/" for definition, _ in self.read)
        shadowed = {definition.place for definition, _ in self.read if definition.shadowed}
        shaping = {
            place: file
            for place, file in self.files.items()
            if place.endswith(SHAPING) and file.name not in GENERATED
            if not place.startswith(variants) and place not in shadowed
        }
        shaping = self._referenced() | shaping
        digest = hashlib.sha256()
        for place, file in shaping.items():
            if file.is_file():
                digest.update(f"{place}\0{read_text(Problems(file), 'replace')}\0".encode(errors="replace"))
        return digest.digest()

    @cached_property
    def shaping_digest(self) -> str:
        """Of everything that `shaping` counts, but for the variants and the shadowed definitions."""
        variants = [f"{VARIANTS}/{definition.path}/" for definition, _ in self.read]
        shadowed = [definition.place for definition, _ in self.read if definition.shadowed]
        return shaping_digest(self.project, named_folders(self.config), without=[*variants, *shadowed])

    def _referenced(self) -> dict[str, Path]:
        files = referenced_by(self.settings, self.project, self.config, as_hashed=True)
        return {place: file for place, file in files.items() if not place.startswith("results/")}

    @cached_property
    def names(self) -> dict[str, str]:
        """Each folded name to its path. A path beats a `name:`, which beats a last segment."""
        paths = [definition.path for definition in self.definitions]
        stems = [last_segment(path) for path in paths]
        names = {stem: path for stem, path in zip(stems, paths, strict=True) if stems.count(stem) == 1}
        names |= {fold_name(found.name): found.path for found in self.definitions if found.name}
        names |= {fold_name(path): path for path in paths}
        return {fold_name(name): name for name in (*BUILT_IN, *self.configured)} | names

    def definition(self, name: str) -> Definition | None:
        """The Markdown file of the agent that goes by this name."""
        path = self.names.get(fold_name(name))
        return next((definition for definition in self.definitions if definition.path == path), None)

    def variants(self, definition: Definition) -> dict[str, Path]:
        """The agent's prompt variants, by name."""
        return self._prompts.get(f"{VARIANTS}/{definition.path}", {})

    @cached_property
    def _prompts(self) -> dict[str, dict[str, Path]]:
        by_folder: dict[str, dict[str, Path]] = {}
        for place, file in self.files.items():
            if place.startswith(VARIANTS) and file.suffix == ".md" and file.stem.upper() not in ("README", "TEMPLATE"):
                by_folder.setdefault(place.rpartition("/")[0], {})[file.stem] = file
        return by_folder

    def setting(self, name: str, key: str) -> Any:
        """One of an agent's settings: from its definition, else from OpenCode's config."""
        definition = self.definition(name)
        configured = self.configured.get((definition.name or definition.path) if definition else name, {})
        return (configured | (definition.front if definition else {})).get(key)

    def is_disabled(self, name: str) -> bool:
        """Whether the agent is switched off, in either major's words."""
        return bool(self.setting(name, "disable") or self.setting(name, "disabled"))

    @cached_property
    def commands(self) -> dict[str, dict[str, Any]]:
        """The settings of each slash command that the project itself defines, by name."""
        commands: dict[str, dict[str, Any]] = {}
        for table in (settings.get(key) for settings in self.settings.values() for key in ("command", "commands")):
            if isinstance(table, dict):
                commands |= {name: entry for name, entry in table.items() if isinstance(entry, dict)}
        for place, file in self.files.items():
            if match := COMMAND.fullmatch(place):
                unchecked = Problems(file)
                commands[match[1]] = split(read_text(unchecked, "replace") or "", unchecked).front
        return commands

    def knows(self, name: str) -> bool:
        """Whether an agent goes by this name."""
        return fold_name(name) in self.names


def last_segment(path: str) -> str:
    """The end of an agent's path, folded."""
    return fold_name(path.rpartition("/")[2])


def short_hash(digest: bytes, text: str) -> str:
    """Eight hex digits that stand for both."""
    return hashlib.sha256(digest + text.encode(errors="replace")).hexdigest()[:8]
