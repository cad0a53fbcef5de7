"""Every problem in a project's cases, suites, configs and agent files, in one pass."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from evalrun.cases import layout, recognise
from evalrun.cases.agents import Catalog
from evalrun.cases.definitions import read_definition
from evalrun.cases.formats.skill_agents import tested_skills
from evalrun.cases.formats.skills import SKILL_FILE
from evalrun.cases.picking import case_files
from evalrun.cases.plan import Agent
from evalrun.cases.problems import Problem, Problems, shown
from evalrun.cases.reading.loading import EXPECTED, SESSION
from evalrun.cases.reading.suites import suite_files
from evalrun.cases.rulenames import KnownRules
from evalrun.cases.validation.files import FileChecks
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
    checked = Counter({kind: count for kind, count in validator.check.checked.items() if count})
    return Validation(problems=sorted(set(validator.check.problems)), checked=checked)


class _Validator:
    """Decides which files to check, each once, and for which agent."""

    def __init__(self, project: Project, paths: list[Path], known_rules: KnownRules) -> None:
        self.project = project
        self.catalog = Catalog(project)
        self.check = FileChecks(self.catalog, known_rules)
        self.paths = [self._existing(path) for path in paths]
        self.asked_for = " ".join(str(path).removeprefix(str(project.root)) for path in self.paths)
        self.seen: set[Path] = set()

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
            self.check.cases(file, None)

    def _folder(self, folder: Path, agent: Agent) -> None:
        for file in self._case_files(agent.key):
            self.check.cases(file, agent)
        for file in filter(self._takes, suite_files(folder)):
            self.check.suite(file, agent)
        for recording in self.catalog.recordings(agent.key):
            if self._takes(recording / EXPECTED):
                self.check.recording(recording / EXPECTED, agent)

    def _skill(self, agent: Agent) -> None:
        skill = self.catalog.skills[agent.key]
        if skill.file and self._takes(skill.file):
            self.check.add("skill", check_skill_file(skill.file))
        for file in filter(self._takes, skill.case_files):
            self.check.skill_cases(file, skill, agent)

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
                Problems(file, self.check.problems).warn(1, "no run reads this file. Cases go in AGENT/tests/.")

    def _may_be_ours(self, file: Path) -> bool:
        """A fixture's files are not, and a skill has YAML of its own, such as agents/openai.yaml."""
        if not self.catalog.fixtures.isdisjoint(file.parents):
            return False
        in_a_skill = any((folder / SKILL_FILE).is_file() for folder in file.parents[:2])
        return not in_a_skill or recognise.is_case_file(file)

    def _case_files(self, key: str) -> Iterator[Path]:
        return filter(self._takes, case_files(self.catalog, key, self.asked_for))

    def _configs(self, agent: Agent) -> None:
        files = self.catalog.config_files(agent.key)
        for file in files:
            if self._takes(file.found.file):
                self.check.add("config", file.found)
        rule_problems = self.check.rules.check_config(self.catalog, agent)
        self.check.problems += [problem for problem in rule_problems if problem.file in self.seen]
        for file in files:
            if file.found.file in self.seen:
                self.check.agent_names(file, agent)

    def _definitions(self, agent: Agent) -> None:
        inventory = self.catalog.inventory(agent.config)
        for found in inventory.settings_found:
            if self._takes(found.file):
                self.check.add("OpenCode config", found)
        for definition, found in inventory.read:
            if self._takes(definition.file):
                self.check.add("agent file", found)
        for definition in inventory.definitions:
            for file in filter(self._takes, inventory.variants(definition).values()):
                self.check.add("variant", read_definition(file, definition.place, definition.path)[1])

    def _named_file(self, file: Path) -> None:
        file = file.with_name(EXPECTED) if file.name == SESSION else file
        if file not in self.seen:
            self.seen.add(file)
            self.check.by_name(file)
