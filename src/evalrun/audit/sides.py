"""Asks OpenCode about each set of agent files in a project, and about the set that it is compared with."""

import asyncio
from contextlib import suppress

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
from evalrun.cases.discovery import folder_of, likely_source
from evalrun.cases.problems import Problem
from evalrun.cases.reading.configs import source_configs
from evalrun.errors import InputError
from evalrun.opencode.install import OpenCode
from evalrun.project import Project


class Audit(Struct, kw_only=True):
    folder: str  # whose agent files lie over the root's, or "" for the root's alone
    survey: Survey
    problems: list[Problem]  # the settings, skills and commands that have no effect
    difference: Difference | None = None
    obstacle: str = ""  # why the two sides could not be compared


class Side(Struct, kw_only=True):
    tree: Project
    opencode: OpenCode


async def audit(project: Project, now: Side, before: Side | None = None) -> list[Audit]:
    """One audit for each set of agent files that either side has."""
    sources = {
        folder_of(source): source
        for side in filter(None, (before, now))
        for source in [*source_configs(side.tree), likely_source(side.tree)]
        if _has_agent_files(side.tree, source)
    }
    if not sources:
        raise InputError(
            f"{project.root} has no .opencode folder, opencode.json or skill, so there is no agent to audit. "
            "Run this in the project that holds your agents."
        )
    plugins = _listed_plugins(project)
    return [await _audit(project, replace(sources[folder], plugins=plugins), now, before) for folder in sorted(sources)]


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


def _has_agent_files(tree: Project, source: Config) -> bool:
    """Whether the source adds any to the root's, or is the root and has any."""
    files = set(agent_files(tree, source).values())
    if folder_of(source):
        files -= set(agent_files(tree, Config()).values())
    else:
        files |= set(skill_files(tree.root).values())
    return any(file.name != "AGENTS.md" for file in files)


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
    mounted = set(files.values())
    skills = {place: file for place, file in skill_files(side.tree.root / folder).items() if file not in mounted}
    loaded = await inspect(project, side.tree, source, side.opencode, skills)
    return Survey(side.opencode, project.root / folder, files | skills, loaded, source.plugins)
