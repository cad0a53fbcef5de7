"""Checks the rules that cases and configs name against those that exist."""

import difflib
from collections.abc import Callable, Collection
from pathlib import Path

from evalrun.cases.agents import Catalog
from evalrun.cases.config import Options, rule_name
from evalrun.cases.plan import Agent
from evalrun.cases.problems import Findings, Problem
from evalrun.cases.reading.loading import Loaded
from evalrun.cases.reading.nodes import Node
from evalrun.errors import did_you_mean

KnownRules = Callable[[list[Path]], Collection[str]]


class RuleNames:
    def __init__(self, known_rules: KnownRules) -> None:
        self._known_rules = known_rules
        self._by_files: dict[tuple[Path, ...], set[str]] = {}

    def known(self, files: list[Path]) -> set[str]:
        if (key := tuple(files)) not in self._by_files:
            self._by_files[key] = {*map(rule_name, self._known_rules(files)), "behavior"}
        return self._by_files[key]

    def check_case(self, loaded: Loaded, files: list[Path], found: Findings) -> None:
        case = loaded.case
        for name in [*(it.rule for it in case.expected_violations), *(case.evaluators or []), *loaded.rules]:
            if name not in (known := self.known(files)):
                found.error(_line(loaded.node, name), _unknown(name, known))

    def check_config(self, catalog: Catalog, agent: Agent) -> list[Problem]:
        """Also drops from the agent's config the names that mean nothing."""
        known = self.known(agent.rule_files)
        problems = []
        for file in catalog.config_files(agent.key):
            found, options = Findings(file.found.file), Options(**file.options)
            compliance = options.success.compliance if options.success else {}
            for name in {*(options.evaluators or []), *options.scoring, *compliance} - known:
                # OpenAgentsControl never read the files in config/, so they name rules that it never had.
                if found.file.parent.name == "config" and not _is_typo(name, known):
                    found.warn(_line(file.node, name), f"there is no rule {name}, so it is left out.")
                else:
                    found.error(_line(file.node, name), _unknown(name, known))
            problems += found.problems
        config = agent.config
        if config.evaluators:
            config.evaluators = [name for name in config.evaluators if name in known] or None
        config.scoring = {name: weight for name, weight in config.scoring.items() if name in known}
        return problems


def _is_typo(name: str, known: set[str]) -> bool:
    return bool(difflib.get_close_matches(name, known, cutoff=0.8))


def _unknown(name: str, known: set[str]) -> str:
    hint = did_you_mean(name, known, most=1) or f" The rules are {', '.join(sorted(known))}."
    return f"there is no rule {name}.{hint}"


def _line(node: Node, name: str) -> int:
    return max(node.line_of(name), node.line_of(name.replace("-", "_")))
