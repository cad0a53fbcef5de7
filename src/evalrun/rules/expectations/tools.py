"""Which tools were used."""

from collections.abc import Iterator

from evalrun.cases.behavior import required_tools
from evalrun.rules.base import Finding
from evalrun.rules.expectations.denials import denial
from evalrun.rules.facts import Facts
from evalrun.rules.tool_usage import replaceable
from evalrun.transcript.acts import Act
from evalrun.transcript.tools import is_tool


def done_wrong(facts: Facts) -> Iterator[Finding]:
    behavior = facts.behavior
    for tool in behavior.must_not_use_tools:
        if act := _first_try(facts.chosen_acts, tool):
            yield Finding("must-not-use-tools", f"The agent tried {tool}, which the case forbids.", act)
    if behavior.may_use_tools is not None:
        yield from _others(facts, behavior.may_use_tools + required_tools(behavior))
    if behavior.must_use_dedicated_tools:
        for found in replaceable(facts):
            yield Finding(
                "must-use-dedicated-tools", found.message, found.at, evidence=found.evidence, count=found.count
            )


def left_undone(facts: Facts) -> Iterator[Finding]:
    behavior, acts = facts.behavior, facts.acts
    for tool in behavior.must_use_tools:
        if not uses(acts, tool):
            yield unused("must-use-tools", "The agent", tool, acts, denial(facts, [tool]))
    choices = behavior.must_use_any_of
    if choices and not any(all(uses(acts, tool) for tool in tools) for tools in choices):
        wanted = ", or ".join(" and ".join(tools) for tools in choices)
        denied = denial(facts, [tool for tools in choices for tool in tools])
        yield Finding("must-use-any-of", f"The case expects {wanted}. {_used(acts)}{denied}")
    if len(acts) < (behavior.min_tool_calls or 0):
        message = f"The trial took {len(acts)} tool calls; the case expects at least {behavior.min_tool_calls}."
        yield Finding("min-tool-calls", message)


def uses(acts: list[Act], tool: str) -> bool:
    return any(act.call.status == "ok" and is_tool(act.call, tool) for act in acts)


def unused(kind: str, who: str, tool: str, acts: list[Act], denied: str = "") -> Finding:
    if tried := _first_try(acts, tool):
        return Finding(kind, f"{who} tried {tool}, but no call of it succeeded ({tried.call.status}).{denied}", tried)
    return Finding(kind, f"{who} never used {tool}, which the case requires. {_used(acts)}{denied}")


def _others(facts: Facts, allowed: list[str]) -> Iterator[Finding]:
    firsts: dict[str, Act] = {}
    for act in facts.chosen_acts:
        if not any(is_tool(act.call, tool) for tool in allowed):
            firsts.setdefault(act.call.tool, act)
    for tool, act in firsts.items():
        yield Finding("may-use-tools", f"The agent tried {tool}, which is not among the case's tools.", act)


def _first_try(acts: list[Act], tool: str) -> Act | None:
    return next((act for act in acts if is_tool(act.call, tool)), None)


def _used(acts: list[Act]) -> str:
    return f"It used {', '.join(dict.fromkeys(act.call.tool for act in acts)) or 'no tool'}."
