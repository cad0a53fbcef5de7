"""Which files a selection looks into. No case is read here."""

import fnmatch
import os
import re
import string
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from evalrun.cases import layout
from evalrun.cases.agents import Catalog
from evalrun.cases.plan import Agent, Selection
from evalrun.cases.problems import Problem, shown
from evalrun.cases.reading.loading import EXPECTED
from evalrun.cases.reading.suites import find_suite, read_suite, suite_files, suite_name
from evalrun.errors import InputError, did_you_mean
from evalrun.transcript.paths import ends_with, matches


class Pick(Struct):
    file: Path
    home: Agent | None  # whose folder or suite it is in; None for a shared one
    critical: bool = False
    shared: bool = False  # a shared case in an agent's suite, so its own `agent:` does not count
    recorded: bool = False  # the expected.yaml of a recorded session
    in_group: bool = True  # by its path, for --test


class Picker:
    def __init__(self, catalog: Catalog, selection: Selection, named: Agent | None) -> None:
        self.catalog, self.selection, self.named = catalog, selection, named
        self.agents = [named] if named else [catalog.agents[key] for key in catalog.folders]
        self.problems: list[Problem] = []

    def picks(self) -> list[Pick]:
        selection = self.selection
        suite = selection.suite or (selection.tier if selection.tier != "full" else None)
        picks = list(self._suites(suite) if suite else self._everything())
        if selection.only is not None:
            files = {self.catalog.project.root / path for _, path, _ in selection.only}
            picks = [pick for pick in picks if pick.file in files]
        if selection.pattern:
            picks = self._matching(picks, selection.pattern)
        if selection.test:
            group = f"/{selection.test.strip('/').removesuffix('.yaml')}/"
            for pick in picks:
                below = pick.file.as_posix().removeprefix(self.catalog.project.cases.as_posix())
                pick.in_group = group in f"{below.removesuffix(pick.file.suffix)}/"
                pick.in_group |= names_file(selection.test, pick.file)
        return picks

    def _everything(self) -> Iterator[Pick]:
        selection = self.selection
        files = [name for name in selection.cases if name.lower().endswith(layout.YAML)]
        files += [path for _, path, _ in selection.only or ()]
        named = " ".join([selection.pattern or "", selection.test or "", *files])
        homes = [(agent.key, agent) for agent in self.agents]
        for key, home in [*homes, *([] if selection.delegate else [(layout.SHARED, None)])]:
            for root in self.catalog.test_roots(key):
                yield from (Pick(file, home) for file in layout.yaml_files(root, named))
        if (selection.tier == "full" or selection.only) and not selection.delegate:
            for key, agent in homes:
                yield from (Pick(folder / EXPECTED, agent, recorded=True) for folder in self.catalog.recordings(key))

    def _suites(self, name: str) -> Iterator[Pick]:
        catalog = self.catalog
        folders = [(agent, catalog.folders[agent.key]) for agent in self.agents if agent.key in catalog.folders]
        suites = [(agent, file) for agent, folder in folders if (file := find_suite(folder, name))]
        for agent, file in suites:
            suite = read_suite(file, catalog.suite_roots(agent.key), catalog.project.root)
            self.problems += suite.found.problems
            for path, critical in suite.members.items():
                yield Pick(path, agent, critical, shared=path.is_relative_to(catalog.project.cases / layout.SHARED))
        if suites:
            return
        if name == "smoke" and (picks := self._smoke_tests()):
            yield from picks
            return
        known = sorted({suite_name(file) for _, folder in folders for file in suite_files(folder)})
        whose = f"{self.named.key} has no" if self.named else "No agent has a"
        example = shown(catalog.project.cases / (self.named.key if self.named else "AGENT") / "suites" / f"{name}.json")
        hint = did_you_mean(name, known) or (f" There are: {', '.join(known)}." if known else "")
        command = f"new agent {self.named.key}" if self.named else "init"
        start = f", or let `evalrun {command}` make a start" if name in ("smoke", "core") else ""
        raise InputError(f"{whose} suite {name!r}.{hint} Write {example}{start}.")

    def _smoke_tests(self) -> list[Pick]:
        """OpenAgentsControl has no smoke suite, but a smoke-test.yaml for each agent. Its main one has a core suite."""
        folders = self.catalog.folders
        main = [agent for agent in self.agents if agent.key in folders and find_suite(folders[agent.key], "core")]
        for agents in (main, self.agents):
            roots = [(root, agent) for agent in agents for root in self.catalog.test_roots(agent.key)]
            if picks := [Pick(file, agent) for root, agent in roots for file in sorted(root.glob("smoke*.yaml"))]:
                return picks
        return []

    def _matching(self, picks: list[Pick], pattern: str) -> list[Pick]:
        """The pattern may start at a tests folder, the cases folder, the project's root or the current folder."""
        catalog = self.catalog
        starts = [root for key in (*(it.key for it in self.agents), layout.SHARED) for root in catalog.test_roots(key)]
        starts += [catalog.project.cases, catalog.project.root, Path.cwd()]
        globs = [f"/{glob.lstrip('/')}" for glob in _expand(pattern.strip().replace("\\", "/").removeprefix("./"))]
        prefixes = {start.as_posix() for start in starts} | {""}

        def wanted(path: str) -> bool:
            rests = [path.removeprefix(prefix) for prefix in prefixes if path.startswith(f"{prefix}/")]
            return any(matches(rest, glob) for rest in rests for glob in globs)

        matching = [pick for pick in picks if wanted(pick.file.as_posix())]
        if picks and not matching:
            paths = [pick.file.as_posix().rpartition("/tests/")[2] for pick in picks]
            hint = did_you_mean(pattern, paths, most=2) or " A pattern starts at tests/, and **/ looks in every folder."
            raise InputError(f"--pattern {pattern!r} matches no case file.{hint}")
        return matching


def names_file(name: str, file: Path) -> bool:
    """It is that case file's path from the current folder or, where there is no such file, the end of its path."""
    if not name.lower().endswith(layout.YAML):
        return False
    return file.resolve() == Path(name).resolve() if os.path.isfile(name) else ends_with(file.as_posix(), name)  # noqa: PTH113


def _expand(pattern: str) -> list[str]:
    """{a,b} and [1-3] as in a shell."""
    if not (group := re.search(r"\{([^{}]*,[^{}]*)\}|\[([\w-]+)\]", pattern)):
        return [pattern]
    choices = group[1].split(",") if group[1] else fnmatch.filter(string.printable, group[0])
    return [found for it in choices for found in _expand(pattern[: group.start()] + it + pattern[group.end() :])]
