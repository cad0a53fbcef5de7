"""The files that shape a workspace's agents, and the definitions among them."""

import re
from collections import defaultdict
from pathlib import Path

from evalrun.cases import layout
from evalrun.cases.config import Config
from evalrun.cases.plan import Definition
from evalrun.cases.problems import Problems, errors_in
from evalrun.cases.reading.frontmatter import split
from evalrun.cases.reading.nodes import read_text
from evalrun.project import AGENT_FILES, Project

BUILT_IN = ("build", "plan", "general", "explore")
DEFINITION = re.compile(r"\.opencode/agents?/(.+)\.md")
VARIANTS = ".opencode/prompts"


def agent_files(project: Project, config: Config) -> dict[str, Path]:
    """By their place in a workspace: the project's, and over them those of the workspace folder."""
    files = {}
    for root in [project.root] + ([project.root / config.workspace] if config.workspace else []):
        for name in AGENT_FILES:
            if (root / name).is_file():
                files[name] = root / name
            for folder, names in layout.walk(root / name, lambda inner: inner not in ("node_modules", ".git")):
                files |= {(folder / file).relative_to(root).as_posix(): folder / file for file in names}
    return dict(sorted(files.items()))


def read_definitions(project: Project, config: Config) -> list[Definition]:
    return [definition for definition, _ in definitions_in(agent_files(project, config))]


def definitions_in(files: dict[str, Path]) -> list[tuple[Definition, Problems]]:
    matches = [match for place in files if (match := DEFINITION.fullmatch(place))]
    read = [read_definition(files[match[0]], match[0], match[1]) for match in matches]
    by_name = defaultdict(list)
    for definition, found in read:
        by_name[definition.name or definition.path].append((definition, found))
    for name, rivals in by_name.items():
        (real, _), *copies = sorted(rivals, key=lambda rival: _claim(rival[0], name), reverse=True)
        for copy, found in copies:
            copy.shadowed = True
            found.warn(1, f"{real.place} is named {name} too, so runs leave this file out. Rename or delete it.")
    return read


def read_definition(file: Path, place: str, path: str) -> tuple[Definition, Problems]:
    found = Problems(file)
    text = read_text(found, "replace")  # as OpenCode does
    parts = split(text, found) if text is not None else None
    name = parts.front.get("name") if parts else None
    definition = Definition(
        file=file,
        place=place,
        path=path,
        name=name if isinstance(name, str) else None,
        front=parts.front if parts else {},
        body=parts.body if parts else "",
        problem="\n".join(map(str, errors_in(found.problems))),
        text=parts.repaired if parts else None,
    )
    return definition, found


def _claim(definition: Definition, name: str) -> tuple[bool, bool]:
    """OpenAgentsControl copies the agent under test to eval-runner.md. Otherwise the file of that name wins."""
    stem = definition.path.rpartition("/")[2]
    return stem != "eval-runner", stem.casefold() == name.casefold()
