"""The files that shape a workspace's agents, and the definitions among them."""

import posixpath
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from evalrun.cases import layout, opencode_json
from evalrun.cases.config import Config
from evalrun.cases.plan import Definition
from evalrun.cases.problems import Problems, errors_in
from evalrun.cases.reading.frontmatter import split
from evalrun.cases.reading.nodes import read_text
from evalrun.project import AGENT_FILES, Project

BUILT_IN_SUBAGENTS = ("general", "explore")
BUILT_IN = ("build", "plan", *BUILT_IN_SUBAGENTS)
HOUSEKEEPING = ("title", "summary", "compaction")  # built in too, but no user can talk to them
DEFINITION = re.compile(r"\.opencode/agents?/(.+)\.md")
VARIANTS = ".opencode/prompts"
CONFIG_FOLDER_NAMES = ("opencode", ".opencode")  # all that such a folder holds is OpenCode's
PACK_PARTS = ("agent", "agents", "command", "commands", "skill", "skills", "mode", "modes")


def agent_paths(config: Config) -> list[str]:
    """The files and folders that agent files may come from, relative to the project's root."""
    return list(dict.fromkeys(source for _, source in _mounts(config)))


def named_folders(config: Config) -> list[str]:
    """The paths that `opencode_folder` adds to the usual ones."""
    usual = agent_paths(Config(workspace=config.workspace))
    return [path for path in agent_paths(config) if path not in usual]


def agent_files(project: Project, config: Config) -> dict[str, Path]:
    """Each agent file by its place in a workspace."""
    files = {}
    for place, source in _mounts(config):
        path = project.root / source
        if path.is_file():
            files[place] = path
        for folder, names in layout.walk(path, lambda name: name not in ("node_modules", ".git")):
            inner = Path(place, folder.relative_to(path)).as_posix()
            files |= {f"{inner}/{name}": folder / name for name in names}
    return dict(sorted(files.items()))


def _mounts(config: Config) -> list[tuple[str, str]]:
    """Pairs of a place in the workspace and the path that fills it. Where two give the same file, the later wins."""
    roots = dict.fromkeys([".", config.workspace or "."])
    mounts = [(name, f"{root}/{name}") for root in roots for name in AGENT_FILES]
    if config.opencode_folder:
        folder = posixpath.normpath(config.opencode_folder)
        if posixpath.basename(folder) in CONFIG_FOLDER_NAMES:
            mounts.append((".opencode", folder))
        else:
            # The folder holds other things too, and the root's opencode.json is in place already.
            parts = PACK_PARTS if folder == "." else PACK_PARTS + opencode_json.NAMES
            mounts += [(f".opencode/{part}", f"{folder}/{part}") for part in parts]
        mounts.append(("AGENTS.md", f"{folder}/AGENTS.md"))
    return [(place, posixpath.normpath(source)) for place, source in mounts]


def referenced_files(project: Project, config: Config) -> dict[str, Path]:
    """The prompts and instructions that OpenCode's configs name, by their place in a workspace."""
    files = agent_files(project, config)
    settings = {place: opencode_json.check_config(files[place])[0] for place in opencode_json.PLACES if place in files}
    return referenced_by(settings, project, config)


def referenced_by(
    settings: dict[str, dict[str, Any]], project: Project, config: Config, *, as_hashed: bool = False
) -> dict[str, Path]:
    """As `referenced_files`, for the content of each config by its place."""
    patterns = [
        name for place in settings for name in opencode_json.references(place, settings[place], as_hashed=as_hashed)
    ]
    found: dict[str, Path] = {}
    for root in dict.fromkeys([project.root, project.root / (config.workspace or "")]):
        found |= opencode_json.files_matching(patterns, root)
    if config.opencode_folder:
        folder = project.root / config.opencode_folder
        inside = [name.removeprefix(".opencode/") for name in patterns if name.startswith(".opencode/")]
        found |= {f".opencode/{name}": file for name, file in opencode_json.files_matching(inside, folder).items()}
        # In a config that users install elsewhere, plain paths start at its own folder.
        found |= opencode_json.files_matching(patterns, folder)
    return found


def read_definitions(project: Project, config: Config) -> list[Definition]:
    """Every agent's Markdown file, shadowed ones too."""
    return [definition for definition, _ in definitions_in(agent_files(project, config))]


def definitions_in(files: dict[str, Path]) -> list[tuple[Definition, Problems]]:
    """Read the definitions among the agent files. Of several with one name, all but one are marked as shadowed."""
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
    """Read one Markdown file as the agent at `path`."""
    found = Problems(file)
    text = read_text(found, "replace")  # as OpenCode does
    parts = split(text, found, built_in=path in (*BUILT_IN, *HOUSEKEEPING)) if text is not None else None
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
