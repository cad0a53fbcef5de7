"""Adds one case or one agent."""

import re
from pathlib import Path

from evalrun.cases import layout
from evalrun.cases.agents import Catalog
from evalrun.cases.ids import slug
from evalrun.cases.plan import Agent
from evalrun.cases.problems import shown
from evalrun.cases.reading.nodes import MAX_BYTES
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.scaffold.files import Outcome, render
from evalrun.scaffold.from_session import first_prompt, session_case
from evalrun.scaffold.starters import add_starters, case_text, folder_for, settle, starters_for
from evalrun.transcript.model import Transcript

NAME = re.compile(r"\w[\w.-]{0,99}(/\w[\w.-]{0,99})*")


def new_case(project: Project, name: str, agent_name: str | None) -> tuple[Outcome, Agent, str]:
    """Write a case that passes. Also give its agent and its id."""
    catalog = Catalog(project)
    agent = catalog.sound(catalog.find(agent_name) if agent_name else _only_agent(catalog))
    file = _new_file(catalog, agent, name)
    outcome = Outcome()
    traits = settle(catalog, agent, outcome)
    outcome.create(file, case_text(starters_for(traits)[0], file.stem, traits))
    return outcome, agent, file.stem


def new_case_from_session(
    project: Project, transcript: Transcript, name: str | None, agent_name: str | None
) -> tuple[Outcome, Agent, str]:
    """Write the session as a case: by default for the agent that played it, and named after its first words."""
    words = slug(first_prompt(transcript))
    catalog = Catalog(project)
    played_by = next((message.agent for message in transcript.messages if message.agent), None)
    if agent_name:
        agent = catalog.find(agent_name)
    else:
        agent = (catalog.lookup(played_by) if played_by else None) or _only_agent(catalog)
    file = _new_file(catalog, catalog.sound(agent), name or words or "session")
    case = session_case(transcript, agent)
    if len(case.text.encode()) > MAX_BYTES:
        raise InputError(
            f"The session makes a case of over {MAX_BYTES >> 20} MB. Fork it before the turn that matters."
        )
    outcome = Outcome()
    outcome.create(file, case.text)
    if case.broken:
        outcome.notes.append(f"The session broke {', '.join(case.broken)}, which the case now forbids.")
    else:
        outcome.notes.append(f"The session broke no rule of {agent.key}. Say in the case what was wrong with it.")
    return outcome, agent, file.stem


def _new_file(catalog: Catalog, agent: Agent, name: str) -> Path:
    name = _checked(name.removesuffix(".yaml").removesuffix(".yml"))
    if hidden := (layout.SET_ASIDE | layout.NEVER).intersection(name.split("/")[:-1]):
        raise InputError(f"Runs leave out a folder named {min(hidden)}. Choose another.")
    file = folder_for(catalog, agent) / "tests" / f"{name}.yaml"
    if file.exists():
        raise InputError(f"{shown(file)} exists already. Choose another name.")
    return file


def new_agent(project: Project, name: str) -> tuple[Outcome, Agent]:
    """An agent that the project has already gets only the suites that it lacks."""
    outcome = Outcome()
    catalog = Catalog(project)
    known = catalog.lookup(name)
    if not known or not (known.definition or catalog.inventory(known.config).knows(known.name)):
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
