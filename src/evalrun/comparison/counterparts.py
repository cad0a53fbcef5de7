"""The same agent and case in another tree: that tree's files, under the config and rules that they came with."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from evalrun.cases.agents import Catalog, prompt_hash
from evalrun.cases.config import fold_name
from evalrun.cases.formats import skill_agents
from evalrun.cases.plan import Agent, Entry
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.results.record import CaseKey


def counterpart(catalog: Catalog, other: Agent) -> Agent | None:
    """The catalog's own version of another tree's agent, with its usual prompt. None if it has none."""
    if other.skill:
        return skill_agents.counterpart(catalog, other)
    inventory = catalog.inventory(other.config)
    config = replace(other.config, agent_names=other.config.agent_names | inventory.names)
    # The file comes before the key: a config must not be able to send the cases to some other agent.
    names = [other.definition.path, other.name] if other.definition else [other.name]
    if renamed := catalog.agents.get(other.key):
        names.append(renamed.definition.path if renamed.definition else renamed.name)
    if not (name := next(filter(inventory.knows, names), None)):
        from_a_plugin = not other.definition and fold_name(other.name) not in other.config.agent_names
        return other if from_a_plugin else None
    definition = inventory.definition(name)
    agent = Agent(
        key=other.key,
        config=config if definition else replace(config, agent=name),
        definition=definition,
        rule_files=other.rule_files,
    )
    agent.prompt_hash = prompt_hash(inventory, agent.name)
    return agent


def entries_in(tree: Project, entries: Iterable[Entry]) -> dict[CaseKey, Entry]:
    """These cases with the tree's agents. One whose agent the tree lacks is left out."""
    catalog = Catalog(tree)
    agents: dict[Agent, Agent | None] = {}
    found = {}
    for entry in entries:
        if entry.agent not in agents:
            agents[entry.agent] = own = counterpart(catalog, entry.agent)
            with suppress(InputError):  # a prompt variant that the tree lacks leaves the agent's own prompt
                agents[entry.agent] = own and catalog.with_variant(own, entry.agent.variant)
        if agent := agents[entry.agent]:
            found[entry.key] = replace(entry, agent=agent)
    return found
