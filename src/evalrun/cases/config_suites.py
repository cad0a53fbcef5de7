"""The suites that have no file of their own: those in a config's `suites`, and those that come with evalrun."""

from pathlib import Path

from msgspec import Struct

from evalrun.cases import layout
from evalrun.cases.agents import Catalog
from evalrun.cases.discovery import folder_of, likely_source
from evalrun.cases.plan import Agent
from evalrun.cases.reading.suites import find_suite
from evalrun.errors import InputError
from evalrun.project import SHIPPED_PREFIX
from evalrun.transcript.globs import matches


class Member(Struct):
    """One case file of a suite, for one agent."""

    agent: Agent
    file: Path
    shared: bool = False  # written for any agent
    critical: bool = False  # it must pass, whatever share of cases may fail


def members(catalog: Catalog, suite: str, named: Agent | None) -> list[Member]:
    """The cases of the suite, for the named agent or else for all. Unless named, no subagent gets a shipped case."""
    found = []
    tested = [named] if named else [catalog.agents[key] for key in catalog.folders]
    for agent in tested:
        patterns = [it for it in agent.config.suites.get(suite, []) if not it.startswith(SHIPPED_PREFIX)]
        found += [Member(agent=agent, file=file) for file in _own_files(catalog, agent, patterns)]
    # A suite of the project's own hides the shipped one of that name.
    is_own = any(suite in agent.config.suites or _has_file(catalog, agent, suite) for agent in tested)
    default = [] if is_own else [SHIPPED_PREFIX + suite]
    if suite in names(catalog):
        if not catalog.agents and not catalog.defaults and (folder := folder_of(likely_source(catalog.project))):
            raise InputError(f"Your agents seem to lie in {folder}, and no config says so. Run `evalrun init` first.")
        for agent in [named] if named else catalog.sharing():
            found += _shipped(agent, agent.config.suites.get(suite, default))
    return found


def shipped_in_use(catalog: Catalog, named: Agent | None) -> list[Member]:
    """The shipped cases that any suite in a config names, so that the full tier holds them too."""
    if not any(agent.config.suites for agent in catalog.agents.values()):
        return []
    agents = [named] if named else catalog.sharing()
    return [member for agent in agents for suite in agent.config.suites.values() for member in _shipped(agent, suite)]


def names(catalog: Catalog) -> list[str]:
    """The name of each such suite."""
    configured = [name for agent in catalog.agents.values() for name in agent.config.suites]
    return sorted({*configured, *layout.shipped_suites()})


def shipped_cases() -> list[Path]:
    """The case files of all shipped suites."""
    return [file for files in layout.shipped_suites().values() for file in files]


def _has_file(catalog: Catalog, agent: Agent, suite: str) -> bool:
    folder = catalog.folder(agent.key)
    return bool(folder and find_suite(folder, suite))


def _shipped(agent: Agent, patterns: list[str]) -> list[Member]:
    suites = [files for name, files in layout.shipped_suites().items() if SHIPPED_PREFIX + name in patterns]
    return [Member(agent=agent, file=file, shared=True, critical=True) for files in suites for file in files]


def _own_files(catalog: Catalog, agent: Agent, patterns: list[str]) -> list[Path]:
    return [
        file
        for root in catalog.test_roots(agent.key)
        for file in (layout.yaml_files(root, named=" ".join(patterns)) if patterns else ())
        if matches(file.relative_to(root).as_posix(), patterns) and catalog.fixtures.isdisjoint(file.parents)
    ]
