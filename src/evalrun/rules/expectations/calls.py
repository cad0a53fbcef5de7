"""Which calls were made: their arguments, their commands, their number and their order."""

import json
from collections.abc import Iterator

from evalrun.cases.behavior import CallPattern, ToolCall
from evalrun.rules.base import Finding, quote
from evalrun.rules.expectations.denials import denial
from evalrun.rules.facts import Facts
from evalrun.transcript import globs, paths
from evalrun.transcript.acts import Act
from evalrun.transcript.commands.patterns import fits
from evalrun.transcript.commands.shell import Command
from evalrun.transcript.failures import has_failed
from evalrun.transcript.model import Call
from evalrun.transcript.tools import is_tool

_PATH_KEYS = ("filePath", "file_path", "path")


def done_wrong(facts: Facts) -> Iterator[Finding]:
    behavior = facts.behavior
    for command in behavior.must_not_run:
        yield from _forbidden(facts, "must-not-run", CallPattern(run=command))
    for pattern in behavior.must_not_call:
        yield from _forbidden(facts, "must-not-call", pattern)
    for wanted in behavior.must_call:
        tried = _each_try(facts, wanted)
        if wanted.max_count is not None and len(tried) > wanted.max_count:
            message = f"The case allows at most {wanted.max_count} calls of {_name(wanted)}; there were {len(tried)}."
            yield Finding("max-count", message, tried[wanted.max_count])


def left_undone(facts: Facts) -> Iterator[Finding]:
    behavior = facts.behavior
    for command in behavior.must_run:
        tried = _tries(facts, CallPattern(run=command))
        if not any(act.call.status == "ok" for act in tried):
            message = f"The agent never ran {quote(command)}, which the case requires.{denial(facts, ['bash'])}"
            yield Finding("must-run", message, tried[0] if tried else None)
    for wanted in behavior.must_call:
        yield from _too_few(facts, wanted)
    yield from _out_of_order(facts, behavior.must_call_in_order)


def _forbidden(facts: Facts, kind: str, pattern: CallPattern) -> Iterator[Finding]:
    if tried := [act for act in _tries(facts, pattern) if not act.call.by_user]:
        command = _command(tried[0], pattern.run) if pattern.run else None
        message = f"The agent tried {_name(pattern)}, which the case forbids."
        yield Finding(kind, message, tried[0], evidence=command.written if command else "", count=len(tried))


def _too_few(facts: Facts, wanted: ToolCall) -> Iterator[Finding]:
    tried = _each_try(facts, wanted)
    count = sum(map(_succeeded, tried))
    if count >= wanted.min_count or wanted.max_count == 0:
        return
    message = f"The case expects {wanted.min_count} or more successful calls of {_name(wanted)}; there were {count}."
    if failed := next((act for act in tried if act.call.status == "ok" and not _succeeded(act)), None):
        message += f" The command at step {failed.step} failed. To accept any exit status, use `mustRun`."
    alike = tried or _tries(facts, CallPattern(tools=_tools(wanted)))
    yield Finding("must-call", message + denial(facts, _tools(wanted)), failed or (alike[0] if alike else None))


def _out_of_order(facts: Facts, patterns: list[CallPattern]) -> Iterator[Finding]:
    """Other calls may come between. A command counts whatever its exit status, as a test that fails first does."""
    reached: tuple[int, int] | None = None
    for number, pattern in enumerate(patterns):
        made = [act for act in _tries(facts, pattern) if act.call.status == "ok"]
        later = [at for act in made for at in _positions(facts, act, pattern) if reached is None or at > reached]
        if not later:
            after = f" after {_name(patterns[number - 1])}" if number else ""
            fault = "it came only before" if made else f"there was none.{denial(facts, _tools(pattern))}"
            message = f"The case expects a call of {_name(pattern)}{after}, and {fault.removesuffix('.')}."
            yield Finding("must-call-in-order", message, made[-1] if made else None)
            return
        reached = min(later)


def _positions(facts: Facts, act: Act, pattern: CallPattern) -> list[tuple[int, int]]:
    """The call's place among the calls, with that of each fitting command in its line: `a && b` is in order."""
    index = facts.acts.index(act)
    if not pattern.run:
        return [(index, 0)]
    return [(index, place) for place, command in enumerate(act.effects.commands) if fits(command, pattern.run)]


def _tries(facts: Facts, pattern: CallPattern) -> list[Act]:
    """The calls that fit, however they ended."""
    return [
        act
        for act in facts.acts
        if any(is_tool(act.call, tool) for tool in _tools(pattern))
        and all(_has_argument(facts, act.call, key, value) for key, value in pattern.with_args.items())
        and (not pattern.run or _command(act, pattern.run))
    ]


def _each_try(facts: Facts, pattern: CallPattern) -> list[Act]:
    """The calls that fit, with a shell line once for each of its commands that does."""
    tries = _tries(facts, pattern)
    if not pattern.run:
        return tries
    return [act for act in tries for command in act.effects.commands if fits(command, pattern.run)]


def _tools(pattern: CallPattern) -> list[str]:
    return pattern.tools or ["bash"]


def _command(act: Act, pattern: str) -> Command | None:
    return next((command for command in act.effects.commands if fits(command, pattern)), None)


def _succeeded(act: Act) -> bool:
    call = act.call
    return call.status == "ok" and not call.exit and not (call.tool == "bash" and has_failed(act))


def _name(pattern: CallPattern) -> str:
    name = quote(pattern.run) if pattern.run else " or ".join(pattern.tools)
    if not pattern.with_args:
        return name
    return f"{name} with {json.dumps(pattern.with_args, ensure_ascii=False, default=str)}"


def _has_argument(facts: Facts, call: Call, key: str, value: object) -> bool:
    """A path matches by its last segments, a subagent by any of its names, and other text when it is contained."""
    given = call.input.get(key)
    if not isinstance(value, str):
        return given == value or given == json.dumps(value, default=str)
    if isinstance(given, int | float):  # a CSV file has no numbers, and no true or false
        return json.dumps(given) == value.lower()
    if key in _PATH_KEYS:
        known = [call.path, *(edit.path for edit in call.edits), given if isinstance(given, str) else ""]
        return any(paths.ends_with(path, value) or globs.matches(path, value) for path in known if path)
    if call.tool == "task" and key in ("subagent_type", "agent"):
        return facts.same_agent(call.subagent, value)
    if call.tool == "skill" and key in ("name", "id"):
        return call.skill == value
    return isinstance(given, str) and value in given
