"""Ask the real OpenCode about a project's agents, with no model, key, plug-in or MCP server."""

from contextlib import AsyncExitStack

from msgspec import structs

from evalrun.cases.config import Config
from evalrun.opencode.events import AgentInfo
from evalrun.opencode.install import OpenCode
from evalrun.opencode.launch import Access
from evalrun.project import Project
from evalrun.runner.redact import map_text
from evalrun.runner.scratch import scratch_folder
from evalrun.runner.stage import Recipe, Stage


async def inspect(project: Project, config: Config, opencode: OpenCode) -> list[AgentInfo]:
    config = structs.replace(config, mcp=[], plugins=[])
    recipe = Recipe(project=project, agent_files=project, config=config, access=Access(), opencode=opencode, bare=True)
    async with AsyncExitStack() as stack:
        stage = Stage(stack.enter_context(scratch_folder()), recipe, slots=1)
        stack.push_async_callback(stage.close)
        client = await stage.start()
        async with stage.slot() as slot:
            agents = await stage.agents(client, slot)
    # Rules for the private server's own folders say nothing about the agent.
    for agent in (agents := map_text(agents, slot.generalise)):
        agent.permissions = [right for right in agent.permissions if str(stage.fenced) not in right.pattern]
    return agents
