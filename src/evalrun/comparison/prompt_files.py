"""The files whose sections an ablation removes."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from evalrun.cases.agents import Catalog
from evalrun.cases.definitions import referenced_by
from evalrun.cases.formats.skills import SKILL_FILE, survey_skills
from evalrun.cases.plan import Agent
from evalrun.project import Project
from evalrun.transcript.model import Transcript, steps


def prompt_files(catalog: Catalog, agent: Agent) -> list[Path]:
    """Of a skill, its SKILL.md. Of an agent, all that is sent with each of its requests."""
    project = catalog.project
    if agent.skill:
        file = catalog.skills[agent.key].file
        return [file] if file else []
    inventory = catalog.inventory(agent.config)
    files = [agent.definition.file] if agent.definition else []
    files.append(inventory.files.get("AGENTS.md") or inventory.root / "CLAUDE.md")
    own = {}
    for place, settings in inventory.settings.items():
        prompts = {key: (settings.get(key) or {}).get(agent.name) for key in ("agent", "agents")}
        own[place] = prompts | {"instructions": settings.get("instructions")}
    files += referenced_by(own, project, agent.config).values()
    return [file for file in files if file.is_file()]


def loaded_skills(project: Project, transcripts: Iterable[Transcript]) -> Iterator[Path]:
    """The SKILL.md of each of the project's skills that these conversations loaded."""
    messages = (step.message for transcript in transcripts for step in steps(transcript.messages))
    names = {call.skill for message in messages for call in message.calls if call.skill}
    for folder, name in survey_skills(project).folders.items() if names else ():
        if names & {name, Path(folder).name} and (project.root / folder / SKILL_FILE).is_file():
            yield project.root / folder / SKILL_FILE


def path_in(project: Project, file: Path) -> str | None:
    """The path from the root of the file itself, past any link. None if it lies outside the project."""
    real, root = Path(os.path.realpath(file)), project.root.resolve()
    return real.relative_to(root).as_posix() if real.is_relative_to(root) else None
