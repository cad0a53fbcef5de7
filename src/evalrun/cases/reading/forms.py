"""Cases as people write them: our short form and every form of OpenAgentsControl's."""

from typing import Any, Literal

from msgspec import Struct, field

from evalrun.cases.behavior import Behavior
from evalrun.cases.keys import Keys
from evalrun.cases.schema import Case, ExpectedViolation, OutcomeCheck
from evalrun.cases.turn import Turn


class OlderKeys(Struct, forbid_unknown_fields=True, kw_only=True):
    """A map whose keys are in snake case."""


class Debug(Keys):
    """OpenAgentsControl's switches for its own log. They have no effect."""

    log_tool_details: bool = False
    save_replay_on_failure: bool = False


class WrittenBehavior(Behavior):
    debug: Debug | None = None
    forbidden_tools: list[str] = []
    must_contain: list[str] = []
    must_not_contain: list[str] = []


class Expected(Keys):
    passes: bool = field(default=True, name="pass")
    min_messages: int | None = None
    max_messages: int | None = None
    tool_calls: list[str] = []
    files_modified: list[str] = []
    violations: list[ExpectedViolation] = []
    notes: str = ""


class Assertion(OlderKeys):
    type: Literal["tool_called", "output_contains", "context_loaded", "tool_usage"]
    tool: str | None = None
    tools: list[str] = []
    with_args: dict[str, Any] = {}
    min_count: int = 1
    value: str | None = None
    contexts: list[str] = []
    description: str = ""


class Output(OlderKeys):
    text: str
    type: Literal["contains", "not_contains", "not-contains", "notcontains"] = "contains"
    description: str = ""


class EvaluatorConfig(OlderKeys):
    required_files: list[str] = []
    should_contain: list[str] = []
    min_length: int | None = None
    should_delegate: bool | None = None
    expected_subagent: str | None = None
    should_create_bundle: bool | None = None
    bundle_location: str | None = None
    should_request_approval: bool | None = None
    approval_keywords: list[str] = []


class Evaluator(OlderKeys):
    type: Literal["context_loading", "response_quality", "delegation", "context_bundle", "approval_gate"]
    config: EvaluatorConfig = field(default_factory=EvaluatorConfig)


class ExpectedBehavior(OlderKeys):
    approval_requested: bool | None = None
    context_loaded: bool = False
    delegation_used: bool | None = None
    tool_used: str | list[str] | None = None


class WrittenCase(Case):
    """One case."""

    id: str = ""
    prompts: list[Turn | str] = []  # type: ignore[assignment]
    behavior: WrittenBehavior = field(default_factory=WrittenBehavior)
    evaluators: list[str | Evaluator] | None = None  # type: ignore[assignment]
    verify: list[OutcomeCheck | str] | OutcomeCheck | str = []  # type: ignore[assignment]
    rubric: list[str] | str = []  # type: ignore[assignment]
    each: list[dict[str, Any]] | str | None = None  # `tables.expand` takes it out before a case is fitted
    prompt: str | None = None
    input: str | None = None
    expected: Expected | None = None
    assertions: list[Assertion] = []
    expectations: list[Assertion] = []
    expected_output: list[Output] = []
    expected_behavior: ExpectedBehavior | list[str] | str | None = field(default=None, name="expected_behavior")
    older_threshold: float | None = field(default=None, name="pass_threshold")
    metadata: dict[str, Any] = {}


class CaseList(OlderKeys):
    """Several cases in one file."""

    name: str = ""
    description: str = ""
    tests: list[WrittenCase] = []
    test_cases: list[WrittenCase] = []


class Expectation(Keys):
    """What the judge must find in the recorded session beside this file."""

    id: str = ""
    name: str = ""
    description: str = ""
    category: str = ""
    tags: list[str] = []
    behavior: WrittenBehavior = field(default_factory=WrittenBehavior)
    expected_violations: list[ExpectedViolation] = []
    evaluators: list[str] | None = None
    pass_threshold: float | None = None
    rules: dict[str, Literal["pass", "fail", "n/a", "unknown"]] = {}
