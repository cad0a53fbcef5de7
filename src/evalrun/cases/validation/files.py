"""Checks one file of each kind, and keeps the problems and the counts."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from evalrun.cases import opencode_json, recognise
from evalrun.cases.agents import Catalog
from evalrun.cases.definitions import read_definition
from evalrun.cases.formats.skill_cases import read_skill_cases
from evalrun.cases.formats.skills import EVALS_FILES, SKILL_FILE, FoundSkill
from evalrun.cases.plan import Agent
from evalrun.cases.problems import Problem, Problems, errors_in
from evalrun.cases.reading.configs import ConfigFile, read_config
from evalrun.cases.reading.jsonc import read_jsonc
from evalrun.cases.reading.loading import EXPECTED, Loaded, read_cases, read_expectation
from evalrun.cases.reading.suites import check_descriptions, read_suite
from evalrun.cases.rulenames import Documented, KnownRules, RuleNames
from evalrun.cases.validation.advice import advise
from evalrun.cases.validation.invocations import Invocations
from evalrun.cases.validation.skill_files import check_skill_file
from evalrun.errors import InputError, did_you_mean


class FileChecks:
    def __init__(self, catalog: Catalog, known_rules: KnownRules) -> None:
        self.catalog = catalog
        self.project = catalog.project
        self.rules = RuleNames(lambda files: self._rule_names(known_rules, files))
        self.invocations = Invocations(catalog)
        self.problems: list[Problem] = []
        self.checked = Counter[str]()

    def _rule_names(self, known_rules: KnownRules, files: list[Path]) -> Mapping[str, Documented]:
        """A rule file that cannot be loaded is one more problem, not the end of the pass."""
        try:
            return known_rules(files)
        except InputError as error:
            broken = next((file for file in files if str(error).startswith(f"{file}:")), None)
            rest = re.match(r":(\d*):? (.*)", str(error).removeprefix(str(broken)), re.DOTALL)
            if not broken or not rest:
                raise
            Problems(broken, self.problems).error(int(rest[1] or 1), rest[2])
            return self._rule_names(known_rules, [file for file in files if file != broken])

    def add(self, kind: str, found: Problems, count: int = 1) -> None:
        self.checked[kind] += count
        self.problems += found.problems

    def by_name(self, file: Path) -> None:
        """Check a file that no run would find, as what its name says that it is."""
        if file.name == SKILL_FILE:
            self.add("skill", check_skill_file(file))
        elif file.name in EVALS_FILES:
            found = Problems(file)
            if read_jsonc(found):
                found.warn(1, f"no run reads this file. Put it in evals/ beside a {SKILL_FILE}, or add `skill_name`.")
            self.add("case file", found)
        elif file.suffix == ".py" and not recognise.is_rule_file(file):
            found = Problems(file)
            found.warn(1, "this is no rule file: it does not import evalrun.rules.")
            self.add("rule file", found)
        elif file.suffix == ".py":
            self.rules.known([file])
            self.checked["rule file"] += 1
        elif file.suffix == ".md":
            self.add("agent file", read_definition(file, "", file.stem)[1])
        elif file.name in opencode_json.NAMES:
            self.add("OpenCode config", opencode_json.check_config(file)[1])
        elif file.suffix == ".json":
            self.suite(file, None)
        elif file.name == EXPECTED:
            self.recording(file, self.catalog.sharing()[0])
        elif file.stem in ("config", "eval-config"):
            self.add("config", read_config(file, self.project.root).found)
        else:
            self.cases(file, None)

    def cases(self, file: Path, home: Agent | None) -> None:
        read = read_cases(file, self.project.root)
        sound = not errors_in(read.found.problems)
        for loaded in read.cases:
            name = loaded.case.agent
            agent = self.catalog.receiver(name, home) if name or home else self._typical(loaded)
            self.rules.check_case(loaded, agent.rule_files, read.found)
            inventory = self.catalog.inventory(agent.config)
            may_exist = agent.definition or inventory.knows(agent.name) or agent.config.plugins
            if not may_exist:
                read.found.warn(loaded.node.at("agent").line, self._no_agent(agent.name, agent))
            elif home and agent is not home:
                message = f"the case lies in the folder of {home.key}, but is sent to {agent.key}."
                read.found.warn(loaded.node.at("agent").line, message)
            if sound:
                advise(loaded, agent, inventory, read.found)
                self.invocations.check(loaded, agent, read.found)
        self.add("case", read.found, len(read.cases) or 1)

    def _typical(self, shared: Loaded) -> Agent:
        """Choose the agent for whom a shared case is checked."""
        name = shared.case.behavior.expected_agent
        expected = self.catalog.lookup(name) if name else None
        return expected or self.catalog.sharing()[0]

    def suite(self, file: Path, agent: Agent | None) -> None:
        if agent:
            suite = read_suite(file, self.catalog.suite_roots(agent.key), self.project.root)
        else:
            suite = read_suite(file, [folder / "tests" for folder in file.parents[:3]], Path(file.anchor))
        check_descriptions(suite)
        name = suite.node.at("agent") if suite.node and suite.node.has("agent") else None
        if agent and name and isinstance(name.value, str) and self.catalog.receiver(name.value, agent) is not agent:
            suite.found.warn(name.line, f"the suite runs for {agent.key}, in whose folder it lies, not {name.value}.")
        self.add("suite", suite.found)

    def recording(self, file: Path, agent: Agent) -> None:
        read = read_expectation(file)
        for loaded in read.cases:
            self.rules.check_case(loaded, agent.rule_files, read.found)
        self.add("recorded session", read.found)

    def agent_names(self, config: ConfigFile, agent: Agent) -> None:
        found = Problems(config.found.file, self.problems)
        if config in self.catalog.defaults and config.node.has("agent"):
            message = "`agent` has no effect at the top. It belongs in an agent's own config.yaml."
            found.warn(config.node.at("agent").line, message)
        names = [config.options.get("parent"), *config.options.get("exempt_subagents", [])]
        if agent.skill and config not in self.catalog.defaults:
            names.append(config.options.get("agent"))
        for name in filter(None, names):
            if not self.catalog.inventory(agent.config).knows(name):
                found.warn(config.node.line_of(name), self._no_agent(name, agent))

    def _no_agent(self, name: str, near: Agent) -> str:
        hint = did_you_mean(name, self.catalog.inventory(near.config).names.values(), most=1)
        hint = hint or f" `evalrun new agent {name}` writes one."
        return f"neither .opencode/agent/ nor opencode.json has an agent {name}.{hint}"

    def skill_cases(self, file: Path, skill: FoundSkill, agent: Agent) -> None:
        read = read_skill_cases(file, skill, self.project.root)
        for loaded in read.cases:
            self.invocations.check(loaded, agent, read.found)
        self.add("case", read.found, len(read.cases))
