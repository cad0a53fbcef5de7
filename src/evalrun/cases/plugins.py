"""The plug-ins that are off in trials, and so hide any agents that they add."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from evalrun.cases.agents import Catalog
from evalrun.cases.definitions import BUILT_IN
from evalrun.cases.extensions import extensions
from evalrun.cases.inventory import Inventory
from evalrun.cases.plan import Agent
from evalrun.cases.problems import Problems
from evalrun.cases.reading.nodes import read_text
from evalrun.cases.shaping import tree_files

PLUGIN_FILE = re.compile(r"\.opencode/plugins?/([^/]+)\.[jt]s")
SCRIPTS = (".js", ".ts", ".mjs", ".mts")
# A `config` hook assigns to `config.agent` or to one of its entries.
SETS_AGENT = re.compile(r"\.agent(?:\[[^\]\n]{1,80}\]|\.\w+)?\s*(?:\?\?|\|\|)?=(?!=)")
CONFIG_HOOK = re.compile(r"\bconfig\s*[:(]|\bconfig\w*(?:hook|handler)", re.IGNORECASE)


def plugin_names(inventory: Inventory) -> list[str]:
    """The plug-ins that OpenCode would load here, as `plugins:` names them."""
    local = [match[1] for place in inventory.files if (match := PLUGIN_FILE.fullmatch(place))]
    declared = extensions(list(inventory.settings.values()), places=[])
    return local + sorted(name.removeprefix("plug-in ") for name in declared if name.startswith("plug-in "))


def is_plugin_package(inventory: Inventory) -> bool:
    """Whether the project itself is the source of a plug-in."""
    manifest = read_text(Problems(inventory.root / "package.json"), "replace") or ""
    return '"@opencode-ai/plugin"' in manifest


def is_undecided(catalog: Catalog, key: str = "") -> bool:
    """Whether no config of the agent says which plug-ins run. `plugins: []` says that none does."""
    return not any("plugins" in file.options for file in catalog.config_files(key))


def own_code_adds_agents(inventory: Inventory) -> bool:
    """Whether the source of one of the project's own plug-ins evidently defines an agent."""
    texts = (read_text(Problems(file), "replace") or "" for file in _plugin_sources(inventory))
    return any(SETS_AGENT.search(text) and CONFIG_HOOK.search(text) for text in texts)


def _plugin_sources(inventory: Inventory) -> Iterator[Path]:
    for place, file in inventory.files.items():
        if place.startswith(".opencode/plugin") and place.endswith(SCRIPTS):
            yield file
    if is_plugin_package(inventory):
        yield from (inventory.root / name for name in tree_files(inventory.root) if name.endswith(SCRIPTS))


def plugin_warnings(catalog: Catalog, agents: Iterable[Agent]) -> list[str]:
    """A warning for a run that tests only OpenCode's own agents while the project's plug-ins are off."""
    tested = {agent.key: agent for agent in agents}
    if not tested or any(agent.definition or agent.skill or agent.name not in BUILT_IN for agent in tested.values()):
        return []
    if not all(is_undecided(catalog, key) for key in tested):
        return []
    if not plugin_names(catalog.usual) and not is_plugin_package(catalog.usual):
        return []
    return [
        f"This run tests only OpenCode's own {', '.join(tested)}: plug-ins are off, and so is any agent that they add. "
        "List yours under `plugins:` in the config and run `evalrun init`, or write `plugins: []` if none adds one."
    ]
