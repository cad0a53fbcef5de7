"""Checks the rules that cases and configs name against those that exist."""

import difflib
import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Protocol

from evalrun.cases.agents import Catalog
from evalrun.cases.config import Options, rule_name
from evalrun.cases.plan import Agent
from evalrun.cases.problems import Problem, Problems
from evalrun.cases.reading.loading import Loaded
from evalrun.cases.reading.nodes import Node
from evalrun.errors import did_you_mean

LISTED_TYPE = re.compile(r"^ *- `([\w-]+)`", re.MULTILINE)


class Documented(Protocol):
    @property
    def doc(self) -> str: ...


KnownRules = Callable[[list[Path]], Mapping[str, Documented]]


class RuleNames:
    def __init__(self, known_rules: KnownRules) -> None:
        self._known_rules = known_rules
        self._by_files: dict[tuple[Path, ...], dict[str, list[str]]] = {}

    def known(self, files: list[Path]) -> dict[str, list[str]]:
        """Each rule's name, with the types of violation that its text lists."""
        if (key := tuple(files)) not in self._by_files:
            rules = {rule_name(name): LISTED_TYPE.findall(rule.doc) for name, rule in self._known_rules(files).items()}
            self._by_files[key] = rules | {"behavior": []}
        return self._by_files[key]

    def check_case(self, loaded: Loaded, files: list[Path], found: Problems) -> None:
        case = loaded.case
        for name in [*(it.rule for it in case.expected_violations), *(case.evaluators or []), *loaded.rules]:
            if name not in (known := self.known(files)):
                found.error(_line(loaded.node, name), _unknown(name, known))
        if case.evaluators:  # an empty list is plainly meant to turn every rule off
            named = [*case.evaluators, *(expected.rule for expected in case.expected_violations)]
            self._check_own_rules(named, files, loaded.node, found)
        for expected in case.expected_violations:
            types = self.known(files).get(expected.rule)
            if (name := expected.violation_type or "") and types and name not in types:
                hint = did_you_mean(name, types, most=1) or f" It lists {', '.join(types)}."
                found.warn(loaded.node.line_of(name), f"{expected.rule} lists no violation of the type {name}.{hint}")

    def check_config(self, catalog: Catalog, agent: Agent) -> list[Problem]:
        """Also drops from the agent's config the names that mean nothing."""
        known = set(self.known(agent.rule_files))
        problems = []
        files = catalog.config_files(agent.key)
        listing = [file for file in files if file.options.get("evaluators") is not None]
        for file in files:
            found, options = Problems(file.found.file), Options(**file.options)
            compliance = options.success.compliance if options.success else {}
            for name in {*(options.evaluators or []), *options.scoring, *compliance} - known:
                # OpenAgentsControl never read the files in config/, so they name rules that it never had.
                if found.file.parent.name == "config" and not _is_typo(name, known):
                    found.warn(_line(file.node, name), f"there is no rule {name}, so it is left out.")
                else:
                    found.error(_line(file.node, name), _unknown(name, known))
            if listing and file is listing[-1]:
                self._check_own_rules(options.evaluators or [], agent.rule_files, file.node, found)
            problems += found.problems
        config = agent.config
        if config.evaluators:
            config.evaluators = [name for name in config.evaluators if name in known] or None
        config.scoring = {name: weight for name, weight in config.scoring.items() if name in known}
        return problems

    def _check_own_rules(self, listed: list[str], files: list[Path], node: Node, found: Problems) -> None:
        if not files:
            return
        for name in sorted(self.known(files).keys() - self.known([]).keys() - set(listed)):
            message = f"`evaluators` leaves out your rule {name}, so it never fires. Add it, or use `preset` instead."
            found.warn(node.at("evaluators").line, message)


def _is_typo(name: str, known: set[str]) -> bool:
    return bool(difflib.get_close_matches(name, known, cutoff=0.8))


def _unknown(name: str, known: Collection[str]) -> str:
    hint = did_you_mean(name, known, most=1) or f" The rules are {', '.join(sorted(known))}."
    return f"there is no rule {name}.{hint}"


def _line(node: Node, name: str) -> int:
    return max(node.line_of(name), node.line_of(name.replace("-", "_")))
