"""Warnings about a command or a skill that a case names, and that OpenCode would not find."""

import posixpath
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from evalrun.cases.agents import Catalog
from evalrun.cases.formats.listing import SKILL_HOMES
from evalrun.cases.formats.placement import named_siblings
from evalrun.cases.formats.skills import SkillSurvey, survey_skills
from evalrun.cases.hashing import files_in
from evalrun.cases.inventory import COMMAND, Inventory
from evalrun.cases.plan import Agent
from evalrun.cases.problems import Problems
from evalrun.cases.reading.loading import Loaded
from evalrun.cases.slash import slash_command
from evalrun.cases.validation.advice import turn_line
from evalrun.errors import did_you_mean

BUILT_IN_COMMANDS = frozenset({"init", "review", "goal"})
BUILT_IN_SKILLS = frozenset({"customize-opencode", "opencode", "report", "browser"})
HOME = "|".join(map(re.escape, SKILL_HOMES))
SKILL_FILE = re.compile(rf"(?:{HOME})/(?:(?:.+/)?([^/]+)/SKILL|([^/]+))\.md")


class Names(Struct, kw_only=True):
    commands: set[str]
    skills: set[str]


class Invocations:
    """Checks the slash commands and the skills of a case against those that its workspace will hold."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._names: dict[Inventory, Names] = {}
        self._siblings: dict[str, set[str]] = {}  # by the key of the skill that names them

    def check(self, loaded: Loaded, agent: Agent, found: Problems) -> None:
        case = loaded.case
        slashes = {index: slash[0] for index, turn in enumerate(case.prompts) if (slash := slash_command(turn.text))}
        skills = {*case.behavior.must_load_skills, *case.behavior.must_not_load_skills}
        skills |= {turn.skill for turn in case.prompts if turn.skill}
        if not slashes and not skills:
            return
        known = self._known(loaded, agent, {*slashes.values(), *skills})
        for index, name in slashes.items():
            if name in known.commands | known.skills:
                continue
            hint = did_you_mean(name, known.commands | known.skills, most=1)
            is_a_path = bool(re.search(r"[/.]", name))  # as in "/api/users is slow"
            if hint or not is_a_path:
                remedy = hint or " Commands lie in .opencode/command/."
                found.warn(
                    turn_line(loaded.node, index), f"/{name} is no command or skill, so it is sent as text.{remedy}"
                )
        for name in skills - known.skills:
            remedy = did_you_mean(name, known.skills, most=1) or f" It looks in {', '.join(SKILL_HOMES)}."
            found.warn(loaded.node.line_of(name), f"OpenCode finds no skill {name}, so it can never load.{remedy}")

    def _known(self, loaded: Loaded, agent: Agent, names: set[str]) -> Names:
        inventory = self.catalog.inventory(agent.config)
        if inventory not in self._names:
            self._names[inventory] = self._of_project(inventory)
        of_project = self._names[inventory]
        fixture = files_in(Path(loaded.case.fixture)) if loaded.case.fixture else {}
        of_case = _names_in([*map(posixpath.normpath, loaded.case.files), *fixture, *loaded.inputs])
        if agent.skill:
            of_case.skills.add(agent.skill.name)
            if not names <= {agent.skill.name}:  # finding the siblings reads the skill's pages
                of_case.skills |= self._siblings_of(agent.key)
        return Names(commands=of_project.commands | of_case.commands, skills=of_project.skills | of_case.skills)

    def _of_project(self, inventory: Inventory) -> Names:
        names = _names_in(inventory.files)
        names.commands = {*BUILT_IN_COMMANDS, *inventory.commands}
        names.skills |= BUILT_IN_SKILLS
        has_more_homes = any(settings.get("skills") for settings in inventory.settings.values())
        for folder, name in self._survey.folders.items():
            if has_more_homes or any(f"/{home}/" in f"/{folder}/" for home in SKILL_HOMES):
                names.skills |= {name, posixpath.basename(folder)}
        return names

    def _siblings_of(self, key: str) -> set[str]:
        if key not in self._siblings:
            siblings = named_siblings(self.catalog.project.root, self.catalog.skills[key], self._survey)
            self._siblings[key] = {sibling.skill.name for sibling in siblings}
        return self._siblings[key]

    @cached_property
    def _survey(self) -> SkillSurvey:
        return survey_skills(self.catalog.project, self.catalog.fixtures)


def _names_in(paths: Iterable[str]) -> Names:
    """Find the commands and skills among the paths of a workspace."""
    names = Names(commands=set(), skills=set())
    for path in paths:
        if command := COMMAND.fullmatch(path):
            names.commands.add(command[1])
        elif skill := SKILL_FILE.fullmatch(path):
            names.skills.add(skill[1] or skill[2])
    return names
