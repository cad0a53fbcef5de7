"""Which files a selection looks into. No case is read here."""

import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Literal

from msgspec import Struct

from evalrun.cases import config_suites, layout
from evalrun.cases.agents import Catalog
from evalrun.cases.formats.skill_agents import tested_skills
from evalrun.cases.plan import Agent, Selection
from evalrun.cases.problems import Problem, shown
from evalrun.cases.reading.loading import EXPECTED
from evalrun.cases.reading.suites import find_suite, read_suite, suite_files, suite_name
from evalrun.errors import InputError, did_you_mean
from evalrun.transcript import globs
from evalrun.transcript.paths import ends_with

CASE_FILE_ENDINGS = (*layout.YAML, ".json", ".jsonc")


class Pick(Struct, kw_only=True):
    """A file to take cases from, and how it came to be selected."""

    file: Path
    home: Agent | None  # whose folder or suite it is in; None for a shared one
    kind: Literal["cases", "recording", "skill"] = "cases"  # our YAML, an expected.yaml, or a skill's JSON
    critical: bool = False
    shared: bool = False  # a shared case in an agent's suite, so its own `agent:` does not count
    in_group: bool = True  # by its path, for --test


class Picker:
    """Picks the files of the `named` agent or skills, or with none named, of all."""

    def __init__(self, catalog: Catalog, selection: Selection, named: list[Agent]) -> None:
        self.catalog = catalog
        self.selection = selection
        self.named = named
        self.agents = named or [catalog.agents[key] for key in catalog.folders]
        self.problems: list[Problem] = []

    @cached_property
    def agents_and_skills(self) -> list[Agent]:
        return self.named or [*self.agents, *tested_skills(self.catalog)]

    def picks(self) -> list[Pick]:
        selection = self.selection
        suite = selection.suite or (selection.tier if selection.tier != "full" else None)
        picks = self._suite(suite) if suite else list(self._everything())
        if selection.only is not None:
            files = {self.catalog.project.file_at(path) for _, path, _ in selection.only}
            picks = [pick for pick in picks if pick.file in files]
        if selection.pattern:
            picks = self._matching(picks, selection.pattern)
        if selection.test:
            for pick in picks:
                pick.in_group = self._is_in_group(pick.file, selection.test)
        return picks

    def _is_in_group(self, file: Path, name: str) -> bool:
        project = self.catalog.project
        start = project.cases if file.is_relative_to(project.cases) else project.root
        below = file.with_suffix("").as_posix().removeprefix(start.as_posix())
        group = name.strip("/").removesuffix(".yaml")
        return f"/{group}/" in f"{below}/" or names_file(name, file)

    def _everything(self) -> Iterator[Pick]:
        selection, catalog = self.selection, self.catalog
        files = [name for name in selection.cases if name.lower().endswith(layout.YAML)]
        files += [path for _, path, _ in selection.only or ()]
        asked_for = " ".join([selection.pattern or "", selection.test or "", *files])
        for agent in self.agents_and_skills:
            yield from (Pick(file=file, home=agent) for file in case_files(catalog, agent.key, asked_for))
            if agent.skill:
                yield from (Pick(file=file, home=agent, kind="skill") for file in catalog.skills[agent.key].case_files)
        if selection.delegate:
            return
        if not any(agent.skill for agent in self.named):
            yield from (Pick(file=file, home=None) for file in case_files(catalog, layout.SHARED, asked_for))
            if selection.tier == "full":
                shipped = config_suites.shipped_in_use(catalog, self.named[0] if self.named else None)
                yield from map(_of_member, shipped)
        if selection.only:
            yield from (Pick(file=file, home=None) for file in config_suites.shipped_cases())
        if selection.tier == "full" or selection.only:
            for agent in self.agents_and_skills:
                for folder in catalog.recordings(agent.key):
                    yield Pick(file=folder / EXPECTED, home=agent, kind="recording")

    def _suite(self, name: str) -> list[Pick]:
        """A suite's own file beats a config's `suites`, which beats the suite of that name that comes with evalrun."""
        catalog = self.catalog
        picks = []
        with_file = set()
        for agent in self.agents_and_skills if catalog.skill_folders else self.agents:
            folder = catalog.folder(agent.key)
            if folder and (file := find_suite(folder, name)):
                with_file.add(agent.key)
                picks += self._members(file, agent)
        whom: list[Agent | None] = [*self.named] or [None]
        for named in whom:
            for member in config_suites.members(catalog, name, named):
                if member.agent.key not in with_file:
                    picks.append(_of_member(member))
        if picks or with_file:
            return picks
        if name == "smoke" and (picks := self._smoke_tests()):
            return picks
        raise self._no_suite(name)

    def _members(self, file: Path, agent: Agent) -> list[Pick]:
        project = self.catalog.project
        suite = read_suite(file, self.catalog.suite_roots(agent.key), project.root)
        self.problems += suite.found.problems
        shared = project.cases / layout.SHARED
        return [
            Pick(file=path, home=agent, critical=critical, shared=path.is_relative_to(shared))
            for path, critical in suite.members.items()
        ]

    def _no_suite(self, name: str) -> InputError:
        catalog = self.catalog
        named = self.named[0] if self.named else None
        if named and named.skill:
            return InputError(f"{named.key} has no suite {name!r}. Leave out --tier and --suite to run its cases.")
        folders = filter(None, (catalog.folder(agent.key) for agent in self.agents))
        in_files = [suite_name(file) for folder in folders for file in suite_files(folder)]
        known = sorted({*in_files, *config_suites.names(catalog)})
        hint = did_you_mean(name, known) or (f" There are: {', '.join(known)}." if known else "")
        whose = f"{named.key} has no" if named else "No agent has a"
        example = shown(catalog.project.cases / (named.key if named else "AGENT") / "suites" / f"{name}.json")
        command = f"new agent {named.key}" if named else "init"
        start = f", or let `evalrun {command}` make a start" if name in ("smoke", "core") else ""
        return InputError(f"{whose} suite {name!r}.{hint} Write {example}{start}.")

    def _smoke_tests(self) -> list[Pick]:
        """OpenAgentsControl has no smoke suite, but a smoke-test.yaml for each agent. Its main one has a core suite."""
        folders = self.catalog.folders
        main = [agent for agent in self.agents if agent.key in folders and find_suite(folders[agent.key], "core")]
        for agents in (main, self.agents):
            picks = [
                Pick(file=file, home=agent)
                for agent in agents
                for root in self.catalog.test_roots(agent.key)
                for file in sorted(root.glob("smoke*.yaml"))
            ]
            if picks:
                return picks
        return []

    def _matching(self, picks: list[Pick], pattern: str) -> list[Pick]:
        """The pattern may start at a tests folder, the cases folder, the project's root or the current folder."""
        catalog = self.catalog
        keys = {layout.SHARED, *(pick.home.key for pick in picks if pick.home)}
        starts = [root for key in keys for root in catalog.test_roots(key)]
        starts += [catalog.project.cases, catalog.project.root, Path.cwd()]
        glob = pattern.strip().replace("\\", "/").removeprefix("./")
        if problem := globs.problem(glob):
            raise InputError(f"--pattern {pattern!r} {problem}.")

        def is_wanted(file: Path) -> bool:
            paths = [file.relative_to(start) for start in starts if file.is_relative_to(start)]
            return any(globs.matches(path.as_posix(), f"/{glob.lstrip('/')}") for path in [*paths, file])

        matching = [pick for pick in picks if is_wanted(pick.file)]
        if picks and not matching:
            paths = [pick.file.as_posix().rpartition("/tests/")[2] for pick in picks]
            hint = did_you_mean(pattern, paths, most=2) or " A pattern starts at tests/, and **/ looks in every folder."
            raise InputError(f"--pattern {pattern!r} matches no case file.{hint}")
        return matching


def _of_member(member: config_suites.Member) -> Pick:
    return Pick(file=member.file, home=member.agent, shared=member.shared, critical=member.critical)


def case_files(catalog: Catalog, key: str, asked_for: str = "") -> Iterator[Path]:
    """List the YAML case files of an agent's or a skill's folder. Those in a fixture are no cases."""
    for root in catalog.test_roots(key):
        for file in layout.yaml_files(root, asked_for):
            if not catalog.fixtures or catalog.fixtures.isdisjoint(file.parents):
                yield file


def names_file(name: str, file: Path) -> bool:
    """Tell whether `name` is the file's path from the current folder or, failing that, the end of its path."""
    if not name.lower().endswith(CASE_FILE_ENDINGS):
        return False
    if os.path.isfile(name):  # noqa: PTH113
        return file.resolve() == Path(name).resolve()
    return ends_with(file.as_posix(), name)
