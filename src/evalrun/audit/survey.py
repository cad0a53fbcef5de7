"""A project's agents as one OpenCode sees them, whom each can start, and what it passed over in their files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from evalrun.cases.config import fold_name
from evalrun.cases.definitions import BUILT_IN, definitions_in, read_definition
from evalrun.cases.opencode_json import NAMES, read_config
from evalrun.cases.plan import Definition
from evalrun.cases.problems import Problems, errors_in
from evalrun.cases.reading.frontmatter import ALL_POWERFUL
from evalrun.errors import did_you_mean
from evalrun.opencode.events import AgentInfo
from evalrun.opencode.install import OpenCode
from evalrun.opencode.launch import CLIENTS
from evalrun.opencode.permissions.dialect import DIALECTS, extensions, subagent_depth
from evalrun.opencode.permissions.ignored import Remark, ignored_in, project_remarks, refused_rules, written_rules
from evalrun.opencode.permissions.rights import RANK, Action, decide, rules_for
from evalrun.opencode.permissions.wildcard import matches

MODE = re.compile(r"\.opencode/modes?/([^/]+)\.md")
CODE = re.compile(r"\.opencode/(?:tools?/[^/]+\.[jt]s$|plugins?/[^/]+(?:\.[jt]s$|(?=/)))")


class Flag(NamedTuple):
    file: Path
    line: int
    message: str


class Survey:
    def __init__(self, opencode: OpenCode, files: dict[str, Path], loaded: list[AgentInfo]) -> None:
        """`files` are the agent files by their place in the project, and `loaded` is OpenCode's answer."""
        self.opencode, self.client = opencode, CLIENTS[opencode.major]
        code = {found[0] for found in map(CODE.match, files) if found}
        self.dialect = replace(DIALECTS[opencode.major], custom_tools=frozenset(Path(it).stem for it in code))
        modes = [read_definition(files[found[0]], found[0], found[1]) for found in map(MODE.fullmatch, files) if found]
        self.read = definitions_in(files) + modes
        self.configs = {
            file: read_config(file) for place, file in files.items() if place.removeprefix(".opencode/") in NAMES
        }
        self.depth = subagent_depth(list(self.configs.values()), opencode.major)
        self.extensions = extensions(list(self.configs.values())) | code

        self.claims: dict[str, list[Definition]] = defaultdict(list)
        for definition, _ in self.read:
            self.claims[self._id(definition, loaded)].append(definition)
        own = {*self.claims, *(name for _, name, _ in self._configured()), *BUILT_IN}
        # The rest write OpenCode's titles and summaries.
        self.agents = {it.id: it for it in loaded if it.id in own or not (it.hidden and it.mode == "primary")}

    def _id(self, definition: Definition, loaded: list[AgentInfo]) -> str:
        wanted = self.client.agent_id(definition.path, definition.name)
        unnamed = definition.problem and all(it.id != wanted for it in loaded)  # its front matter was not read
        return definition.path if unnamed else wanted

    def _configured(self) -> Iterator[tuple[Path, str, dict[str, Any]]]:
        for file, config in self.configs.items():
            for section in (config.get(key) for key in ("agent", "agents", "mode")):
                entries = section.items() if isinstance(section, dict) else ()
                yield from ((file, name, entry) for name, entry in entries if isinstance(entry, dict))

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
            levels = self.depth if agent.mode != "subagent" else (self.depth - 1) * (id in nesting)
            found = dict(direct[id]) if levels > 0 else {}
            for _ in range(min(levels - 1, len(self.agents))):
                before = dict(found)
                for middle in before.keys() & nesting:
                    for other, action in direct[middle].items():
                        freest = (min(before[middle], action, key=RANK.__getitem__), found.get(other, "deny"))
                        found[other] = max(freest, key=RANK.__getitem__)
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
        return {it.place for it, _ in self.read if ALL_POWERFUL in it.problem and self.opencode.major == 1}

    def why_missing(self, definition: Definition) -> str:
        """The cause and the fix, for a file that OpenCode did not load."""
        found = next(found for it, found in self.read if it.place == definition.place)
        mistakes = [problem.message for problem in errors_in(found.problems) if "no prompt" not in problem.message]
        if mistakes and not isinstance(definition.front.get("permissions"), dict):
            later = "After a reload it may instead do everything." * (definition.place in self.without_limits)
            said = " ".join(mistakes).replace(ALL_POWERFUL, later).strip()
            return f"Its front matter: {said.replace('OpenCode refuses the project for this', 'a bad')}"
        refused = refused_rules(definition.front)
        if refused and not isinstance(definition.front.get("permissions"), dict):
            return refused
        return (
            f"{self.client.why_dropped(definition.front).replace('; `evalrun audit` lists them', '')} {refused}".strip()
        )

    def flags(self) -> list[Flag]:
        flags = [flag for definition, found in self.read for flag in self._file_flags(definition, found)]
        for file, name, entry in self._configured():
            if name in self.agents:
                remarks = ignored_in(entry, self.agents[name].permissions, self.dialect, in_file=False)
                flags += [_placed(file, Remark(key, f"{name}: {message}"), after=name) for key, message in remarks]
        for file, config in self.configs.items():
            flags += [_placed(file, remark) for remark in project_remarks(config, self.dialect)]
        return sorted(set(flags))

    def _file_flags(self, definition: Definition, found: Problems) -> Iterator[Flag]:
        file, front = definition.file, definition.front
        id = next(id for id, rivals in self.claims.items() if any(it is definition for it in rivals))
        if id not in self.agents:
            if not (front.get("disable") or front.get("disabled") or any(it[1] == id for it in self._configured())):
                version = self.opencode.version
                yield Flag(file, 1, f"OpenCode {version} drops this agent. {self.why_missing(definition)}")
            return
        # What the case loader says of `permissions` and of twin names is said better here.
        for problem in found.problems:
            if problem.severity == "error" and "no prompt" not in problem.message:
                yield Flag(file, problem.line, f"the front matter cannot be read: {problem.message}")
            elif definition.text and "colon" in problem.message and self.opencode.major == 1:
                yield Flag(file, problem.line, problem.message)
        taken = self.definition(id)
        if taken and taken is not definition:
            message = f"{taken.place} is named {id} too, and OpenCode keeps only one of them. Rename one."
            yield _placed(file, Remark("name", message))
        resolved = self.agents[id].permissions if taken is definition else None
        yield from (_placed(file, remark) for remark in ignored_in(front, resolved, self.dialect))
        for rule in written_rules({key: front[key] for key in front if key not in self.dialect.void_keys(front)}):
            if rule.name in ("task", "subagent") and not any(matches(id, rule.pattern) for id in self.agents):
                message = f"no agent goes by `{rule.pattern}`, so its rule does nothing.{self._meant(rule.pattern)}"
                yield _placed(file, Remark(rule.pattern, message))

    def _meant(self, name: str) -> str:
        for id in self.agents:
            aliases = [alias for it in self.claims.get(id, []) for alias in (it.path, it.file.stem, it.name or "")]
            if fold_name(name) in map(fold_name, [id, *aliases]):
                return f" OpenCode {self.opencode.major} calls it `{id}`."
        return did_you_mean(name, [id for id in self.agents if id[:1].lower() == name[:1].lower()], 1)


def _placed(file: Path, remark: Remark, after: str = "") -> Flag:
    text = file.read_text(encoding="utf-8-sig", errors="replace")
    key = re.compile(rf"""(?<![\w-]){re.escape(remark.key)}["']?\s*[:,}}\n]""")
    found = key.search(text, max(0, text.find(f'"{after}"')) if after else 0)
    return Flag(file, text.count("\n", 0, found.start()) + 1 if found else 1, remark.message)
