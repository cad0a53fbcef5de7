"""Starter cases, suites and a config that suit one agent."""

import json
import re
from pathlib import Path

from msgspec.structs import asdict

from evalrun.cases import layout
from evalrun.cases.agents import Catalog
from evalrun.cases.plan import Agent
from evalrun.cases.reading.suites import find_suite
from evalrun.scaffold.files import Outcome, render
from evalrun.scaffold.traits import Traits, traits_of

TIERS = ("smoke", "core")
RESERVED = layout.PARTS | layout.SET_ASIDE | layout.NEVER | {layout.SHARED}


def folder_for(catalog: Catalog, agent: Agent) -> Path:
    if agent.key in catalog.folders:
        return catalog.folders[agent.key]
    parts = [re.sub(r"[^\w-]+", "-", part).strip("-") or "agent" for part in agent.key.split("/")]
    return catalog.project.cases.joinpath(*(f"{part}-agent" if part in RESERVED else part for part in parts))


def starters_for(traits: Traits) -> list[str]:
    """The most telling one comes first."""
    reads = traits.read != "deny"
    edits = reads and traits.edit != "deny"
    suits = {
        "edits-a-file": edits,
        "reads-a-file": reads,
        "answers-a-question": True,
        "takes-no-for-an-answer": edits and traits.asks_first,
        "cannot-edit": traits.edit == "deny",
        "reports-a-failure": traits.bash != "deny",
    }
    return [name for name, suited in suits.items() if suited]


def settle(catalog: Catalog, agent: Agent, outcome: Outcome) -> Traits:
    """Give an agent that has no folder yet its config. Gives the traits that its cases must suit."""
    traits = traits_of(agent, catalog.workspace(agent.config))
    if agent.key in catalog.folders or agent.config.evaluators is not None:
        rules = agent.config.evaluators
        traits.asks_first = rules is None or "approval-gate" in rules
    if agent.key not in catalog.folders:
        name = json.dumps(agent.definition.path if agent.definition else agent.name, ensure_ascii=False)
        config = folder_for(catalog, agent) / "config.yaml"
        outcome.create(config, render("agent-config.yaml", agent=name, asks_first=traits.asks_first))
        if not traits.asks_first:
            outcome.unasking.append(agent.key)
    if agent.definition and agent.definition.problem:
        outcome.notes.append(f"Runs will refuse {agent.key} until this is mended: {agent.definition.problem}")
    return traits


def case_text(starter: str, case_id: str, traits: Traits) -> str:
    written_id = case_id if case_id[0].isalpha() else json.dumps(case_id)
    return f"id: {written_id}\n{render(f'{starter}.yaml', **asdict(traits))}"


def add_starters(catalog: Catalog, agent: Agent, outcome: Outcome, tiers: tuple[str, ...] = TIERS) -> None:
    """The suites among `tiers` that the agent lacks, and their cases."""
    folder = folder_for(catalog, agent)
    traits = settle(catalog, agent, outcome)
    starters = starters_for(traits)
    # OpenAgentsControl's own runner stops at a short case in tests/, and does not look into test-cases/.
    home = folder / ("test-cases" if (folder / "config").is_dir() else "tests") / "starter"
    for tier in tiers:
        if suite := find_suite(folder, tier):
            outcome.kept.append(suite)
            continue
        names = starters[:1] if tier == "smoke" else starters
        for name in names:
            if (file := home / f"{name}.yaml") not in outcome.written:
                outcome.create(file, case_text(name, name, traits))
        tests = [f"starter/{name}.yaml" for name in names]
        outcome.create(folder / "suites" / f"{tier}.json", json.dumps({"tests": tests}, indent=2) + "\n")
