"""A project's agents as one OpenCode sees them, and whom each can start."""

import re
from collections import defaultdict
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from evalrun.audit.inspection import Loaded
from evalrun.cases.definitions import BUILT_IN, definitions_in, read_definition
from evalrun.cases.extensions import code_files, extensions, is_plugin
from evalrun.cases.opencode_json import PLACES, read_config
from evalrun.cases.plan import Definition
from evalrun.cases.problems import errors_in
from evalrun.cases.reading.frontmatter import ALL_POWERFUL, NO_PROMPT
from evalrun.opencode.events import AgentInfo
from evalrun.opencode.install import OpenCode
from evalrun.opencode.launch import CLIENTS
from evalrun.opencode.permissions.dialect import DIALECTS, subagent_depth
from evalrun.opencode.permissions.ignored import can_match, refused_rules
from evalrun.opencode.permissions.rights import RANK, Action, decide, rules_for

MODE = re.compile(r"\.opencode/modes?/([^/]+)\.md")


class ConfiguredAgent(NamedTuple):
    """An agent's entry in an opencode.json."""

    file: Path
    section: str
    name: str
    settings: dict[str, Any]


class Survey:
    """One set of agent files, side by side with what OpenCode made of them."""

    def __init__(
        self, opencode: OpenCode, root: Path, files: dict[str, Path], loaded: Loaded, plugins: list[str]
    ) -> None:
        """`files` are by their place in the project at `root`. `loaded` is OpenCode's answer, with `plugins` on."""
        self.opencode = opencode
        self.root = root
        self.files = files
        self.loaded = loaded
        self.client = CLIENTS[opencode.major]
        custom_tools = frozenset(Path(place).stem for place in code_files(files))
        self.dialect = replace(DIALECTS[opencode.major], custom_tools=custom_tools)
        modes = [read_definition(files[found[0]], found[0], found[1]) for found in map(MODE.fullmatch, files) if found]
        self.read = definitions_in(files) + modes
        self.configs = {files[place]: read_config(files[place]) for place in PLACES if place in files}
        self.configured = [
            ConfiguredAgent(file=file, section=section, name=name, settings=settings)
            for file, config in self.configs.items()
            for section in ("agent", "agents", "mode")
            for name, settings in config.get(section, {}).items()
        ]
        self.depth = subagent_depth(list(self.configs.values()), opencode.major)
        self.extensions = extensions(list(self.configs.values()), files)
        all_plugins = sorted(filter(is_plugin, self.extensions))
        self.unstarted_plugins = [name for name in all_plugins if not any(listed in name for listed in plugins)]

        self.claims: dict[str, list[Definition]] = defaultdict(list)
        for definition, _ in self.read:
            self.claims[self._id(definition, loaded.agents)].append(definition)
        own = {*self.claims, *(entry.name for entry in self.configured), *BUILT_IN}
        # The rest write OpenCode's titles and summaries.
        self.agents = {it.id: it for it in loaded.agents if it.id in own or not (it.hidden and it.mode == "primary")}
        # A rule that cannot match grants and forbids nothing, so mending it must not read as taking it away.
        matching = cache(partial(can_match, dialect=self.dialect, root=root))
        for agent in self.agents.values():
            agent.permissions = list(filter(matching, agent.permissions))

    def _id(self, definition: Definition, loaded: list[AgentInfo]) -> str:
        wanted = self.client.agent_id(definition.path, definition.name)
        unnamed = definition.problem and all(it.id != wanted for it in loaded)  # its front matter was not read
        return definition.path if unnamed else wanted

    def definition(self, id: str) -> Definition | None:
        """The file that OpenCode took, where several have this name."""
        rivals = self.claims.get(id, [])
        taken = [it for it in rivals if id in self.agents and it.body == self.agents[id].prompt.strip()]
        return min(taken or rivals, key=lambda it: it.shadowed, default=None)

    @cached_property
    def reach(self) -> dict[str, dict[str, Action]]:
        """Whom each agent can start, itself or through others, and the most freely that it can.

        A subagent acts by its own rules: neither version hands its parent's down.
        """
        direct = {id: self._starts(agent) for id, agent in self.agents.items()}
        nesting = {id for id, agent in self.agents.items() if self._nests(agent)}
        reach = {}
        for id, agent in self.agents.items():
            levels = self.depth
            if agent.mode == "subagent":
                levels = self.depth - 1 if id in nesting else 0
            found = dict(direct[id]) if levels > 0 else {}
            for _ in range(min(levels - 1, len(self.agents))):
                before = dict(found)
                for middle in before.keys() & nesting:
                    for other, action in direct[middle].items():
                        by_this_way = min(before[middle], action, key=RANK.__getitem__)
                        found[other] = max(by_this_way, found.get(other, "deny"), key=RANK.__getitem__)
                if found == before:
                    break
            reach[id] = {other: action for other, action in found.items() if other != id}
        return reach

    def _starts(self, agent: AgentInfo) -> dict[str, Action]:
        rules = rules_for(agent.permissions, "task")
        others = [id for id, it in self.agents.items() if it.mode != "primary" or self.dialect.starts_primaries]
        return {id: action for id in others if (action := decide(rules, id)[1]) != "deny"}

    def _nests(self, agent: AgentInfo) -> bool:
        return not self.dialect.nesting_needs_rule or any(right.tool == "task" for right in agent.permissions)

    @property
    def without_limits(self) -> set[str]:
        """1.x may drop a file that it cannot parse at first, and load it with no rules when it meets it again."""
        unparsed = {it.place for it, _ in self.read if ALL_POWERFUL in it.problem or "never ends" in it.problem}
        return unparsed if self.opencode.major == 1 else set()

    def why_missing(self, definition: Definition) -> str:
        """The cause and the fix, for a file that OpenCode did not load."""
        found = next(found for it, found in self.read if it.place == definition.place)
        mistakes = [problem.message for problem in errors_in(found.problems) if problem.message != NO_PROMPT]
        if mistakes and not isinstance(definition.front.get("permissions"), dict):
            later = "After a reload it may instead do everything." if definition.place in self.without_limits else ""
            said = " ".join(mistakes).replace(ALL_POWERFUL, later).strip()
            return f"Its front matter: {said.replace('OpenCode refuses the project for this', 'a bad')}"
        refused = refused_rules(definition.front)
        if refused and not isinstance(definition.front.get("permissions"), dict):
            return refused
        cause = self.client.why_dropped(definition.front).replace("; `evalrun audit` lists them", "")
        return f"{cause} {refused}".strip()
