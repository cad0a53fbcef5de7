"""What `init` proposes for the config, and what it only points out."""

import re
from collections.abc import Iterator

from evalrun.cases import layout
from evalrun.cases.agents import Catalog
from evalrun.cases.discovery import folder_of, other_sources
from evalrun.cases.inventory import CONTEXT, Inventory, last_segment
from evalrun.cases.plugins import is_plugin_package, is_undecided, plugin_names
from evalrun.cases.problems import shown
from evalrun.cases.reading.loading import read_cases
from evalrun.scaffold.files import quoted
from evalrun.wording import listed

EXEMPTION = re.compile(
    r"(?<!not )(?<!n't )(?<!never )\bexempt\b.*\b(approval|permission)"
    r"|(n['’]t|\bnot|\bnever) (need|require)s?( \w+)? (approval|permission)"
    r"|\b(needs?|requires?) no (approval|permission)|\bno (approval|permission)( is)? (needed|required)",
    re.IGNORECASE,
)
MEANS_TO_FAIL = re.compile(r"negative|violation|wrong", re.IGNORECASE)


def is_openagentscontrol(inventory: Inventory) -> bool:
    """Whether the agent files are laid out as OpenAgentsControl installs them."""
    has_core_agent = any(last_segment(it.path) in ("openagent", "opencoder") for it in inventory.definitions)
    return has_core_agent or any(place.startswith(f"{CONTEXT}core/standards/") for place in inventory.files)


def exempt_subagents(inventory: Inventory) -> list[str]:
    """The subagents that a primary agent's prompt names in a sentence that lifts the need for approval."""
    prompts = [it.body for it in inventory.definitions if not it.is_subagent]
    sentences = [sentence for prompt in prompts for sentence in re.split(r"[.!?;]\s|\n", prompt)]
    exempting = " ".join(sentence for sentence in sentences if EXEMPTION.search(sentence[:500]))
    # A subagent named `review` or `test` is meant only where the word is marked as a name.
    marked = set(re.findall(r"[@`*\"']([\w/-]+)", exempting))
    words = {word for word in re.findall(r"[\w/-]+", exempting) if not (word.isalpha() and word[1:].islower())}
    names = [it.name or it.path for it in inventory.definitions if it.is_subagent]
    return [name for name in names if name in marked | words or name.rpartition("/")[2] in marked | words]


def notes(catalog: Catalog) -> Iterator[str]:
    """What the user may want to change, and `init` does not."""
    yield from _other_folders(catalog)
    yield from _plugins(catalog)
    yield from _exemptions(catalog)
    yield from _required_violations(catalog)


def _other_folders(catalog: Catalog) -> Iterator[str]:
    in_use = {folder_of(catalog.config_for(key)).rstrip("/") for key in ("", *catalog.folders)}
    folders = [folder for source in other_sources(catalog.project) if (folder := folder_of(source)) not in in_use]
    if folders:
        yield (
            f"There are agent files in {listed(folders, 8)} too, which have no cases. "
            "`evalrun init --opencode-folder FOLDER` adds some."
        )


def _plugins(catalog: Catalog) -> Iterator[str]:
    """Plug-ins are code that may reach a service, so only the user switches one on."""
    if not is_undecided(catalog):
        return
    names = plugin_names(catalog.usual)
    then = f"in {shown(catalog.project.cases / 'config.yaml')}, and run `evalrun init` again."
    if names:
        yield (
            "Plug-ins are off in trials, so an agent that one of them adds has no cases. "
            f"To switch yours on, set `plugins: {quoted(names)}` {then}"
        )
    elif is_plugin_package(catalog.usual):
        yield (
            "This repository seems to be a plug-in. To test agents that its code adds, export it from "
            f".opencode/plugin/NAME.ts, set `plugins: [NAME]` {then}"
        )


def _exemptions(catalog: Catalog) -> Iterator[str]:
    config = catalog.config_for("")
    is_set = any(agent.config.exempt_subagents for agent in catalog.agents.values())
    if config.preset == "ask-first" and not is_set and (names := ", ".join(exempt_subagents(catalog.usual))):
        yield (
            f"Starting a subagent needs approval, and your prompts exempt {names}. To follow them, set "
            f"`exempt_subagents: [{names}]` in {shown(catalog.project.cases / 'config.yaml')}."
        )


def _required_violations(catalog: Catalog) -> Iterator[str]:
    places = []
    for file in catalog.case_files(*catalog.folders, layout.SHARED):
        for loaded in read_cases(file, catalog.project.root).cases:
            case = loaded.case
            if case.script or MEANS_TO_FAIL.search(" ".join([file.stem, case.id, case.name, *case.tags])):
                continue
            for index, expected in enumerate(case.expected_violations):
                if expected.should_violate is True:
                    line = loaded.node.at("expectedViolations", index, "shouldViolate").line
                    places.append(f"  {shown(file)}:{line} ({expected.rule})")
    if places:
        advice = "`shouldViolate: true` fails an agent that keeps the rule. These seem to mean `shouldViolate: any`:"
        yield "\n".join([advice, *places])
