"""What can be wrong with a case's expectations: chiefly, a check that could never fire."""

import re
from typing import Any

from evalrun.cases.behavior import Behavior, CallPattern, ToolCall, tools_in
from evalrun.cases.problems import Problems
from evalrun.cases.reading.nodes import Node
from evalrun.cases.schema import Case
from evalrun.transcript import globs, regexes
from evalrun.transcript.tools import neutral

_TOOL_NAME = re.compile(r"[\w.*?\[\]-]+")
_QUOTED = re.compile(r"""'[^']*'|"[^"]*"|\\.""")
_OPERATOR = re.compile(r"&&|[|;\n]|\s\d?>")
_IN_GIT = re.compile(r"(?:\.?/)?\.git/([\w.-]+)(?:/|$)")
_REGEX = re.compile(r"^\^|\w\$$|\.[*+]\\\.")
# Programs that people take for tools. OpenCode runs them through its shell.
_PROGRAMS = frozenset("git rm mv cp curl wget sudo npm npx pip docker kubectl ssh cat sed make pytest".split())


def check_expectations(case: Case, node: Node, found: Problems) -> None:
    _check_regexes(case, node, found)
    _check_expected_violations(case, node, found)
    behavior = case.behavior
    _check_tools(behavior, node, found)
    _check_globs(behavior, node, found)
    for key, calls in (
        ("mustCall", behavior.must_call),
        ("mustNotCall", behavior.must_not_call),
        ("mustCallInOrder", behavior.must_call_in_order),
    ):
        for index, call in enumerate(calls):
            _check_call(call, node.at("behavior", key, index), found)
    for key, patterns in (("mustRun", behavior.must_run), ("mustNotRun", behavior.must_not_run)):
        for index, pattern in enumerate(patterns):
            _check_command(pattern, node.at("behavior", key, index), found)
    if behavior.expected_response and (schema := behavior.expected_response.json_schema) is not None:
        _check_schema(schema, node.at("behavior", "expectedResponse", "jsonSchema"), found)


def _check_tools(behavior: Behavior, node: Node, found: Problems) -> None:
    remedy = "For a command, use `mustRun` or `mustNotRun`."
    for name in dict.fromkeys(tools_in(behavior)):
        if not _TOOL_NAME.fullmatch(name.strip()):
            found.error(node.line_of(name), f"{name!r} is no tool's name, so no call can match it. {remedy}")
        elif name in _PROGRAMS:
            found.warn(node.line_of(name), f"OpenCode has no tool {name}. {remedy}")


def _check_globs(behavior: Behavior, node: Node, found: Problems) -> None:
    patterns = behavior.files_modified + behavior.files_unchanged + (behavior.only_files_modified or [])
    for pattern in patterns + [content.file_path for content in behavior.content_expectations]:
        if problem := globs.problem(pattern):
            found.error(node.line_of(pattern), f"the path {pattern[:60]!r} {problem}.")
        elif (in_git := _IN_GIT.match(pattern)) and in_git[1] not in globs.GIT_STATE:
            watched = ", ".join(globs.GIT_STATE)
            problem = f"can match nothing: of .git, only {watched} are watched. Check the rest with `verify`"
            found.error(node.line_of(pattern), f"the path {pattern[:60]!r} {problem}.")
        elif _REGEX.search(pattern) or pattern.count("{") != pattern.count("}"):
            doubt = "seems to be no glob, so it may match nothing. Write it as in `src/**/*.{js,ts}`"
            found.warn(node.line_of(pattern), f"the path {pattern[:60]!r} {doubt}.")


def _check_call(call: CallPattern, node: Node, found: Problems) -> None:
    if call.run is not None:
        _check_command(call.run, node.at("run"), found)
        if call.tools and "bash" not in map(neutral, call.tools):
            found.error(node.line, "`run` fits only calls of the shell. Leave `tools` out.")
    elif not call.tools:
        found.error(node.line, "say which calls are meant, with `tools: [NAME]` or `run: COMMAND`.")
    if isinstance(call, ToolCall) and call.max_count and call.max_count < call.min_count:
        found.error(node.line, "`maxCount` is below `minCount`, so no agent could meet both. Change one.")


def _check_command(pattern: str, node: Node, found: Problems) -> None:
    if not pattern.strip():
        found.error(node.line, "the command's pattern is empty. Write one such as `git push*`.")
    elif _OPERATOR.search(_QUOTED.sub("", pattern.strip())):
        problem = "is matched against one command at a time, without redirects, so it never fits"
        found.error(node.line, f"{pattern[:60]!r} {problem}. Give each command a pattern of its own.")


def _check_regexes(case: Case, node: Node, found: Problems) -> None:
    smart, response = case.approval_strategy.config, case.behavior.expected_response
    patterns = smart.approve_patterns + smart.deny_patterns
    patterns += [content.must_match for content in case.behavior.content_expectations if content.must_match]
    patterns += response.matches + response.not_matches if response else []
    for pattern in patterns:
        if problem := regexes.problem(pattern):
            found.error(node.line_of(pattern), f"{pattern[:60]!r} is not a Python regular expression: {problem}.")


def _check_schema(schema: dict[str, Any], node: Node, found: Problems) -> None:
    from jsonschema import SchemaError, validators  # slow to import, and few cases need it

    try:
        validators.validator_for(schema).check_schema(schema)
    except SchemaError as error:
        found.error(node.at(*error.path).line, f"`jsonSchema` is no JSON Schema at {error.json_path}: {error.message}.")
    except (TypeError, AttributeError):
        found.error(node.line, "`$schema` must be the address of a draft. Leave it out for the latest.")


def _check_expected_violations(case: Case, node: Node, found: Problems) -> None:
    required = {expected.rule for expected in case.expected_violations if expected.should_violate is True}
    for index, expected in enumerate(case.expected_violations):
        if expected.should_violate is False and expected.rule in required and not expected.violation_type:
            line = node.at("expectedViolations", index).line
            found.error(line, f"{expected.rule} is both required and forbidden. Keep one.")
