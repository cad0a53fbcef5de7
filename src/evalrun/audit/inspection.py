"""Ask the real OpenCode about a project's agents, with no model, key, plug-in or MCP server."""

import re
from pathlib import Path

from msgspec import structs

from evalrun.cases.config import Config
from evalrun.environment.environment import EnvironmentSpec, bare_environment
from evalrun.environment.workspace import WORKSPACE
from evalrun.opencode.events import AgentInfo, Right
from evalrun.opencode.install import OpenCode
from evalrun.opencode.launch import Access
from evalrun.project import Project
from evalrun.redaction import map_text


async def inspect(project: Project, config: Config, opencode: OpenCode) -> list[AgentInfo]:
    config = structs.replace(config, mcp=[], plugins=[])
    spec = EnvironmentSpec(project=project, config=config, access=Access(), opencode=opencode, bare=True)
    async with bare_environment(spec) as (environment, client, workspace):
        agents = await environment.agents(client, workspace)
    for agent in (agents := map_text(agents, workspace.generalise)):
        rights = (structs.replace(it, pattern=_from_home(it.pattern, environment.home)) for it in agent.permissions)
        agent.permissions = [right for right in rights if not _is_ours(right, environment.home)]
    return agents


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
