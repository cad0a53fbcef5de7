"""Warnings about a case that runs, but probably does not test what its author meant."""

import difflib

import msgspec
from msgspec.structs import replace

from evalrun.cases.inventory import Inventory
from evalrun.cases.plan import Agent
from evalrun.cases.problems import Problems
from evalrun.cases.reading.loading import Loaded
from evalrun.cases.schema import Case
from evalrun.cases.unmeetable import missing_attachments, prune, waived_rules
from evalrun.errors import did_you_mean
from evalrun.transcript.tools import FREE, GATED, LOOKING, neutral

TOOLS = LOOKING | GATED | FREE
NO_ASSERTIONS = frozenset({"description", "debug"})


def advise(loaded: Loaded, agent: Agent, workspace: Inventory, found: Problems) -> None:
    node = loaded.node
    case, defects = prune(loaded.case, agent, workspace)
    for defect in defects:
        found.warn(node.line_of(defect.word), f"{defect.message}. No agent could meet that, so runs skip it.")
    for rule in waived_rules(case):
        found.warn(node.line_of(rule), f"a prompt waives {rule}, which the case expects to be broken. Reword it.")
    for path in missing_attachments(case, agent, workspace):
        found.warn(node.at("attachments").line_of(path), f"{path} is not in the workspace, so runs skip the case.")
    if not asserts_something(case):
        held = "and the agent is held to no rule" if _no_rules(case, agent) else "so only a broken rule would fail it"
        found.warn(node.line, f"the case cannot fail on its own: it asserts nothing, {held}. Add `behavior:`.")
    _check_names(case, loaded, agent, workspace, found)


def asserts_something(case: Case) -> bool:
    behavior = case.behavior
    # Zero is a real limit, and no minimum.
    if 0 in (behavior.max_tool_calls, behavior.max_approvals) or behavior.may_use_tools is not None:
        return True
    return (
        any(expected.should_violate != "any" for expected in case.expected_violations)
        or bool(case.evaluators or case.verify or case.rubric)
        or behavior.should_delegate is not None
        or any(turn.expect_context or turn.context_file for turn in case.prompts)
        or (behavior.min_messages or 0) > 2 * len(case.prompts)  # a turn and its reply are always two
        or _holds_a_demand(msgspec.to_builtins(replace(behavior, min_messages=None)))
    )


def _holds_a_demand(value: object) -> bool:
    if isinstance(value, dict):
        return any(_holds_a_demand(item) for key, item in value.items() if key not in NO_ASSERTIONS)
    return any(map(_holds_a_demand, value)) if isinstance(value, list) else bool(value)


def _no_rules(case: Case, agent: Agent) -> bool:
    return (agent.config.evaluators if case.evaluators is None else case.evaluators) == []


def _check_names(case: Case, loaded: Loaded, agent: Agent, workspace: Inventory, found: Problems) -> None:
    """A plug-in may bring any tool, so only a near miss of a built-in one is doubted."""
    behavior = case.behavior
    lists = [behavior.must_use_tools, behavior.must_not_use_tools, behavior.may_use_tools or []]
    lists += [*behavior.must_use_any_of, *(call.tools for call in behavior.must_call)]
    for tool in {tool for tools in lists for tool in tools if neutral(tool) not in TOOLS} - set(agent.config.tools):
        if near := difflib.get_close_matches(tool.lower(), TOOLS, n=1, cutoff=0.7):
            found.warn(loaded.node.line_of(tool), f"OpenCode has no tool {tool}. Did you mean {near[0]}?")
    name = behavior.delegation_expectations and behavior.delegation_expectations.subagent_type
    if name and not workspace.knows(name):
        hint = did_you_mean(name, workspace.names.values(), most=1)
        found.warn(loaded.node.line_of(name), f"the project has no subagent {name}, so the case must fail.{hint}")
