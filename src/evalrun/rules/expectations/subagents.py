"""Whether the work went to a subagent, and what that did."""

from collections.abc import Iterator

from evalrun.cases.behavior import Delegation
from evalrun.rules.base import Finding
from evalrun.rules.delegation import delegations, needless
from evalrun.rules.expectations.denials import denial
from evalrun.rules.expectations.tools import unused, uses
from evalrun.rules.facts import Facts
from evalrun.transcript.acts import Act


def done_wrong(facts: Facts) -> Iterator[Finding]:
    if facts.behavior.should_delegate is False and (started := needless(facts)):
        yield Finding("should-delegate", "The case expects no subagent, and the agent started one.", started[0])


def left_undone(facts: Facts) -> Iterator[Finding]:
    if facts.behavior.should_delegate and not delegations(facts):
        message = "The case expects a subagent to be started, and none was."
        yield Finding("should-delegate", message + denial(facts, ["task"]))
    if expected := facts.behavior.delegation_expectations:
        yield from _unmet(facts, expected)


def _unmet(facts: Facts, expected: Delegation) -> Iterator[Finding]:
    wanted = expected.subagent_type
    tasks = [act for act in facts.acts if act.call.tool == "task" and act.ran and act.call.status != "denied"]
    tasks = [act for act in tasks if not wanted or facts.same_agent(act.call.subagent, wanted)]
    who = f"The subagent {wanted}" if wanted else "The subagent"
    first = tasks[0] if tasks else None
    if wanted and not any(act.call.status == "ok" or act.call.messages for act in tasks):
        yield Finding("subagent-type", f"{who} was never started.{denial(facts, ['task'])}", first)
        return
    messages = {id(message) for act in tasks for message in act.call.messages}
    own = [act for step in facts.steps if id(step.message) in messages for act in step.acts]
    for tool in expected.subagent_must_use_tools:
        if not uses(own, tool):
            yield unused("subagent-must-use-tools", who, tool, own)
    if len(own) < (expected.subagent_min_tool_calls or 0):
        message = f"{who} made {len(own)} tool calls; the case expects at least {expected.subagent_min_tool_calls}."
        yield Finding("subagent-min-tool-calls", message, first)
    if expected.subagent_must_complete and not any(map(_completed, tasks)):
        yield Finding("subagent-must-complete", f"{who} did not finish its work.", first)


def _completed(task: Act) -> bool:
    if task.call.status != "ok":
        return False
    if not task.call.messages:
        return True
    last = task.call.messages[-1]
    return not last.error and not any(call.status in ("rejected", "aborted") for call in last.calls)
