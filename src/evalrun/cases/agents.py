"""Puts an agent together from its folder, its configs and its definition."""

from pathlib import Path

from msgspec.structs import replace

from evalrun.cases import layout
from evalrun.cases.config import Config, fold_name
from evalrun.cases.definitions import (
    BUILT_IN,
    BUILT_IN_SUBAGENTS,
    HOUSEKEEPING,
)
from evalrun.cases.fixtures import fixture_folders
from evalrun.cases.formats.skills import find_skills
from evalrun.cases.inventory import Inventory, last_segment, short_hash
from evalrun.cases.plan import Agent, Definition
from evalrun.cases.problems import refuse, shown
from evalrun.cases.prompt_variants import apply_variant
from evalrun.cases.reading.configs import ConfigFile, read_config
from evalrun.errors import InputError, did_you_mean
from evalrun.project import Project

WHERE_AGENTS_LIE = "Agents lie in .opencode/agent/. If yours lie elsewhere, `evalrun init` finds them."


def find_agent(project: Project, name: str, variant: str | None = None) -> Agent:
    """The agent that goes by this name, or an InputError."""
    catalog = Catalog(project)
    return catalog.with_variant(catalog.sound(catalog.find(name)), variant)


def all_agents(project: Project) -> list[Agent]:
    """Those with a folder of cases, then the rest of the project's. Built-in ones only where they have a folder."""
    catalog = Catalog(project)
    return [catalog.sound(agent) for agent in catalog.agents.values()]


class Catalog:
    """A project's agents. A broken config is refused only by `sound`, so that it stops no other agent."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.fixtures = fixture_folders(project)
        self.folders = layout.agent_folders(project, self.fixtures)
        self.shared = self.folders.pop(layout.SHARED, None)
        self.defaults = [read_config(file, project.root) for file in layout.config_files(project.cases)]
        self.configs = {
            key: [read_config(file, project.root) for file in layout.config_files(folder)]
            for key, folder in self.folders.items()
        }
        self.skills = find_skills(project, self.fixtures)
        self.skill_folders = {key: self.folders.pop(key) for key in self.skills if key in self.folders}
        self._inventories: dict[tuple[str | None, str | None], Inventory] = {}
        self._found: dict[str, Agent | None] = {}
        self.agents = {key: self._agent(key) for key in self.folders}
        self.usual = self.inventory(self.config_for(""))  # what the config at the top selects
        self.agents |= {key: self._agent(key) for key in self._keys_without_a_folder()}

    def _keys_without_a_folder(self) -> list[str]:
        usual = self.usual
        keys = {definition.name or definition.path: definition.path for definition in usual.definitions}
        keys |= {name: name for name in usual.configured if name not in BUILT_IN and not usual.definition(name)}
        tested = {agent.name for agent in self.agents.values()}
        return [key for name, key in keys.items() if name not in tested and key not in (*self.agents, *HOUSEKEEPING)]

    def inventory(self, config: Config) -> Inventory:
        """The agent files that this config selects."""
        folders = config.workspace, config.opencode_folder
        if folders not in self._inventories:
            self._inventories[folders] = Inventory(self.project, config)
        return self._inventories[folders]

    def config_files(self, key: str) -> list[ConfigFile]:
        """The files that make up an agent's config, the one that wins last."""
        return self.defaults + self.configs.get(key, [])

    def sound(self, agent: Agent) -> Agent:
        """Give the agent back, or raise an InputError if one of its configs has an error."""
        refuse(problem for file in self.config_files(agent.key) for problem in file.found.problems)
        return agent

    def find(self, name: str) -> Agent:
        """As `lookup`, but raise an InputError where there is no such agent."""
        if agent := self.lookup(name):
            return agent
        unread = [*(file.found for file in self.defaults), *self.usual.settings_found]  # the agent may be in one
        refuse(problem for found in unread for problem in found.problems)
        known = {it for agent in self.agents.values() for it in (agent.name, agent.key.rpartition("/")[2])}
        listed = f" There are: {', '.join(self.agents)}." if self.agents else f" {WHERE_AGENTS_LIE}"
        raise InputError(f"There is no agent {name!r}.{did_you_mean(name, sorted(known)) or listed}")

    def lookup(self, name: str) -> Agent | None:
        """Find an agent by its folder, its definition's path, the last segment of either, or its `name:`."""
        if name not in self._found:
            self._found[name] = self._lookup(name)
        return self._found[name]

    def receiver(self, name: str | None, home: Agent | None) -> Agent:
        """Whom a case goes to that names an agent, lies in an agent's folder, or both."""
        if home and (not name or _rank(home, fold_name(name))):
            return home
        assert name
        if agent := self.lookup(name):
            return agent
        # It may lie only in this folder's workspace, or come from a plug-in.
        config = replace(home.config if home else self.config_for(""), agent=name)
        self._found[name] = agent = self.assemble(name, config, self.inventory(config).definition(name))
        return agent

    def is_primary(self, agent: Agent) -> bool:
        """Whether users talk to it themselves."""
        mode = self.inventory(agent.config).setting(agent.name, "mode")
        return mode != "subagent" if mode else agent.name not in BUILT_IN_SUBAGENTS

    def sharing(self) -> list[Agent]:
        """Whom a shared case goes to when no agent is named: the primary agents under test."""
        if tested := [self.agents[key] for key in self.folders]:
            return [agent for agent in tested if self.is_primary(agent)] or tested
        enabled = [agent for agent in self.agents.values() if not self.usual.is_disabled(agent.name)]
        if enabled:
            return [agent for agent in enabled if self.is_primary(agent)] or enabled
        return [self.find("plan" if self.usual.is_disabled("build") else "build")]

    def case_files(self, *keys: str) -> list[Path]:
        """The files under these agents' test roots."""
        files = (file for key in keys for root in self.test_roots(key) for file in layout.yaml_files(root))
        return [file for file in files if self.fixtures.isdisjoint(file.parents)]

    def folder(self, key: str) -> Path | None:
        """The folder of an agent's or a skill's cases, if it has one."""
        return self.folders.get(key) or self.skill_folders.get(key)

    def paths(self, key: str, usual: tuple[str, ...], *config_keys: str) -> list[Path]:
        """An agent's folders of one kind: the usual ones, and those that its config names."""
        folder = self.folder(key)
        paths = [folder / name for name in usual] if folder else []
        paths += [file.paths[it] for file in self.configs.get(key, []) for it in config_keys if it in file.paths]
        return [path for path in dict.fromkeys(paths) if path.is_dir()]

    def test_roots(self, key: str) -> list[Path]:
        """The folders that hold an agent's case files."""
        if key == layout.SHARED:
            return [self.shared / name for name in layout.TEST_ROOTS] if self.shared else []
        return self.paths(key, layout.TEST_ROOTS, "test_cases_path", "test_directory")

    def suite_roots(self, key: str) -> list[Path]:
        """Where the paths in a suite may start."""
        folder = self.folder(key) or self.project.cases / key
        return [folder / "tests", *self.test_roots(key), *self.test_roots(layout.SHARED)]

    def recordings(self, key: str) -> list[Path]:
        """The folder of each of the agent's recorded sessions."""
        roots = self.paths(key, ("sessions",), "sessions_path")
        files = [file for root in roots for name in ("session.json", "expected.yaml") for file in root.rglob(name)]
        return sorted({file.parent for file in files})

    def with_variant(self, agent: Agent, variant: str | None) -> Agent:
        """The agent with that prompt variant in place of its definition, or as it is if there is none."""
        return apply_variant(agent, variant, self.inventory(agent.config)) if variant else agent

    def _lookup(self, name: str) -> Agent | None:
        wanted = name.strip().replace("\\", "/").strip("/").removeprefix("./")
        for prefix in (".opencode/agent/", ".opencode/agents/", f"{shown(self.project.cases)}/"):
            wanted = wanted.removeprefix(prefix)
        if wanted in self.agents:
            return self.agents[wanted]
        wanted = fold_name(wanted)
        ranked = [(_rank(agent, wanted), agent) for agent in self.agents.values()]
        best = max((rank for rank, _ in ranked), default=0)
        matches = [agent for rank, agent in ranked if rank == best > 0]
        if len(matches) > 1:
            raise InputError(f"{name!r} could be {' or '.join(agent.key for agent in matches)}. Name one in full.")
        if not matches and wanted in BUILT_IN:
            return self.agents.setdefault(wanted, self._agent(wanted))
        return matches[0] if matches else None

    def config_for(self, key: str) -> Config:
        """Merge an agent's config over the defaults. The empty key gives the defaults alone."""
        options = {name: value for file in self.config_files(key) for name, value in file.options.items()}
        own = [file.options["agent"] for file in self.configs.get(key, []) if file.options.get("agent")]
        return replace(Config(**options), agent=own[-1].strip() if own else None)

    def _agent(self, key: str) -> Agent:
        config = self.config_for(key)
        inventory = self.inventory(config)
        files = [file.paths.get("agent_path") for file in self.configs.get(key, [])]
        definition = next((found for found in inventory.definitions if found.file in files), None)
        names = [config.agent] if config.agent else [key, key.rpartition("/")[2]]
        if not definition and (name := next(filter(inventory.knows, names), None)):
            definition = inventory.definition(name)
            if not definition:  # built in, or in opencode.json
                config.agent = inventory.names[fold_name(name)]
        return self.assemble(key, config, definition)

    def assemble(self, key: str, config: Config, definition: Definition | None) -> Agent:
        """Build an agent, with its rule files and its prompt hash."""
        inventory = self.inventory(config)
        config.agent_names = inventory.names
        rule_files = layout.rule_files(self.project, self.folder(key))
        agent = Agent(key=key, config=config, definition=definition, rule_files=rule_files)
        agent.prompt_hash = prompt_hash(inventory, agent.name)
        return agent


def prompt_hash(inventory: Inventory, name: str) -> str:
    """Stands for all that shapes this agent. Older records hold only the part before the dash."""
    return f"{short_hash(inventory.digest, name)}-{inventory.shaping_digest}"


def _rank(agent: Agent, wanted: str) -> int:
    """How exactly a folded name means this agent: 3 by its key, down to 0 for not at all."""
    path = agent.definition.path if agent.definition else agent.name
    levels = [
        (last_segment(agent.key), last_segment(path)),
        (fold_name(agent.name), fold_name(path)),
        (fold_name(agent.key),),
    ]
    return max((rank for rank, names in enumerate(levels, 1) if wanted in names), default=0)
