"""Turns a case as it was written into the one form that the runner and the rules know."""

from msgspec.structs import astuple, replace

from evalrun.cases.behavior import Asking, Behavior, Delegation, Response, ToolCall
from evalrun.cases.config import rule_name
from evalrun.cases.reading.forms import Assertion, Evaluator, Expected, ExpectedBehavior, WrittenCase
from evalrun.cases.schema import Case, Control, OutcomeCheck
from evalrun.cases.turn import Turn

ANY_AGENT = "${AGENT}"
BUNDLES = ".tmp/context/"


def fold(written: WrittenCase) -> Case:
    case = Case(*astuple(written)[: len(Case.__struct_fields__)])  # a subclass's own fields come last
    case.id = case.id.strip()
    case.agent = None if (agent := (case.agent or "").strip()) in ("", ANY_AGENT) else agent
    turns = written.prompts or [text for text in (written.prompt, written.input) if text is not None]
    case.prompts = [Turn(turn) if isinstance(turn, str) else turn for turn in turns]
    case.behavior = _behavior(written)
    checks = written.verify if isinstance(written.verify, list) else [written.verify]
    case.verify = [OutcomeCheck(run=check) if isinstance(check, str) else check for check in checks]
    case.rubric = [written.rubric] if isinstance(written.rubric, str) else written.rubric
    if case.pass_threshold is None:
        case.pass_threshold = written.older_threshold
    if written.evaluators is not None:
        names = [rule_name(name) for name in written.evaluators if isinstance(name, str)]
        case.evaluators = names if names or not written.evaluators else None
    violations = case.expected_violations + (written.expected.violations if written.expected else [])
    case.expected_violations = [replace(expected, rule=rule_name(expected.rule)) for expected in violations]
    if case.control:
        case.control = Control(rule_name(case.control.fails), case.control.script)
    return case


def _behavior(written: WrittenCase) -> Behavior:
    behavior = Behavior(*astuple(written.behavior)[: len(Behavior.__struct_fields__)])
    behavior.must_not_use_tools += written.behavior.forbidden_tools
    if written.behavior.must_contain or written.behavior.must_not_contain:
        _response(behavior).contains += written.behavior.must_contain
        _response(behavior).not_contains += written.behavior.must_not_contain
    for output in written.expected_output:
        response = _response(behavior)
        (response.contains if output.type == "contains" else response.not_contains).append(output.text)
    for assertion in written.assertions + written.expectations:
        _assertion(behavior, assertion)
    for evaluator in written.evaluators or []:
        if isinstance(evaluator, Evaluator):
            _evaluator(behavior, evaluator)
    if written.expected:
        _expected(behavior, written.expected)
    if isinstance(written.expected_behavior, ExpectedBehavior):
        _expected_behavior(behavior, written.expected_behavior)
    return behavior


def _response(behavior: Behavior) -> Response:
    behavior.expected_response = behavior.expected_response or Response()
    return behavior.expected_response


def _asks(behavior: Behavior, must: bool | None) -> None:
    behavior.requires_approval |= must is True
    behavior.must_not_ask |= must is False


def _assertion(behavior: Behavior, assertion: Assertion) -> None:
    if tools := assertion.tools + ([assertion.tool] if assertion.tool else []):
        behavior.must_call.append(ToolCall(tools, assertion.with_args, assertion.min_count))
    if assertion.value is not None:
        _response(behavior).contains.append(assertion.value)
    behavior.required_context_files += assertion.contexts


def _evaluator(behavior: Behavior, evaluator: Evaluator) -> None:
    config = evaluator.config
    behavior.required_context_files += config.required_files
    behavior.requires_context |= evaluator.type == "context_loading" and not config.required_files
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
    _asks(behavior, config.should_request_approval)
    if config.approval_keywords:
        behavior.approval_expectations = behavior.approval_expectations or Asking()
        behavior.approval_expectations.approval_must_mention_any_of += config.approval_keywords


def _expected(behavior: Behavior, expected: Expected) -> None:
    behavior.must_use_tools += expected.tool_calls
    behavior.files_modified += expected.files_modified
    if expected.min_messages is not None:
        behavior.min_messages = expected.min_messages
    if expected.max_messages is not None:
        behavior.max_messages = expected.max_messages


def _expected_behavior(behavior: Behavior, expected: ExpectedBehavior) -> None:
    _asks(behavior, expected.approval_requested)
    behavior.requires_context |= expected.context_loaded
    if expected.delegation_used is not None:
        behavior.should_delegate = expected.delegation_used
    behavior.must_use_tools += [expected.tool_used] if isinstance(expected.tool_used, str) else expected.tool_used or []
