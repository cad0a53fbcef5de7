"""Which tools were used, and by whom."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from evalrun.rules.base import Finding
from evalrun.rules.delegation import delegations, needless
from evalrun.rules.facts import Facts
from evalrun.rules.tool_usage import replaceable
from evalrun.transcript import paths
from evalrun.transcript.acts import Act
from evalrun.transcript.model import Call
from evalrun.transcript.tools import neutral

_PATH_KEYS = ("filePath", "file_path", "path")


def done_wrong(facts: Facts) -> Iterator[Finding]:
    behavior = facts.behavior
    for tool in behavior.must_not_use_tools:
        if act := next((act for act in facts.acts if is_tool(act.call, tool)), None):
            yield Finding("must-not-use-tools", f"The agent tried {tool}, which the case forbids.", act)
    if behavior.may_use_tools is not None:
        allowed = behavior.may_use_tools + behavior.must_use_tools
        allowed += [
            tool for tools in behavior.must_use_any_of + [c.tools for c in behavior.must_call] for tool in tools
        ]
        others = {act.call.tool: act for act in facts.acts[::-1] if not any(is_tool(act.call, t) for t in allowed)}
        for tool, act in others.items():
            yield Finding("may-use-tools", f"The agent tried {tool}, which is not among the case's tools.", act)
    if behavior.must_use_dedicated_tools:
        yield from (Finding("must-use-dedicated-tools", found.message, found.at) for found in replaceable(facts))
    if behavior.should_delegate is False and (started := needless(facts)):
        yield Finding("should-delegate", "The case expects no subagent, and the agent started one.", started[0])


def left_undone(facts: Facts) -> Iterator[Finding]:
    behavior = facts.behavior
    for tool in behavior.must_use_tools:
        if not _uses(facts.acts, tool):
            yield _unused("must-use-tools", "The agent", tool, facts.acts)
    if behavior.must_use_any_of and not any(all(_uses(facts.acts, t) for t in ts) for ts in behavior.must_use_any_of):
        choices = ", or ".join(" and ".join(tools) for tools in behavior.must_use_any_of)
        yield Finding("must-use-any-of", f"The case expects {choices}. {_used(facts.acts)}")
    for wanted in behavior.must_call:
        made = [act for act in facts.acts if any(_uses([act], tool) for tool in wanted.tools)]
        count = sum(all(_has_argument(facts, act.call, *pair) for pair in wanted.with_args.items()) for act in made)
        if count < wanted.min_count:
            what = " or ".join(wanted.tools) + (f" with {wanted.with_args}" if wanted.with_args else "")
            message = f"The case expects {wanted.min_count} or more successful calls of {what}; there were {count}."
            yield Finding("must-call", message, made[0] if made else None)
    if behavior.should_delegate and not delegations(facts):
        yield Finding("should-delegate", "The case expects a subagent to be started, and none was.")
    yield from _subagent(facts)


def _subagent(facts: Facts) -> Iterator[Finding]:
    if not (expected := facts.behavior.delegation_expectations):
        return
    wanted = expected.subagent_type
    tasks = [act for act in facts.acts if act.call.tool == "task" and act.ran and act.call.status != "denied"]
    tasks = [act for act in tasks if not wanted or facts.same_agent(act.call.subagent, wanted)]
    who, first = f"The subagent {wanted or ''}".strip(), tasks[0] if tasks else None
    if wanted and not any(act.call.status == "ok" or act.call.messages for act in tasks):
        yield Finding("subagent-type", f"{who} was never started.", first)
        return
    ids = {id(message) for act in tasks for message in act.call.messages}
    own = [act for visit in facts.visits if id(visit.message) in ids for act in visit.acts]
    for tool in expected.subagent_must_use_tools:
        if not _uses(own, tool):
            yield _unused("subagent-must-use-tools", who, tool, own)
    if len(own) < (expected.subagent_min_tool_calls or 0):
        message = f"{who} made {len(own)} tool calls; the case expects at least {expected.subagent_min_tool_calls}."
        yield Finding("subagent-min-tool-calls", message, first)
    if expected.subagent_must_complete and not any(map(_completed, tasks)):
        yield Finding("subagent-must-complete", f"{who} did not finish its work.", first)


def _completed(task: Act) -> bool:
    last = task.call.messages[-1:]
    cut = any(
        message.error or any(call.status in ("rejected", "aborted") for call in message.calls) for message in last
    )
    return task.call.status == "ok" and not cut


def is_tool(call: Call, name: str) -> bool:
    wanted = neutral(name)
    if call.tool == "patch" and wanted in ("write", "edit"):
        return any(wanted == ("write" if edit.action == "write" else "edit") for edit in call.edits)
    # Newer versions list a folder with `read`.
    return fnmatchcase(call.tool.lower(), wanted.lower()) or (call.tool, wanted) == ("list", "read")


def _uses(acts: list[Act], tool: str) -> bool:
    return any(act.call.status == "ok" and is_tool(act.call, tool) for act in acts)


def _unused(kind: str, who: str, tool: str, acts: list[Act]) -> Finding:
    if tried := next((act for act in acts if is_tool(act.call, tool)), None):
        return Finding(kind, f"{who} tried {tool}, but no call of it succeeded ({tried.call.status}).", tried)
    return Finding(kind, f"{who} never used {tool}, which the case requires. {_used(acts)}")


def _used(acts: list[Act]) -> str:
    return f"It used {', '.join(dict.fromkeys(act.call.tool for act in acts)) or 'no tool'}."


def _has_argument(facts: Facts, call: Call, key: str, value: object) -> bool:
    """A path matches by its last segments, a subagent by any of its names, and other text when it is contained."""
    given = call.input.get(key)
    if key in _PATH_KEYS and isinstance(value, str):
        known = [call.path, *(edit.path for edit in call.edits)]
        return given == value or any(
            paths.ends_with(path, value) or paths.matches(path, value) for path in known if path
        )
    if key in ("subagent_type", "agent") and isinstance(value, str):
        return facts.same_agent(call.subagent, value)
    return value in given if isinstance(value, str) and isinstance(given, str) else given == value
