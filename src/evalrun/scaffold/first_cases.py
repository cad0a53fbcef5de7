"""Decides which agents, commands and skills get starter cases from `init`."""

from collections import defaultdict
from pathlib import Path

from msgspec.structs import replace

from evalrun.cases import config_suites
from evalrun.cases.agents import Catalog
from evalrun.cases.config import Config
from evalrun.cases.definitions import BUILT_IN, HOUSEKEEPING
from evalrun.cases.discovery import folder_of
from evalrun.cases.formats.skills import EVALS, EVALS_FILES
from evalrun.cases.inventory import Inventory, last_segment
from evalrun.cases.plan import Agent, Definition
from evalrun.cases.plugins import is_undecided, own_code_adds_agents
from evalrun.cases.reading.loading import read_cases
from evalrun.cases.reading.suites import find_suite, read_suite
from evalrun.errors import InputError
from evalrun.scaffold.files import Outcome, render
from evalrun.scaffold.starters import TIERS, Command, add_command_cases, add_starters
from evalrun.scaffold.traits import Listing, ask_opencode
from evalrun.wording import listed

STEPS_OF_A_STARTER = 3  # read, edit, answer


def add_first_cases(catalog: Catalog, named: Config | None, opencode: str | None, outcome: Outcome) -> None:
    """`named` is the source of agent files that the user asked for, if any."""
    usual = catalog.config_for("")
    config = replace(usual, workspace=named.workspace, opencode_folder=named.opencode_folder) if named else usual
    tiers_run = all(_runs_without_a_model(catalog, tier) for tier in TIERS)
    if tiers_run and not named and not config.plugins:
        _note_untested(catalog, outcome)
        return

    listing = ask_opencode(catalog.project, config, opencode)
    agents = _agents(catalog, config, listing, outcome)
    if named or not catalog.case_files(*catalog.folders):
        chosen = agents
    else:
        # A repository that has cases gets only enough for each tier to run without a model, and its plug-ins' agents.
        tested = [agent for agent in agents if agent.key in catalog.folders and not tiers_run]
        chosen = [agent for agent in tested if catalog.is_primary(agent)] or tested
        chosen += [agent for agent in agents if agent not in chosen and not catalog.usual.knows(agent.name)]
        _note_untested(catalog, outcome)
    for agent in chosen:
        add_starters(catalog, agent, outcome, listing)
    _add_commands(catalog, chosen, listing, outcome)
    _add_trigger_files(catalog, outcome)


def _runs_without_a_model(catalog: Catalog, tier: str) -> bool:
    """Whether one of the project's own cases in the tier has a script."""
    root = catalog.project.root
    files: list[Path] = []
    for key, folder in catalog.folders.items():
        if suite := find_suite(folder, tier):
            files += read_suite(suite, catalog.suite_roots(key), root).members
        else:
            files += [it.file for it in config_suites.members(catalog, tier, catalog.agents[key]) if not it.shared]
    return any(read.case.script for file in files for read in read_cases(file, root).cases)


def _agents(catalog: Catalog, config: Config, listing: Listing, outcome: Outcome) -> list[Agent]:
    """The agents that OpenCode loads and that the project shapes. A built-in one joins where none is primary."""
    inventory = catalog.inventory(config)
    defined = {listing.id_of(Agent(key=it.path, config=config, definition=it)): it for it in inventory.definitions}
    usable = []
    for name in dict.fromkeys([*listing.agents, *defined]):
        definition = defined.get(name)
        path = definition.path if definition else name
        if name in HOUSEKEEPING or inventory.is_disabled(path) or _is_readme(definition):
            continue
        if obstacle := _obstacle(name, definition, inventory, listing):
            outcome.notes.append(f"{path} has no cases. {obstacle}")
        else:
            usable.append(name)

    names = [name for name in usable if name in defined or name in inventory.configured or name not in BUILT_IN]
    # OpenCode lists its default agent first. AGENTS.md, commands and skills shape a built-in one too.
    default = next((name for name in usable if listing.agents[name].mode != "subagent"), None)
    if not names and not default:
        raise InputError("OpenCode loads no agent here that users can talk to. `evalrun new agent NAME` makes one.")
    if not names and is_undecided(catalog) and own_code_adds_agents(inventory):
        outcome.notes.append(
            f"Your plug-in adds agents, and cases for {default} would not test them, so there are no cases yet. "
            f"To test {default} all the same, set `plugins: []` in the config and run `evalrun init` again."
        )
        return []
    if not names:
        outcome.notes.append(
            f"No agent of yours was found, so the cases are for OpenCode's own, {default}. If yours lie in a "
            "folder, name it with --opencode-folder. `evalrun new agent NAME` makes one."
        )
    has_primary = any(listing.agents[name].mode == "primary" for name in names)
    if default and default not in names and not has_primary:
        names.insert(0, default)
    return [_agent(catalog, config, defined[name].path if name in defined else name) for name in names]


def _is_readme(definition: Definition | None) -> bool:
    """OpenCode takes even a README among the agents for one."""
    return definition is not None and last_segment(definition.path) == "readme" and not definition.front


def _obstacle(name: str, definition: Definition | None, inventory: Inventory, listing: Listing) -> str:
    """Why no starter case could run for this agent, or nothing."""
    if definition and definition.problem:
        return f"Mend this first: {definition.problem}"
    if name not in listing.agents:
        return f"OpenCode {listing.opencode.version} does not load it, and `evalrun audit` says why."
    steps = inventory.setting(name, "steps") or inventory.setting(name, "maxSteps")
    if isinstance(steps, int) and steps < STEPS_OF_A_STARTER:
        return f"The starters need {STEPS_OF_A_STARTER} steps, and it may take {steps}."
    return ""


def _agent(catalog: Catalog, config: Config, name: str) -> Agent:
    """The agent of this name or path, with the folder that it has or will get."""
    definition = catalog.inventory(config).definition(name)
    for agent in catalog.agents.values():
        if definition and agent.definition and agent.definition.file == definition.file:
            return agent
        if not definition and agent.name == name and folder_of(agent.config) == folder_of(config):
            return agent
    is_usual = folder_of(config) == folder_of(catalog.config_for(""))
    key = name if is_usual else f"{last_segment(folder_of(config))}/{name}"
    return catalog.assemble(key, replace(config, agent=name), definition)


def _add_commands(catalog: Catalog, agents: list[Agent], listing: Listing, outcome: Outcome) -> None:
    """A command's case lies with the agent that runs it, else with the first that users can talk to."""
    by_id = {listing.id_of(agent): agent for agent in agents}
    primaries = [agent for name, agent in by_id.items() if listing.agents[name].mode != "subagent"]
    if not primaries:
        return
    own = catalog.inventory(primaries[0].config).commands
    by_agent = defaultdict(list)
    for name in sorted(listing.commands & own.keys()):
        settings = own[name]
        description = str(settings.get("description") or "")
        runner = by_id.get(str(settings["agent"])) if settings.get("agent") else primaries[0]
        runs_here = runner in primaries and not settings.get("subtask")
        home = runner if runner and runs_here else primaries[0]
        by_agent[home].append(Command(name=name, description=description, is_handed_on=not runs_here))
    for agent, commands in by_agent.items():
        add_command_cases(catalog, agent, commands, outcome)


def _add_trigger_files(catalog: Catalog, outcome: Outcome) -> None:
    names = []
    for found in catalog.skills.values():
        has_triggers = any(file.name.lower() not in EVALS_FILES for file in found.case_files)
        # A linked skill may lie outside the repository.
        if found.file and not has_triggers and found.file.resolve().is_relative_to(catalog.project.root.resolve()):
            text = render("trigger-evals.json", name=found.skill.name)
            outcome.create(found.file.parent / EVALS / "trigger-evals.json", text)
            names.append(found.skill.name)
    if names:
        outcome.notes.append(f"To test when {listed(names, 5)} should load, fill in evals/trigger-evals.json there.")


def _note_untested(catalog: Catalog, outcome: Outcome) -> None:
    if untested := [key for key in catalog.agents if key not in catalog.folders and not catalog.usual.is_disabled(key)]:
        outcome.notes.append(f"These have no cases: {listed(untested, 20)}. `evalrun new agent NAME` writes some.")
