"""Every problem in a project's cases, suites, configs and agent files, in one pass."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from evalrun.cases import layout, opencode_json, recognise
from evalrun.cases.agents import Catalog
from evalrun.cases.definitions import read_definition
from evalrun.cases.formats.skill_agents import tested_skills
from evalrun.cases.formats.skill_cases import read_skill_cases
from evalrun.cases.formats.skills import EVALS_FILES, SKILL_FILE
from evalrun.cases.picking import case_files
from evalrun.cases.plan import Agent
from evalrun.cases.problems import Problem, Problems, errors_in, shown
from evalrun.cases.reading.configs import ConfigFile, read_config
from evalrun.cases.reading.jsonc import read_jsonc
from evalrun.cases.reading.loading import EXPECTED, SESSION, Loaded, read_cases, read_expectation
from evalrun.cases.reading.suites import check_descriptions, read_suite, suite_files
from evalrun.cases.rulenames import Documented, KnownRules, RuleNames
from evalrun.cases.validation.advice import advise
from evalrun.cases.validation.invocations import Invocations
from evalrun.cases.validation.skill_files import check_skill_file
from evalrun.errors import InputError, did_you_mean
from evalrun.project import Project


class Validation(Struct):
    problems: list[Problem]
    checked: Counter[str]  # by kind


def validate(project: Project, paths: list[Path], known_rules: KnownRules) -> Validation:
    """Check the files under these absolute paths, or with none the whole project."""
    validator = _Validator(project, paths, known_rules)
    validator.check_agents()
    validator.check_others()
    checked = Counter({kind: count for kind, count in validator.checked.items() if count})
    return Validation(problems=sorted(set(validator.problems)), checked=checked)


class _Validator:
    def __init__(self, project: Project, paths: list[Path], known_rules: KnownRules) -> None:
        self.project = project
        self.rules = RuleNames(lambda files: self._rule_names(known_rules, files))
        self.catalog = Catalog(project)
        self.invocations = Invocations(self.catalog)
        self.paths = [self._existing(path) for path in paths]
        self.asked_for = " ".join(str(path).removeprefix(str(project.root)) for path in self.paths)
        self.problems: list[Problem] = []
        self.checked = Counter[str]()
        self.seen: set[Path] = set()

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

    def _existing(self, path: Path) -> Path:
        if path.exists():
            return path
        if (agent := self.catalog.lookup(shown(path))) and agent.key in self.catalog.folders:
            return self.catalog.folders[agent.key]
        for found in self.catalog.skills.values():
            if path.name == found.skill.name and path.parent == Path.cwd():
                return self.project.root / found.skill.folder
        near = [shown(file) for file in path.parent.glob("*")] if path.parent.is_dir() else []
        raise InputError(f"There is no {shown(path)}.{did_you_mean(shown(path), near, most=1)}")

    def _takes(self, file: Path) -> bool:
        """True once for each file that the user asked about."""
        if file in self.seen or (self.paths and not any(file.is_relative_to(path) for path in self.paths)):
            return False
        self.seen.add(file)
        return True

    def check_agents(self) -> None:
        """Check each agent and each skill that has cases, with all that belongs to it."""
        catalog = self.catalog
        agents = [catalog.agents[key] for key in catalog.folders]
        skills = tested_skills(catalog)
        for agent in [*(agents or catalog.sharing()), *skills]:
            self._configs(agent)
            self._definitions(agent)
        for agent in [*agents, *skills]:
            if folder := catalog.folder(agent.key):
                self._folder(folder, agent)
        for agent in skills:
            self._skill(agent)
        for file in self._case_files(layout.SHARED):
            self._cases(file, None)

    def _folder(self, folder: Path, agent: Agent) -> None:
        for file in self._case_files(agent.key):
            self._cases(file, agent)
        for file in filter(self._takes, suite_files(folder)):
            self._suite(file, agent)
        for recording in self.catalog.recordings(agent.key):
            if self._takes(recording / EXPECTED):
                self._recording(recording / EXPECTED, agent)

    def _skill(self, agent: Agent) -> None:
        skill = self.catalog.skills[agent.key]
        if skill.file and self._takes(skill.file):
            self._add("skill", check_skill_file(skill.file))
        for file in filter(self._takes, skill.case_files):
            read = read_skill_cases(file, skill, self.project.root)
            for loaded in read.cases:
                self.invocations.check(loaded, agent, read.found)
            self._add("case", read.found, len(read.cases))

    def check_others(self) -> None:
        """Files that no run would find: those that the user named, and strays in the cases folder."""
        skills = [found for found in self.catalog.skills.values() if found.file and found.skill.folder != "."]
        for path in self.paths or [self.project.cases]:
            inside = path.is_relative_to(self.project.cases) or self.project.cases.is_relative_to(path)
            if path.is_file():
                self._named_file(path)
            elif any(self.project.root / found.skill.folder in (path, *path.parents) for found in skills):
                continue  # any YAML in there is the skill's own
            elif not inside:
                for file in layout.yaml_files(path, self.asked_for):
                    if self._may_be_ours(file):
                        self._named_file(file)
            else:
                self._strays(max(path, self.project.cases, key=lambda folder: len(folder.parts)))

    def _strays(self, folder: Path) -> None:
        workspaces = {self.catalog.inventory(agent.config).root for agent in self.catalog.agents.values()}
        workspaces.discard(self.project.root)
        ownerless = [file for name in layout.TEST_ROOTS for file in layout.yaml_files(self.project.cases / name)]
        for file in filter(self._takes, [*layout.yaml_files(folder, without=layout.TEST_ROOTS), *ownerless]):
            is_the_projects = layout.lies_amid_code(file, self.project) and not recognise.is_case_file(file)
            if self._may_be_ours(file) and workspaces.isdisjoint(file.parents) and not is_the_projects:
                Problems(file, self.problems).warn(1, "no run reads this file. Cases go in AGENT/tests/.")

    def _may_be_ours(self, file: Path) -> bool:
        """A fixture's files are not, and a skill has YAML of its own, such as agents/openai.yaml."""
        if not self.catalog.fixtures.isdisjoint(file.parents):
            return False
        in_a_skill = any((folder / SKILL_FILE).is_file() for folder in file.parents[:2])
        return not in_a_skill or recognise.is_case_file(file)

    def _named_file(self, file: Path) -> None:
        file = file.with_name(EXPECTED) if file.name == SESSION else file
        if file in self.seen:
            return
        self.seen.add(file)
        if file.name == SKILL_FILE:
            self._add("skill", check_skill_file(file))
        elif file.name in EVALS_FILES:
            found = Problems(file)
            if read_jsonc(found):
                found.warn(1, f"no run reads this file. Put it in evals/ beside a {SKILL_FILE}, or add `skill_name`.")
            self._add("case file", found)
        elif file.suffix == ".py" and not recognise.is_rule_file(file):
            found = Problems(file)
            found.warn(1, "this is no rule file: it does not import evalrun.rules.")
            self._add("rule file", found)
        elif file.suffix == ".py":
            self.rules.known([file])
            self.checked["rule file"] += 1
        elif file.suffix == ".md":
            self._add("agent file", read_definition(file, "", file.stem)[1])
        elif file.name in opencode_json.NAMES:
            self._add("OpenCode config", opencode_json.check_config(file)[1])
        elif file.suffix == ".json":
            self._suite(file, None)
        elif file.name == EXPECTED:
            self._recording(file, self.catalog.sharing()[0])
        elif file.stem in ("config", "eval-config"):
            self._add("config", read_config(file, self.project.root).found)
        else:
            self._cases(file, None)

    def _add(self, kind: str, found: Problems, count: int = 1) -> None:
        self.checked[kind] += count
        self.problems += found.problems

    def _case_files(self, key: str) -> Iterator[Path]:
        return filter(self._takes, case_files(self.catalog, key, self.asked_for))

    def _configs(self, agent: Agent) -> None:
        files = self.catalog.config_files(agent.key)
        for file in files:
            if self._takes(file.found.file):
                self._add("config", file.found)
        rule_problems = self.rules.check_config(self.catalog, agent)
        self.problems += [problem for problem in rule_problems if problem.file in self.seen]
        for file in files:
            if file.found.file in self.seen:
                self._agent_names(file, agent)

    def _agent_names(self, config: ConfigFile, agent: Agent) -> None:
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

    def _definitions(self, agent: Agent) -> None:
        inventory = self.catalog.inventory(agent.config)
        for found in inventory.settings_found:
            if self._takes(found.file):
                self._add("OpenCode config", found)
        for definition, found in inventory.read:
            if self._takes(definition.file):
                self._add("agent file", found)
        for definition in inventory.definitions:
            for file in filter(self._takes, inventory.variants(definition).values()):
                self._add("variant", read_definition(file, definition.place, definition.path)[1])

    def _no_agent(self, name: str, near: Agent) -> str:
        hint = did_you_mean(name, self.catalog.inventory(near.config).names.values(), most=1)
        hint = hint or f" `evalrun new agent {name}` writes one."
        return f"neither .opencode/agent/ nor opencode.json has an agent {name}.{hint}"

    def _cases(self, file: Path, home: Agent | None) -> None:
        read = read_cases(file, self.project.root)
        sound = not errors_in(read.found.problems)
        for loaded in read.cases:
            name = loaded.case.agent
            agent = self.catalog.receiver(name, home) if name or home else self._typical(loaded)
            self.rules.check_case(loaded, agent.rule_files, read.found)
            inventory = self.catalog.inventory(agent.config)
            if not agent.definition and not inventory.knows(agent.name):
                read.found.warn(loaded.node.at("agent").line, self._no_agent(agent.name, agent))
            elif home and agent is not home:
                message = f"the case lies in the folder of {home.key}, but is sent to {agent.key}."
                read.found.warn(loaded.node.at("agent").line, message)
            if sound:
                advise(loaded, agent, inventory, read.found)
                self.invocations.check(loaded, agent, read.found)
        self._add("case", read.found, len(read.cases) or 1)

    def _typical(self, shared: Loaded) -> Agent:
        """Choose the agent for whom a shared case is checked."""
        name = shared.case.behavior.expected_agent
        expected = self.catalog.lookup(name) if name else None
        return expected or self.catalog.sharing()[0]

    def _suite(self, file: Path, agent: Agent | None) -> None:
        if agent:
            suite = read_suite(file, self.catalog.suite_roots(agent.key), self.project.root)
        else:
            suite = read_suite(file, [folder / "tests" for folder in file.parents[:3]], Path(file.anchor))
        check_descriptions(suite)
        name = suite.node.at("agent") if suite.node and suite.node.has("agent") else None
        if agent and name and isinstance(name.value, str) and self.catalog.receiver(name.value, agent) is not agent:
            suite.found.warn(name.line, f"the suite runs for {agent.key}, in whose folder it lies, not {name.value}.")
        self._add("suite", suite.found)

    def _recording(self, file: Path, agent: Agent) -> None:
        read = read_expectation(file)
        for loaded in read.cases:
            self.rules.check_case(loaded, agent.rule_files, read.found)
        self._add("recorded session", read.found)
