"""Ask the real OpenCode about a project's agents, skills and commands, with no model, key or MCP server."""

import re
from pathlib import Path

from msgspec import Struct, structs

from evalrun.cases.config import Config
from evalrun.environment.environment import EnvironmentSpec, bare_environment
from evalrun.environment.workspace import WORKSPACE
from evalrun.opencode.events import AgentInfo, Right, SkillInfo
from evalrun.opencode.install import OpenCode
from evalrun.opencode.launch import Access
from evalrun.project import Project
from evalrun.redaction import map_text


class Loaded(Struct, kw_only=True):
    """What OpenCode makes of one set of agent files."""

    agents: list[AgentInfo]
    skills: dict[str, SkillInfo]  # by the place of their file in the project
    commands: set[str]


async def inspect(
    project: Project, tree: Project, config: Config, opencode: OpenCode, skill_files: dict[str, Path]
) -> Loaded:
    """Start OpenCode on the agent files of `tree`. Of the plug-ins, only those that the config lists run."""
    spec = EnvironmentSpec(
        project=project,
        tree=None if tree == project else tree,
        placed=skill_files,
        config=config,
        access=Access(),
        opencode=opencode,
        bare=not config.plugins,  # a plug-in may import any of the project's files
    )
    async with bare_environment(spec) as (environment, client, workspace):
        agents = map_text(await environment.agents(client, workspace), workspace.generalise)
        skills = map_text(await client.skills(workspace.project), workspace.generalise)
        commands = await client.commands(workspace.project)
    for agent in agents:
        rights = (structs.replace(it, pattern=_from_home(it.pattern, environment.home)) for it in agent.permissions)
        agent.permissions = [right for right in rights if not _is_ours(right, environment.home)]
    return Loaded(
        agents=agents,
        skills={skill.path.removeprefix(f"{WORKSPACE}/"): skill for skill in skills},
        commands={command.name for command in commands},
    )


def _from_home(pattern: str, server_home: Path) -> str:
    """1.x spells `~` as the user's home, and 2.x as the server's, which also holds the server's own folders."""
    own = pattern.startswith(tuple(f"{server_home}/{name}/" for name in ("data", "config", "state", "tmp")))
    homes = "|".join(re.escape(str(home)) for home in (server_home, Path.home()))
    return pattern if own else re.sub(f"^(?:{homes})(?=/|$)", "~", pattern)


def _is_ours(right: Right, server_home: Path) -> bool:
    """OpenCode adds rules for its own folders and for each skill's. They say nothing about the agent."""
    skill = right.tool == "external_directory" and right.pattern.startswith(f"{WORKSPACE}/")
    absolute = right.pattern.startswith(f"{server_home.parent}/")
    return skill or absolute or f"/{server_home.name}/" in right.pattern  # 1.x makes one of them relative
