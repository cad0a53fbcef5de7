"""A case, as the runner and the rules see it. The loader folds the older forms into this one."""

from typing import Any, Literal

from msgspec import Struct, field

from evalrun.cases.script import Script
from evalrun.transcript.model import Meaning


class Keys(Struct, rename="camel", forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """A map in a case file."""


class Turn(Keys):
    text: str
    means: Meaning | None = None
    delay_ms: int = 0
    expect_context: bool = False  # a context file has been read by the end of this turn
    context_file: str | None = None  # this one


class SmartApproval(Keys):
    allowed_tools: list[str] = []
    denied_tools: list[str] = []
    approve_patterns: list[str] = []  # regular expressions
    deny_patterns: list[str] = []
    max_approvals: int | None = None
    default_decision: bool = True


class Strategy(Keys):
    type: Literal["auto-approve", "auto-deny", "smart"] = "auto-approve"
    config: SmartApproval = field(default_factory=SmartApproval)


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


class Debug(Keys):
    log_tool_details: bool = False
    save_replay_on_failure: bool = False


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
    debug: Debug | None = None


class ExpectedViolation(Keys):
    rule: str
    should_violate: bool | Literal["any"]
    severity: Literal["error", "warning"] | None = None
    violation_type: str | None = None
    description: str = ""


class Control(Keys):
    """A misbehaving script, which proves that the case can fail."""

    fails: str  # the rule or the violation type that must fail it
    script: Script


class Case(Keys):
    id: str
    prompts: list[Turn] = []  # never empty once loaded
    name: str = ""
    description: str = ""
    category: str = ""
    agent: str | None = None
    model: str | None = None
    timeout: int | None = None  # ms without activity
    tags: list[str] = []
    attachments: list[str] = []  # workspace files sent with the first turn
    files: dict[str, str] = {}  # added to the workspace; /tmp/... goes to the trial's temporary folder
    approval_strategy: Strategy = field(default_factory=Strategy)
    behavior: Behavior = field(default_factory=Behavior)
    expected_violations: list[ExpectedViolation] = []
    evaluators: list[str] | None = None  # replaces the config's
    pass_threshold: float | None = None  # replaces the config's
    min_pass_rate: float = 1.0  # the share of trials that must pass
    script: Script = []
    recorded_prompt: str | None = None  # the hash of the agent's prompt when `--record` wrote the script
    control: Control | None = None
