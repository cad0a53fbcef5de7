"""What a workspace will hold, as far as agents and cases go."""

import posixpath
from functools import cached_property
from pathlib import Path

from evalrun.cases.config import Config, fold_name
from evalrun.cases.definitions import BUILT_IN, VARIANTS, agent_files, configured_agents, definitions_in, shaping_digest
from evalrun.cases.plan import Definition
from evalrun.project import Project

CONTEXT = ".opencode/context/"


class Workspace:
    def __init__(self, project: Project, folder: str | None) -> None:
        self.project = project
        self.root = project.root / (folder or "")
        self.files = agent_files(project, Config(workspace=folder))
        self.read = definitions_in(self.files)
        self.definitions = [definition for definition, _ in self.read if not definition.shadowed]
        self.configured = configured_agents(self.files)
        self.has_context = any(place.startswith(CONTEXT) for place in self.files)

    def has_ending(self, tail: str) -> bool:
        """The path of an agent file ends so, by whole segments."""
        return posixpath.normpath(tail).lstrip("/") in self._endings

    @cached_property
    def _endings(self) -> set[str]:
        return {place.split("/", cut)[-1] for place in self.files for cut in range(place.count("/") + 1)}

    @cached_property
    def digest(self) -> bytes:
        return shaping_digest(self.project, self.files, [definition for definition, _ in self.read])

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
        path = self.names.get(fold_name(name))
        return next((definition for definition in self.definitions if definition.path == path), None)

    def variants(self, definition: Definition) -> dict[str, Path]:
        return self._prompts.get(f"{VARIANTS}/{definition.path}", {})

    @cached_property
    def _prompts(self) -> dict[str, dict[str, Path]]:
        by_folder: dict[str, dict[str, Path]] = {}
        for place, file in self.files.items():
            if place.startswith(VARIANTS) and file.suffix == ".md" and file.stem.upper() not in ("README", "TEMPLATE"):
                by_folder.setdefault(place.rpartition("/")[0], {})[file.stem] = file
        return by_folder

    def knows(self, name: str) -> bool:
        return fold_name(name) in self.names


def last_segment(path: str) -> str:
    return fold_name(path.rpartition("/")[2])
