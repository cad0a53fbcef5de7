"""Asks OpenCode which agents and commands a project has, and what each agent may do."""

import asyncio

from msgspec import Struct

from evalrun.audit.inspection import inspect
from evalrun.cases.config import Config
from evalrun.cases.inventory import Inventory
from evalrun.cases.plan import Agent
from evalrun.cases.problems import refuse
from evalrun.errors import InputError
from evalrun.opencode.events import AgentInfo, Right
from evalrun.opencode.install import OpenCode, find_opencode
from evalrun.opencode.launch import CLIENTS
from evalrun.opencode.permissions.rights import Action, decide, rules_for
from evalrun.project import Project


class Traits(Struct, kw_only=True):
    """What decides which starter cases suit an agent."""

    rights: list[Right]
    asks_first: bool

    def action(self, tool: str, target: str) -> Action:
        """What OpenCode does when the agent uses the tool on this path or command."""
        return decide(rules_for(self.rights, tool), target)[1]

    def denies_by_name(self, tool: str, target: str) -> bool:
        """Whether a rule for this very path or command denies it, and not the one for all the rest."""
        pattern, action = decide(rules_for(self.rights, tool), target)
        return action == "deny" and pattern != "*"


class Listing(Struct, kw_only=True):
    """The agents and commands that one version of OpenCode lists."""

    opencode: OpenCode
    agents: dict[str, AgentInfo]  # by id
    commands: set[str]

    def id_of(self, agent: Agent) -> str:
        """What this OpenCode calls the agent."""
        if not agent.definition:
            return agent.name
        return CLIENTS[self.opencode.major].agent_id(agent.definition.path, agent.definition.name)


def ask_opencode(project: Project, config: Config, opencode: str | None = None) -> Listing:
    """Start OpenCode on the agent files that the config selects. It needs no model and no key."""
    program = find_opencode(opencode)
    sources = Config(workspace=config.workspace, opencode_folder=config.opencode_folder, plugins=config.plugins)
    try:
        loaded = asyncio.run(inspect(project, project, sources, program, skill_files={}))
    except InputError:
        # Where we see the fault too, our message has its line.
        refuse(problem for _, found in Inventory(project, config).read for problem in found.problems)
        raise
    return Listing(opencode=program, agents={agent.id: agent for agent in loaded.agents}, commands=loaded.commands)
