"""Asks OpenCode about each set of agent files in a project, and about the set that it is compared with."""

import asyncio

from msgspec import Struct

from evalrun.audit.inspection import inspect
from evalrun.audit.survey import Survey
from evalrun.audit.widening import Difference, difference
from evalrun.cases.config import Config
from evalrun.cases.definitions import agent_files
from evalrun.comparison.base import workspaces
from evalrun.errors import InputError
from evalrun.opencode.install import OpenCode
from evalrun.project import AGENT_FILES, Project


class Audit(Struct):
    folder: str  # the `workspace:` whose agent files lie over the root's, or "" for the root's alone
    survey: Survey
    difference: Difference | None = None
    obstacle: str = ""  # why the two sides could not be compared


class Side(Struct):
    project: Project
    opencode: OpenCode


async def audit(now: Side, before: Side | None = None) -> list[Audit]:
    sides = [now, before] if before else [now]
    folders = {folder for side in sides for folder in ("", *workspaces(side.project)) if _has_agents(side, folder)}
    if not folders:
        raise InputError(
            f"{now.project.root} has no .opencode folder and no opencode.json, so there is no agent to audit. "
            "Run this in the project that holds your agents."
        )
    return [await _audit(folder, now, before) for folder in sorted(folders)]


async def _audit(folder: str, now: Side, before: Side | None) -> Audit:
    if not before:
        return Audit(folder, await _survey(folder, now))
    # Both must end before either's error is raised, or a server would be left behind.
    after, earlier = await asyncio.gather(_survey(folder, now), _survey(folder, before), return_exceptions=True)
    if isinstance(after, BaseException):
        raise after
    if isinstance(earlier, InputError):
        return Audit(folder, after, obstacle=str(earlier))
    if isinstance(earlier, BaseException):
        raise earlier
    return Audit(folder, after, difference(earlier, after))


def _has_agents(side: Side, folder: str) -> bool:
    return any((side.project.root / folder / name).exists() for name in AGENT_FILES if name != "AGENTS.md")


async def _survey(folder: str, side: Side) -> Survey:
    config = Config(workspace=folder if folder and (side.project.root / folder).is_dir() else None)
    loaded = await inspect(side.project, config, side.opencode)
    return Survey(side.opencode, agent_files(side.project, config), loaded)
