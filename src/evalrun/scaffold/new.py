"""Adds one case or one agent."""

import re

from evalrun.cases import layout
from evalrun.cases.agents import Catalog
from evalrun.cases.plan import Agent
from evalrun.cases.problems import shown
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.scaffold.files import Outcome, render
from evalrun.scaffold.starters import add_starters, case_text, folder_for, settle, starters_for

NAME = re.compile(r"\w[\w.-]{0,99}(/\w[\w.-]{0,99})*")


def new_case(project: Project, name: str, agent_name: str | None) -> tuple[Outcome, Agent, str]:
    """Also gives its agent and its id."""
    name = _checked(name.removesuffix(".yaml").removesuffix(".yml"))
    if hidden := (layout.SET_ASIDE | layout.NEVER).intersection(name.split("/")[:-1]):
        raise InputError(f"Runs leave out a folder named {min(hidden)}. Choose another.")
    catalog = Catalog(project)
    agent = catalog.sound(catalog.find(agent_name) if agent_name else _only_agent(catalog))
    file = folder_for(catalog, agent) / "tests" / f"{name}.yaml"
    if file.exists():
        raise InputError(f"{shown(file)} exists already. Choose another name.")
    outcome = Outcome()
    traits = settle(catalog, agent, outcome)
    outcome.create(file, case_text(starters_for(traits)[0], file.stem, traits))
    return outcome, agent, file.stem


def new_agent(project: Project, name: str) -> tuple[Outcome, Agent]:
    """An agent that the project has already gets only the suites that it lacks."""
    outcome = Outcome()
    catalog = Catalog(project)
    known = catalog.lookup(name)
    if not known or not (known.definition or catalog.workspace(known.config).knows(known.name)):
        name = _checked(known.name if known else name.removesuffix(".md"))  # a known one has only a folder of cases
        home = project.root / ".opencode" / "agent"
        for definition in catalog.usual.definitions[:1]:
            home = definition.file.parents[definition.path.count("/")]
        outcome.create(home / f"{name}.md", render("agent.md"))
        catalog = Catalog(project)
    agent = catalog.sound(catalog.find(name))
    add_starters(catalog, agent, outcome)
    return outcome, agent


def _checked(name: str) -> str:
    if not NAME.fullmatch(name):
        raise InputError(f"{name!r} cannot name a file. Use letters, digits and dashes, and / for a folder.")
    return name


def _only_agent(catalog: Catalog) -> Agent:
    first, *others = catalog.sharing()
    if others:
        raise InputError(f"Say whose case it is: --agent {' or '.join(agent.key for agent in (first, *others))}.")
    return first
