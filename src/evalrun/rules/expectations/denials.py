"""Says so when the agent's own permissions kept it from what a case expects."""

from collections.abc import Iterable

from evalrun.rules.facts import Facts
from evalrun.transcript.tools import EDITING, is_tool, neutral


def denial(facts: Facts, tools: Iterable[str]) -> str:
    """A sentence to add to a message, or nothing if none of these tools was denied."""
    for tool in tools:
        for act in facts.acts:
            if is_tool(act.call, tool) and act.call.status == "denied":
                return f" The agent's permissions denied its call of {act.call.tool} at step {act.step}."
        permission = "edit" if neutral(tool) in EDITING else neutral(tool)
        if permission in facts.transcript.denied_tools:
            return f" The tool {permission} is denied by the agent's permissions."
    return ""
