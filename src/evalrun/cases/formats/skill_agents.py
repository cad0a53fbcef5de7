"""A skill under test, as an `Agent`: the agent that uses it, under the skill's own key, config and prompt hash."""

import hashlib
import os

from msgspec.structs import replace

from evalrun.cases.agents import Catalog
from evalrun.cases.config import Config
from evalrun.cases.formats.placement import skill_files
from evalrun.cases.formats.skills import SKILL_FILE, FoundSkill
from evalrun.cases.hashing import files_digest
from evalrun.cases.plan import Agent
from evalrun.errors import InputError, did_you_mean
from evalrun.wording import listed

DEFAULT_AGENT = "build"


def skill_agent(catalog: Catalog, found: FoundSkill) -> Agent:
    """Put the skill's agent together. Rules for agents that ask first apply only where a config says so."""
    config = catalog.config_for(found.key)
    config.agent = config.agent or DEFAULT_AGENT
    options = {key for file in catalog.config_files(found.key) for key in file.options}
    if "preset" not in options:
        config.preset = "autonomous"
    return _assemble(catalog, found, config)


def tested_skills(catalog: Catalog) -> list[Agent]:
    """Give the agent of each skill that has cases."""
    tested = [found for found in catalog.skills.values() if found.case_files or found.key in catalog.skill_folders]
    return [skill_agent(catalog, found) for found in tested]


def counterpart(catalog: Catalog, other: Agent) -> Agent | None:
    """Give this tree's version of another tree's skill, under the other's config and rules. None if it lacks it."""
    found = catalog.skills.get(other.key)
    if not found or not found.file:
        return None
    agent = _assemble(catalog, found, replace(other.config))
    agent.rule_files = other.rule_files
    return agent


def agent_by_key(catalog: Catalog, key: str) -> Agent | None:
    """Find the agent or skill that a record names, or None if it is gone."""
    if key in catalog.skills:
        return skill_agent(catalog, catalog.skills[key])
    if key in catalog.agents:
        return catalog.agents[key]
    try:
        agent = catalog.lookup(key)  # a built-in one
    except InputError:
        return None
    return agent if agent and agent.key == key else None


def skills_named(catalog: Catalog, name: str) -> list[FoundSkill]:
    """Find skills by key, by name, or by their folder's path or name. Two folders may hold skills of one name."""
    wanted = name.strip().replace("\\", "/").removesuffix(SKILL_FILE).strip("/") or "."
    skills = list(catalog.skills.values())
    folder = os.path.realpath(name.removesuffix(SKILL_FILE))
    root = catalog.project.root
    for matching in (
        [found for found in skills if found.skill.name.casefold() == wanted.casefold()],
        [found for found in skills if wanted in (found.key, found.skill.folder)],
        [found for found in skills if os.path.realpath(root / found.skill.folder) == folder],
        [found for found in skills if wanted.casefold() in map(str.casefold, found.other_names)],
    ):
        if matching:
            return matching
    names = sorted({found.skill.name for found in skills})
    known = f" There are: {listed(names, 20)}." if names else f" A skill is a folder with a {SKILL_FILE}."
    raise InputError(f"There is no skill {name!r}.{did_you_mean(wanted, names) or known}")


def _assemble(catalog: Catalog, found: FoundSkill, config: Config) -> Agent:
    definition = catalog.inventory(config).definition(config.agent or DEFAULT_AGENT)
    agent = catalog.assemble(found.key, config, definition)
    agent.skill = found.skill
    files = skill_files(catalog.project.root, found)
    own, dash, shaping = agent.prompt_hash.partition("-")
    with_skill = hashlib.sha256(f"{own}{files_digest(files)}".encode()).hexdigest()[:8]
    agent.prompt_hash = f"{with_skill}{dash}{shaping}"
    return agent
