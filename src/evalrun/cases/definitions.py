"""The agents that a workspace holds, and the other files that shape them."""

import hashlib
import json
import os
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

import pyjson5

from evalrun.cases.config import Config
from evalrun.cases.plan import Definition
from evalrun.cases.problems import Findings, errors_in
from evalrun.cases.reading.frontmatter import split
from evalrun.cases.reading.nodes import read_text
from evalrun.project import AGENT_FILES, Project

BUILT_IN = ("build", "plan", "general", "explore")
DEFINITION = re.compile(r"\.opencode/agents?/(.+)\.md")
VARIANTS = ".opencode/prompts"
SHAPING = (".md", ".txt", ".json", ".jsonc", ".yaml", ".js", ".ts")
GENERATED = ("package.json", "package-lock.json")  # by OpenCode itself


def agent_files(project: Project, config: Config) -> dict[str, Path]:
    """By their place in a workspace: the project's, and over them those of the workspace folder."""
    files = {}
    for root in [project.root] + ([project.root / config.workspace] if config.workspace else []):
        for name in AGENT_FILES:
            if (root / name).is_file():
                files[name] = root / name
            seen = set()
            for top, folders, names in os.walk(root / name, followlinks=True):
                again = (real := os.path.realpath(top)) in seen
                seen.add(real)
                folders[:] = [] if again else sorted(set(folders) - {"node_modules", ".git"})
                for file in [] if again else [Path(top, name) for name in names]:
                    files[file.relative_to(root).as_posix()] = file
    return dict(sorted(files.items()))


def read_definitions(project: Project, config: Config) -> list[Definition]:
    return [definition for definition, _ in definitions_in(agent_files(project, config))]


def definitions_in(files: dict[str, Path]) -> list[tuple[Definition, Findings]]:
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


def read_definition(file: Path, place: str, path: str) -> tuple[Definition, Findings]:
    found = Findings(file)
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


def opencode_settings(files: dict[str, Path]) -> list[dict[str, Any]]:
    """Those opencode.json files that can be read. OpenCode itself reports the others."""
    settings = []
    for place in ("opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc"):
        text = read_text(Findings(files[place])) if place in files else None
        try:
            settings.append(pyjson5.decode(text or "{}"))
        except pyjson5.Json5Exception:
            continue
    return [found for found in settings if isinstance(found, dict)]


def configured_agents(files: dict[str, Path]) -> dict[str, dict[str, Any]]:
    """The agents in opencode.json, by name."""
    maps = [settings.get(key) for settings in opencode_settings(files) for key in ("agent", "agents")]
    return {name: it for found in maps if isinstance(found, dict) for name, it in found.items() if isinstance(it, dict)}


def shaping_digest(project: Project, files: dict[str, Path], definitions: list[Definition]) -> bytes:
    """Of every text that shapes the agents, but for the variants, which count only when one is used."""
    variants = tuple(f"{VARIANTS}/{definition.path}/" for definition in definitions)
    shadowed = {definition.place for definition in definitions if definition.shadowed}
    shaping = {
        place: file
        for place, file in files.items()
        if place.endswith(SHAPING) and file.name not in GENERATED
        if not place.startswith(variants) and place not in shadowed
    }
    for path in re.findall(r"\{file:(?:\./)?([\w][\w./ -]*)\}", json.dumps(opencode_settings(files))):
        shaping.setdefault(path, project.root / path)
    digest = hashlib.sha256()
    for place, file in shaping.items():
        if file.is_file():
            digest.update(f"{place}\0{read_text(Findings(file), 'replace')}\0".encode(errors="replace"))
    return digest.digest()
