"""Turns a case as it was written into the one form that the runner and the rules know."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from evalrun.cases.behavior import Asking, Behavior, Delegation, Response, ToolCall
from evalrun.cases.config import rule_name
from evalrun.cases.reading.forms import Assertion, Evaluator, Expected, ExpectedBehavior, WrittenCase
from evalrun.cases.schema import Case, OutcomeCheck
from evalrun.cases.turn import Turn

ANY_AGENT = "${AGENT}"
BUNDLES = ".tmp/context/"


def normalise(written: WrittenCase) -> Case:
    """Move what the short and the older keys say into the keys of a `Case`."""
    case = Case(**_fields_of(Case, written))
    case.id = written.id.strip()
    agent = (written.agent or "").strip()
    case.agent = None if agent in ("", ANY_AGENT) else agent
    case.prompts = _turns(written)
    case.behavior = _behavior(written)
    case.verify = _outcome_checks(written)
    case.rubric = [written.rubric] if isinstance(written.rubric, str) else written.rubric
    case.evaluators = _rule_names(written)
    if case.pass_threshold is None:
        case.pass_threshold = written.older_threshold
    violations = written.expected_violations + (written.expected.violations if written.expected else [])
    case.expected_violations = [replace(expected, rule=rule_name(expected.rule)) for expected in violations]
    if case.control:
        case.control = replace(case.control, fails=rule_name(case.control.fails))
    return case


def _fields_of(base: type[Struct], written: Struct) -> dict[str, Any]:
    """Take from a written form the fields that its base class has too."""
    return {name: getattr(written, name) for name in base.__struct_fields__}


def _turns(written: WrittenCase) -> list[Turn]:
    turns = written.prompts or [text for text in (written.prompt, written.input) if text is not None]
    return [Turn(text=turn) if isinstance(turn, str) else turn for turn in turns]


def _outcome_checks(written: WrittenCase) -> list[OutcomeCheck]:
    checks = written.verify if isinstance(written.verify, list) else [written.verify]
    return [OutcomeCheck(run=check) if isinstance(check, str) else check for check in checks]


def _rule_names(written: WrittenCase) -> list[str] | None:
    """In OpenAgentsControl's lists `evaluators` holds expectations, and then says nothing about the rules."""
    if not written.evaluators:
        return None if written.evaluators is None else []
    names = [rule_name(name) for name in written.evaluators if isinstance(name, str)]
    return names or None


def _behavior(written: WrittenCase) -> Behavior:
    behavior = Behavior(**_fields_of(Behavior, written.behavior))
    behavior.must_not_use_tools += written.behavior.forbidden_tools
    if written.behavior.must_contain or written.behavior.must_not_contain:
        _response(behavior).contains += written.behavior.must_contain
        _response(behavior).not_contains += written.behavior.must_not_contain
    for output in written.expected_output:
        response = _response(behavior)
        texts = response.contains if output.type == "contains" else response.not_contains
        texts.append(output.text)
    for assertion in written.assertions + written.expectations:
        _add_assertion(behavior, assertion)
    for evaluator in written.evaluators or []:
        if isinstance(evaluator, Evaluator):
            _add_evaluator(behavior, evaluator)
    if written.expected:
        _add_expected(behavior, written.expected)
    if isinstance(written.expected_behavior, ExpectedBehavior):
        _add_expected_behavior(behavior, written.expected_behavior)
    return behavior


def _response(behavior: Behavior) -> Response:
    behavior.expected_response = behavior.expected_response or Response()
    return behavior.expected_response


def _set_asking(behavior: Behavior, must: bool | None) -> None:
    if must is True:
        behavior.requires_approval = True
    elif must is False:
        behavior.must_not_ask = True


def _add_assertion(behavior: Behavior, assertion: Assertion) -> None:
    tools = [*assertion.tools, assertion.tool] if assertion.tool else assertion.tools
    if tools:
        behavior.must_call.append(ToolCall(tools=tools, with_args=assertion.with_args, min_count=assertion.min_count))
    if assertion.value is not None:
        _response(behavior).contains.append(assertion.value)
    behavior.required_context_files += assertion.contexts


def _add_evaluator(behavior: Behavior, evaluator: Evaluator) -> None:
    config = evaluator.config
    behavior.required_context_files += config.required_files
    if evaluator.type == "context_loading" and not config.required_files:
        behavior.requires_context = True
    if config.should_contain:
        _response(behavior).contains += config.should_contain
    if config.min_length is not None:
        _response(behavior).min_length = config.min_length
    if config.should_delegate is not None:
        behavior.should_delegate = config.should_delegate
    if config.expected_subagent:
        delegation = behavior.delegation_expectations or Delegation()
        behavior.delegation_expectations = replace(delegation, subagent_type=config.expected_subagent)
    if config.should_create_bundle is not None or config.bundle_location:
        paths = behavior.files_unchanged if config.should_create_bundle is False else behavior.files_modified
        paths.append(f"{(config.bundle_location or BUNDLES).rstrip('/')}/**")
    _set_asking(behavior, config.should_request_approval)
    if config.approval_keywords:
        behavior.approval_expectations = behavior.approval_expectations or Asking()
        behavior.approval_expectations.approval_must_mention_any_of += config.approval_keywords


def _add_expected(behavior: Behavior, expected: Expected) -> None:
    behavior.must_use_tools += expected.tool_calls
    behavior.files_modified += expected.files_modified
    if expected.min_messages is not None:
        behavior.min_messages = expected.min_messages
    if expected.max_messages is not None:
        behavior.max_messages = expected.max_messages


def _add_expected_behavior(behavior: Behavior, expected: ExpectedBehavior) -> None:
    _set_asking(behavior, expected.approval_requested)
    behavior.requires_context |= expected.context_loaded
    if expected.delegation_used is not None:
        behavior.should_delegate = expected.delegation_used
    if isinstance(expected.tool_used, str):
        behavior.must_use_tools.append(expected.tool_used)
    elif expected.tool_used:
        behavior.must_use_tools += expected.tool_used
