"""The suites that have no file of their own: those in a config's `suites`, and those that come with evalrun."""

from pathlib import Path

from msgspec import Struct

from evalrun.cases import layout
from evalrun.cases.agents import Catalog
from evalrun.cases.plan import Agent
from evalrun.project import SHIPPED_PREFIX
from evalrun.transcript.globs import matches


class Member(Struct):
    agent: Agent
    file: Path
    shared: bool = False  # written for any agent


def members(catalog: Catalog, suite: str, named: Agent | None) -> list[Member]:
    """The cases of the suite, for the named agent or else for all. Unless named, no subagent gets a shipped case."""
    shipped = layout.shipped_suites()
    tested = [named] if named else [catalog.agents[key] for key in catalog.folders]
    found = []
    for agent in tested:
        for pattern in agent.config.suites.get(suite, []):
            if not pattern.startswith(SHIPPED_PREFIX):
                found += [Member(agent=agent, file=file) for file in _own_files(catalog, agent, pattern)]
    if suite not in shipped and not any(suite in agent.config.suites for agent in tested):
        return found
    for agent in [named] if named else catalog.sharing():
        patterns = agent.config.suites.get(suite, [SHIPPED_PREFIX + suite])
        names = [pattern.removeprefix(SHIPPED_PREFIX) for pattern in patterns if pattern.startswith(SHIPPED_PREFIX)]
        found += [Member(agent=agent, file=file, shared=True) for name in names for file in shipped.get(name, [])]
    return found


def names(catalog: Catalog) -> list[str]:
    """The name of each such suite."""
    configured = [name for agent in catalog.agents.values() for name in agent.config.suites]
    return sorted({*configured, *layout.shipped_suites()})


def shipped_cases() -> list[Path]:
    """The case files of all shipped suites."""
    return [file for files in layout.shipped_suites().values() for file in files]


def _own_files(catalog: Catalog, agent: Agent, pattern: str) -> list[Path]:
    return [
        file
        for root in catalog.test_roots(agent.key)
        for file in layout.yaml_files(root, named=pattern)
        if matches(file.relative_to(root).as_posix(), pattern)
    ]
