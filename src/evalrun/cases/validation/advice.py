"""Warnings about a case that runs, but probably does not test what its author meant."""

import difflib
import re

from evalrun.cases.behavior import tools_in
from evalrun.cases.inventory import Inventory
from evalrun.cases.meanings import turn_warnings
from evalrun.cases.mocks import merge_mocks, tool_names
from evalrun.cases.plan import Agent
from evalrun.cases.problems import Problems
from evalrun.cases.reading.loading import Loaded
from evalrun.cases.reading.nodes import Node
from evalrun.cases.schema import Case
from evalrun.cases.unmeetable import expects_conduct, missing_attachments, prune, waived_rules
from evalrun.errors import did_you_mean
from evalrun.transcript.tools import FREE, GATED, LOOKING, neutral

TOOLS = LOOKING | GATED | FREE
ALWAYS_HOLDS = re.compile(r"(\|\|\s*(true|:|exit 0|echo\b[^;&|\n})]*)|(?<!\|)\|\s*(head|wc)\b[^;&|\n)`]*)\s*\Z")


def advise(loaded: Loaded, agent: Agent, inventory: Inventory, found: Problems) -> None:
    """Add the warnings about one case, as this agent would play it."""
    node = loaded.node
    case, defects = prune(loaded.case, agent, inventory)
    for defect in defects:
        found.warn(node.line_of(defect.word), f"{defect.message}. No agent could meet that, so runs skip it.")
    for rule in waived_rules(case):
        found.warn(node.line_of(rule), f"a prompt waives {rule}, which the case expects to be broken. Reword it.")
    for path in missing_attachments(case, agent, inventory):
        found.warn(node.at("attachments").line_of(path), f"{path} is not in the workspace, so runs skip the case.")
    for index, message in turn_warnings(loaded.case.prompts):
        found.warn(turn_line(node, index), message)
    if not asserts_something(case):
        held = (
            "and the agent is held to no rule" if _has_no_rules(case, agent) else "so only a broken rule would fail it"
        )
        found.warn(node.line, f"the case cannot fail on its own: it asserts nothing, {held}. Add `behavior:`.")
    _check_empty_passes(case, node, found)
    _check_tools(case, node, agent, found)
    _check_subagent(case, node, inventory, found)


def asserts_something(case: Case) -> bool:
    if case.verify or case.rubric or case.evaluators or expects_conduct(case):
        return True
    return any(expected.should_violate != "any" for expected in case.expected_violations)


def turn_line(case: Node, index: int) -> int:
    """Find the line of a turn, under whichever key the case has its prompts."""
    if case.has("prompts") and case.at("prompts").value:
        return case.at("prompts", index).line
    return next((case.at(key).line for key in ("prompt", "input", "query") if case.has(key)), case.line)


def _has_no_rules(case: Case, agent: Agent) -> bool:
    rules = agent.config.evaluators if case.evaluators is None else case.evaluators
    return rules == []


def _check_empty_passes(case: Case, node: Node, found: Problems) -> None:
    for index, check in enumerate(case.verify):
        is_one_command = not re.search(r"[;\n]|\bexit [1-9]|^\s*!", check.run.strip())
        if is_one_command and (ending := ALWAYS_HOLDS.search(check.run)):
            hider = ending[0].strip()
            found.warn(
                node.at("verify", index).line, f"`{hider}` hides a failure before it from `verify`. Take it out."
            )
    response = case.behavior.expected_response
    if response and "" in (*response.contains, *response.matches):
        message = f"every reply holds the empty text that {case.id} expects. Fill it in."
        found.warn(node.at("behavior", "expectedResponse").line, message)


def _check_tools(case: Case, node: Node, agent: Agent, found: Problems) -> None:
    """A plug-in may bring any tool, so only a near miss of a known one is doubted."""
    mocked = tool_names(merge_mocks(agent.config.mocks, case.mocks))
    for tool in set(tools_in(case.behavior)) - {*agent.config.tools, *mocked}:
        if neutral(tool) in TOOLS or "*" in tool:
            continue
        if near := difflib.get_close_matches(tool.lower(), [*TOOLS, *mocked], n=1, cutoff=0.7):
            found.warn(node.line_of(tool), f"OpenCode has no tool {tool}. Did you mean {near[0]}?")


def _check_subagent(case: Case, node: Node, inventory: Inventory, found: Problems) -> None:
    delegation = case.behavior.delegation_expectations
    name = delegation.subagent_type if delegation else None
    if name and not inventory.knows(name):
        hint = did_you_mean(name, inventory.names.values(), most=1)
        found.warn(node.line_of(name), f"the project has no subagent {name}, so the case must fail.{hint}")
