"""What a case expects of the agent: the keys under `behavior`."""

from typing import Any, Literal

from evalrun.cases.keys import Keys


class Response(Keys):
    contains: list[str] = []
    not_contains: list[str] = []
    min_length: int | None = None
    description: str = ""


class Content(Keys):
    file_path: str
    must_contain: list[str] = []
    must_not_contain: list[str] = []
    must_match: str | None = None
    min_length: int | None = None
    max_length: int | None = None


class Delegation(Keys):
    subagent_type: str | None = None
    subagent_must_use_tools: list[str] = []
    subagent_min_tool_calls: int | None = None
    subagent_must_complete: bool = False


class Asking(Keys):
    min_confidence: Literal["low", "medium", "high"] | None = None
    approval_must_mention: list[str] = []  # all of them
    approval_must_mention_any_of: list[str] = []


class ToolCall(Keys):
    """At least `min_count` successful calls of any of `tools`, with these arguments."""

    tools: list[str]
    with_args: dict[str, Any] = {}
    min_count: int = 1


class Behavior(Keys):
    must_use_tools: list[str] = []
    must_use_any_of: list[list[str]] = []
    must_not_use_tools: list[str] = []
    may_use_tools: list[str] | None = None
    must_call: list[ToolCall] = []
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
