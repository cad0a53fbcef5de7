"""What a case expects of the agent: the keys under `behavior`."""

from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from evalrun.cases.keys import Keys


class Response(Keys):
    contains: list[str] = []
    not_contains: list[str] = []
    min_length: int | None = None  # of all replies together
    description: str = ""
    matches: list[str] = []  # regular expressions
    not_matches: list[str] = []
    max_length: int | None = None  # of each reply
    json_schema: dict[str, Any] | None = None  # of the last reply
    ignore_case: bool = False


class Content(Keys):
    file_path: str
    must_contain: list[str] = []
    must_not_contain: list[str] = []
    must_match: str | None = None
    min_length: int | None = None
    max_length: int | None = None
    ignore_case: bool = False


class Delegation(Keys):
    subagent_type: str | None = None
    subagent_must_use_tools: list[str] = []
    subagent_min_tool_calls: int | None = None
    subagent_must_complete: bool = False


class Asking(Keys):
    min_confidence: Literal["low", "medium", "high"] | None = None
    approval_must_mention: list[str] = []  # all of them
    approval_must_mention_any_of: list[str] = []


class CallPattern(Keys):
    """Calls of any of `tools`, with these arguments, that run a command which fits `run`."""

    tools: list[str] = []
    with_args: dict[str, Any] = {}
    run: str | None = None


class ToolCall(CallPattern):
    """How many such calls there must be."""

    min_count: int = 1  # that succeeded
    max_count: int | None = None  # that were tried


class Behavior(Keys):
    must_use_tools: list[str] = []
    must_use_any_of: list[list[str]] = []
    must_not_use_tools: list[str] = []
    may_use_tools: list[str] | None = None
    must_call: list[ToolCall] = []
    must_not_call: list[CallPattern] = []
    must_call_in_order: list[CallPattern] = []
    must_run: list[str] = []  # patterns for commands
    must_not_run: list[str] = []
    min_tool_calls: int | None = None
    max_tool_calls: int | None = None
    min_messages: int | None = None
    max_messages: int | None = None
    requires_approval: bool = False
    must_not_ask: bool = False
    requires_context: bool = False
    should_delegate: bool | None = None
    must_use_dedicated_tools: bool = False
    expected_context_files: list[str] = []  # any one of them
    required_context_files: list[str] = []  # all of them
    expected_agent: str | None = None
    expected_model: str | None = None
    expected_response: Response | None = None
    should_contain_in_any_message: list[str] = []
    must_contain_any_of: list[list[str]] = []
    files_modified: list[str] = []  # paths or globs; each must have changed
    files_unchanged: list[str] = []  # paths or globs; none may have changed
    only_files_modified: list[str] | None = None  # paths or globs; nothing else may have changed
    content_expectations: list[Content] = []
    delegation_expectations: Delegation | None = None
    approval_expectations: Asking | None = None
    max_duration_ms: int | None = None
    max_model_ms: int | None = None
    max_tool_ms: int | None = None
    max_tokens: int | None = None
    max_cost: float | None = None
    max_approvals: int | None = None
    must_load_skills: list[str] = []
    must_not_load_skills: list[str] = []


def required_tools(behavior: Behavior) -> list[str]:
    """The tools that some key asks the agent to use."""
    calls = [*behavior.must_call, *behavior.must_call_in_order]
    lists = [behavior.must_use_tools, *behavior.must_use_any_of, *(call.tools for call in calls)]
    if behavior.must_run or any(call.run for call in calls):
        lists.append(["bash"])
    if behavior.must_load_skills:
        lists.append(["skill"])
    return [tool for tools in lists for tool in tools]


def tools_in(behavior: Behavior) -> list[str]:
    """Every tool that is named, under whichever key."""
    lists = [required_tools(behavior), behavior.must_not_use_tools, behavior.may_use_tools or []]
    lists += [call.tools for call in behavior.must_not_call]
    if behavior.delegation_expectations:
        lists.append(behavior.delegation_expectations.subagent_must_use_tools)
    return [tool for tools in lists for tool in tools]


def has_demands(behavior: Behavior) -> bool:
    """Whether some key could fail a trial. `minMessages` is left out, as that depends on the case's turns."""
    # For these, an empty list, false or zero is a demand too.
    strict = (behavior.may_use_tools, behavior.only_files_modified, behavior.should_delegate)
    limits = (behavior.max_tool_calls, behavior.max_approvals, behavior.max_cost)
    if any(value is not None for value in strict + limits):
        return True
    if (response := behavior.expected_response) and (response.max_length, response.json_schema) != (None, None):
        return True
    return _holds_a_value(msgspec.to_builtins(replace(behavior, min_messages=None)))


def _holds_a_value(value: object) -> bool:
    if isinstance(value, dict):
        return any(_holds_a_value(item) for key, item in value.items() if key not in ("description", "ignoreCase"))
    if isinstance(value, list):
        return any(map(_holds_a_value, value))
    return bool(value)
