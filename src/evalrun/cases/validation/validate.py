"""Every problem in a project's cases, suites, configs and agent files, in one pass."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from evalrun.cases import layout, opencode_json
from evalrun.cases.agents import Catalog
from evalrun.cases.definitions import read_definition
from evalrun.cases.plan import Agent
from evalrun.cases.problems import Problem, Problems, errors_in, shown
from evalrun.cases.reading.configs import read_config
from evalrun.cases.reading.loading import EXPECTED, SESSION, Loaded, read_cases, read_expectation
from evalrun.cases.reading.suites import check_descriptions, read_suite, suite_files
from evalrun.cases.rulenames import Documented, KnownRules, RuleNames
from evalrun.cases.validation.advice import advise
from evalrun.errors import InputError, did_you_mean
from evalrun.project import Project


class Validation(Struct):
    problems: list[Problem]
    checked: Counter[str]  # by kind


def validate(project: Project, paths: list[Path], known_rules: KnownRules) -> Validation:
    """With no paths, the whole project. Paths are absolute."""
    validator = _Validator(project, paths, known_rules)
    validator.check_agents()
    validator.check_others()
    return Validation(sorted(set(validator.problems)), +validator.checked)


class _Validator:
    def __init__(self, project: Project, paths: list[Path], known_rules: KnownRules) -> None:
        self.project = project
        self.rules = RuleNames(lambda files: self._rule_names(known_rules, files))
        self.catalog = Catalog(project)
        self.paths = [self._existing(path) for path in paths]
        self.named = " ".join(str(path).removeprefix(str(project.root)) for path in self.paths)
        self.problems: list[Problem] = []
        self.checked = Counter[str]()
        self.seen: set[Path] = set()

    def _rule_names(self, known_rules: KnownRules, files: list[Path]) -> Mapping[str, Documented]:
        """A rule file that cannot be loaded is one more problem, not the end of the pass."""
        try:
            return known_rules(files)
        except InputError as error:
            broken = next((file for file in files if str(error).startswith(f"{file}:")), None)
            if not broken or not (rest := re.match(r":(\d*):? (.*)", str(error).removeprefix(str(broken)), re.DOTALL)):
                raise
            self.problems.append(Problem(broken, int(rest[1] or 1), "error", rest[2]))
            return self._rule_names(known_rules, [file for file in files if file != broken])

    def _existing(self, path: Path) -> Path:
        if path.exists():
            return path
        if (agent := self.catalog.lookup(shown(path))) and agent.key in self.catalog.folders:
            return self.catalog.folders[agent.key]
        near = [shown(file) for file in path.parent.glob("*")] if path.parent.is_dir() else []
        raise InputError(f"There is no {shown(path)}.{did_you_mean(shown(path), near, most=1)}")

    def _takes(self, file: Path) -> bool:
        """True once for each file that the user asked about."""
        if file in self.seen or (self.paths and not any(file.is_relative_to(path) for path in self.paths)):
            return False
        self.seen.add(file)
        return True

    def check_agents(self) -> None:
        catalog = self.catalog
        for agent in [catalog.agents[key] for key in catalog.folders] or catalog.sharing():
            self._configs(agent)
            self._definitions(agent)
        for key, folder in catalog.folders.items():
            agent = catalog.agents[key]
            for file in self._case_files(key):
                self._cases(file, agent)
            for file in filter(self._takes, suite_files(folder)):
                self._suite(file, agent)
            for file in filter(self._takes, (folder / EXPECTED for folder in catalog.recordings(key))):
                self._recording(file, agent)
        for file in self._case_files(layout.SHARED):
            self._cases(file, None)

    def check_others(self) -> None:
        """Files that no run would find: those that the user named, and strays in the cases folder."""
        for path in self.paths or [self.project.cases]:
            inside = path.is_relative_to(self.project.cases) or self.project.cases.is_relative_to(path)
            if path.is_file():
                self._named_file(path)
            elif not inside:
                for file in layout.yaml_files(path, self.named):
                    self._named_file(file)
            else:
                self._strays(max(path, self.project.cases, key=lambda folder: len(folder.parts)))

    def _strays(self, folder: Path) -> None:
        workspaces = {self.catalog.workspace(it.config).root for it in self.catalog.agents.values()}
        workspaces.discard(self.project.root)
        ownerless = [file for name in layout.TEST_ROOTS for file in layout.yaml_files(self.project.cases / name)]
        for file in filter(self._takes, [*layout.yaml_files(folder, without=layout.TEST_ROOTS), *ownerless]):
            if workspaces.isdisjoint(file.parents):
                self.problems.append(Problem(file, 1, "warning", "no run reads this file. Cases go in AGENT/tests/."))

    def _named_file(self, file: Path) -> None:
        file = file.with_name(EXPECTED) if file.name == SESSION else file
        if file in self.seen:
            return
        self.seen.add(file)
        if file.suffix == ".py":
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
        for root in self.catalog.test_roots(key):
            yield from filter(self._takes, layout.yaml_files(root, self.named))

    def _configs(self, agent: Agent) -> None:
        files = self.catalog.config_files(agent.key)
        for file in files:
            if self._takes(file.found.file):
                self._add("config", file.found)
        self.problems += [it for it in self.rules.check_config(self.catalog, agent) if it.file in self.seen]
        workspace = self.catalog.workspace(agent.config)
        for file in (file for file in files if file.found.file in self.seen):
            if file in self.catalog.defaults and file.node.has("agent"):
                message = "`agent` has no effect at the top. It belongs in an agent's own config.yaml."
                self.problems.append(Problem(file.found.file, file.node.at("agent").line, "warning", message))
            names = [file.options.get("parent"), *file.options.get("exempt_subagents", [])]
            for name in (name for name in names if name and not workspace.knows(name)):
                message = self._no_agent(name, agent)
                self.problems.append(Problem(file.found.file, file.node.line_of(name), "warning", message))

    def _definitions(self, agent: Agent) -> None:
        workspace = self.catalog.workspace(agent.config)
        for found in workspace.settings_found:
            if self._takes(found.file):
                self._add("OpenCode config", found)
        for definition, found in workspace.read:
            if self._takes(definition.file):
                self._add("agent file", found)
        for definition in workspace.definitions:
            for file in filter(self._takes, workspace.variants(definition).values()):
                self._add("variant", read_definition(file, definition.place, definition.path)[1])

    def _no_agent(self, name: str, near: Agent) -> str:
        hint = did_you_mean(name, self.catalog.workspace(near.config).names.values(), most=1)
        hint = hint or f" `evalrun new agent {name}` writes one."
        return f"neither .opencode/agent/ nor opencode.json has an agent {name}.{hint}"

    def _cases(self, file: Path, home: Agent | None) -> None:
        read = read_cases(file, self.project.root)
        sound = not errors_in(read.found.problems)
        for loaded in read.cases:
            name = loaded.case.agent
            agent = self.catalog.receiver(name, home) if name or home else self._typical(loaded)
            self.rules.check_case(loaded, agent.rule_files, read.found)
            workspace = self.catalog.workspace(agent.config)
            if not agent.definition and not workspace.knows(agent.name):
                read.found.warn(loaded.node.at("agent").line, self._no_agent(agent.name, agent))
            elif home and agent is not home:
                message = f"the case lies in the folder of {home.key}, but is sent to {agent.key}."
                read.found.warn(loaded.node.at("agent").line, message)
            if sound:
                advise(loaded, agent, workspace, read.found)
        self._add("case", read.found, len(read.cases) or 1)

    def _typical(self, shared: Loaded) -> Agent:
        expected = shared.case.behavior.expected_agent
        return (self.catalog.lookup(expected) if expected else None) or self.catalog.sharing()[0]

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
