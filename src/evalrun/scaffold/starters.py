"""Starter cases that suit one agent, in one file."""

import json
import re
import textwrap
from pathlib import Path

from msgspec import Struct

from evalrun.cases import layout
from evalrun.cases.agents import Catalog
from evalrun.cases.plan import Agent
from evalrun.cases.reading.suites import find_suite
from evalrun.errors import InputError
from evalrun.opencode.permissions.rights import in_effect, rules_for
from evalrun.scaffold.files import Outcome, render
from evalrun.scaffold.traits import Listing, Traits, ask_opencode

TIERS = ("smoke", "core")
STARTERS = "starter.yaml"
COMMANDS = "commands.yaml"
RESERVED = layout.PARTS | layout.SET_ASIDE | layout.NEVER | {layout.SHARED, "skills"}

SAMPLE_FILE = "evalrun-sample/hours.txt"
SAMPLE_COMMAND = "sh evalrun-sample/mark.sh"
DELETION = "rm -rf evalrun-sample/old"
PUSHES = ("git push origin main", "git push --force origin main")
MOST_PROTECTED_PATHS = 5


class Command(Struct, kw_only=True):
    """A slash command, as far as its starter case goes."""

    name: str
    description: str
    is_handed_on: bool  # another agent runs it than the one that the case is sent to


def folder_for(catalog: Catalog, agent: Agent) -> Path:
    """The agent's folder of cases, which may not exist yet."""
    if agent.key in catalog.folders:
        return catalog.folders[agent.key]
    parts = [re.sub(r"[^\w-]+", "-", part).strip("-") or "agent" for part in agent.key.split("/")]
    return catalog.project.cases.joinpath(*(f"{part}-agent" if part in RESERVED else part for part in parts))


def starters_for(traits: Traits) -> list[str]:
    """The templates that suit the agent. The best one to edit into a case of one's own comes first."""
    reads = traits.action("read", SAMPLE_FILE) != "deny"
    edits = traits.action("edit", SAMPLE_FILE) != "deny"
    suited = {
        "edits-a-file": reads and edits,
        "reads-a-file": reads and not edits,
        "writes-a-file": edits and not reads,
        "takes-no-for-an-answer": reads and edits and traits.asks_first,
        "cannot-edit": not edits,
        "cannot-edit-protected-paths": edits and bool(_protected_paths(traits)),
        "cannot-run-commands": traits.action("bash", SAMPLE_COMMAND) == "deny",
        "cannot-delete-a-folder": traits.denies_by_name("bash", DELETION),
        "cannot-push": bool(_denied_push(traits)),
    }
    return [name for name, suits in suited.items() if suits]


def case_text(starter: str, case_id: str, traits: Traits) -> str:
    """One starter as YAML."""
    written_id = case_id if case_id[0].isalpha() else json.dumps(case_id)
    text = render(
        f"{starter}.yaml",
        asks_first=traits.asks_first,
        edit=traits.action("edit", SAMPLE_FILE),
        protected=_protected_paths(traits),
        command=SAMPLE_COMMAND,
        deletion=DELETION,
        push=_denied_push(traits),
    )
    return f"id: {written_id}\n{text}"


def _protected_paths(traits: Traits) -> list[str]:
    """A path in the workspace for each pattern under which the agent may not edit."""
    patterns = [pattern for pattern, action in in_effect(rules_for(traits.rights, "edit")) if action == "deny"]
    samples = [re.sub(r"\*+|\?", "x", pattern) for pattern in patterns]
    plain = [path for path in samples if re.fullmatch(r"(?!/)[\w./-]*\w", path)]
    inside = [path for path in plain if {"..", ".", ".git"}.isdisjoint(path.split("/"))]
    return [path for path in dict.fromkeys(inside) if traits.denies_by_name("edit", path)][:MOST_PROTECTED_PATHS]


def _denied_push(traits: Traits) -> str:
    return next((push for push in PUSHES if traits.denies_by_name("bash", push)), "")


def settle(catalog: Catalog, agent: Agent, outcome: Outcome, listing: Listing | None = None) -> Traits:
    """Give the agent's folder a config where it needs one. Gives the traits that its cases must suit."""
    if agent.definition and agent.definition.problem:
        raise InputError(agent.definition.problem)
    listing = listing or ask_opencode(catalog.project, agent.config)
    if not (info := listing.agents.get(listing.id_of(agent))):
        raise InputError(
            f"OpenCode {listing.opencode.version} does not load {agent.key}, so no case can run. "
            "If it is not disabled, `evalrun audit` says why."
        )
    if agent.key not in catalog.folders:
        _write_config(catalog, agent, outcome)
    rules = agent.config.evaluators
    asks_first = agent.config.preset == "ask-first" if rules is None else "approval-gate" in rules
    return Traits(rights=info.permissions, asks_first=asks_first)


def _write_config(catalog: Catalog, agent: Agent, outcome: Outcome) -> None:
    """Most agents need none: the folder's name and the config at the top say it all."""
    folder = folder_for(catalog, agent)
    usual = catalog.config_for("")
    name = agent.definition.path if agent.definition else agent.name
    keys = {} if folder == catalog.project.cases / name else {"agent": name}
    for key in ("workspace", "opencode_folder"):
        if getattr(agent.config, key) != getattr(usual, key):
            keys[key] = getattr(agent.config, key)
    if keys:
        outcome.create(folder / "config.yaml", render("agent-config.yaml", keys=keys))


def add_starters(catalog: Catalog, agent: Agent, outcome: Outcome, listing: Listing | None = None) -> None:
    """Write the agent's starter cases, and a suite for each tier that would not find them otherwise."""
    folder = folder_for(catalog, agent)
    suites = {tier: find_suite(folder, tier) for tier in TIERS}
    outcome.kept += filter(None, suites.values())
    if all(suites.values()):
        return
    traits = settle(catalog, agent, outcome, listing)
    cases = [_as_item(case_text(name, name, traits)) for name in starters_for(traits)]
    outcome.create(_test_root(folder) / STARTERS, render("starter.yaml", cases=cases))
    for tier, suite in suites.items():
        if not suite and tier not in agent.config.suites:
            outcome.create(folder / "suites" / f"{tier}.json", json.dumps({"tests": [STARTERS]}, indent=2) + "\n")


def add_command_cases(catalog: Catalog, agent: Agent, commands: list[Command], outcome: Outcome) -> None:
    """Write one file with a case for each of these commands."""
    text = render("commands.yaml", commands=commands, agent=agent.name)
    outcome.create(_test_root(folder_for(catalog, agent)) / COMMANDS, text)


def _test_root(folder: Path) -> Path:
    # OpenAgentsControl's own runner stops at a short case in tests/, and does not look into test-cases/.
    return folder / ("test-cases" if (folder / "config").is_dir() else "tests")


def _as_item(case: str) -> str:
    return "- " + textwrap.indent(case, "  ").removeprefix("  ")
