"""Asks OpenCode about each set of agent files in a project, and about the set that it is compared with."""

import asyncio
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from evalrun.audit.agents import agent_problems
from evalrun.audit.inspection import inspect
from evalrun.audit.skills import command_problems, skill_files, skill_problems
from evalrun.audit.survey import Survey
from evalrun.audit.widening import Difference, difference
from evalrun.cases.agents import all_agents
from evalrun.cases.config import Config
from evalrun.cases.definitions import agent_files
from evalrun.cases.discovery import folder_of, is_second_choice, likely_source, other_sources
from evalrun.cases.problems import Problem
from evalrun.cases.reading.configs import source_configs
from evalrun.errors import InputError
from evalrun.opencode.install import OpenCode
from evalrun.project import Project


class Audit(Struct, kw_only=True):
    """What was found in one set of agent files."""

    folder: str  # whose agent files lie over the root's, or "" for the root's alone
    survey: Survey
    problems: list[Problem]  # the settings, skills and commands that have no effect
    difference: Difference | None = None
    obstacle: str = ""  # why the two sides could not be compared


class Side(Struct, kw_only=True):
    """One side of a comparison: a checkout, and the OpenCode that reads it."""

    tree: Project
    opencode: OpenCode


async def audit(project: Project, now: Side, before: Side | None = None) -> list[Audit]:
    """One audit for each set of agent files that either side has."""
    trees = [side.tree for side in (before, now) if side]
    sources = {folder_of(source): source for tree in trees for source in _sources(tree)}
    if not sources:
        raise InputError(
            f"{project.root} has no .opencode folder, opencode.json or skill, so there is no agent to audit. "
            "Run this in the project that holds your agents."
        )
    plugins = _listed_plugins(project)
    return [await _audit(project, replace(sources[folder], plugins=plugins), now, before) for folder in sorted(sources)]


def _sources(tree: Project) -> list[Config]:
    """A config for each set of agent files, whether or not one of the project's configs names it."""
    in_use = [source for source in other_sources(tree) if not is_second_choice(folder_of(source))]
    sources = [*source_configs(tree), likely_source(tree), *in_use]
    folders = [
        source for source in sources if folder_of(source) and _files_of(tree, source) - _files_of(tree, Config())
    ]
    has_root = _files_of(tree, Config()) or _loose_skills(tree, Config())
    return [Config(), *folders] if has_root else folders


def _files_of(tree: Project, source: Config) -> set[Path]:
    """The agent files that hold settings."""
    return {file for file in agent_files(tree, source).values() if file.name != "AGENTS.md"}


def _loose_skills(tree: Project, source: Config) -> dict[str, Path]:
    """The skills that are not among the agent files, by their place in a workspace."""
    own = _files_of(tree, source)
    skills = skill_files(tree.root / (source.workspace or ""))
    loose = {place: file for place, file in skills.items() if file not in own}
    if _files_of(tree, Config(workspace=source.workspace)):
        return loose
    if not folder_of(source) and (pack := likely_source(tree)).opencode_folder:
        packed = _files_of(tree, pack)  # these are audited with their pack
        loose = {place: file for place, file in loose.items() if file not in packed}
    # With no OpenCode files beside it, skills/ is a collection for others to install. It is audited as installed.
    return {f".opencode/{place}" if place.startswith("skills/") else place: file for place, file in loose.items()}


async def _audit(project: Project, source: Config, now: Side, before: Side | None) -> Audit:
    # Both must end before either's error is raised, or a server would be left behind.
    surveys = (_survey(project, source, side) for side in filter(None, (now, before)))
    survey, *others = await asyncio.gather(*surveys, return_exceptions=True)
    if isinstance(survey, BaseException):
        raise survey
    problems = [
        *agent_problems(survey),
        *skill_problems(survey.files, survey.loaded, now.opencode.major),
        *command_problems(survey.root, survey.files, survey.loaded),
    ]
    result = Audit(folder=folder_of(source), survey=survey, problems=problems)
    for earlier in others:
        if isinstance(earlier, InputError):
            result.obstacle = str(earlier)
        elif isinstance(earlier, BaseException):
            raise earlier
        else:
            result.difference = difference(earlier, survey)
    return result


def _listed_plugins(project: Project) -> list[str]:
    """Those that a config lets run. What is wrong with a config is for `validate` to say."""
    with suppress(InputError):
        return sorted({plugin for agent in all_agents(project) for plugin in agent.config.plugins})
    return []


async def _survey(project: Project, source: Config, side: Side) -> Survey:
    if source.workspace and not (side.tree.root / source.workspace).is_dir():
        source = replace(source, workspace=None)
    folder = source.workspace or ""
    files = agent_files(side.tree, source)
    skills = _loose_skills(side.tree, source)
    loaded = await inspect(project, side.tree, source, side.opencode, skills)
    return Survey(
        opencode=side.opencode, root=project.root / folder, files=files | skills, loaded=loaded, plugins=source.plugins
    )
