"""What a mock tool says of itself, and what it answers to a call."""

import json
from typing import Any, NamedTuple

from evalrun.cases.mocks import MockAnswer, MockTool

JSON_TYPES = {bool: "boolean", int: "number", float: "number", dict: "object", list: "array"}


class Answer(NamedTuple):
    text: str
    is_error: bool


def input_schema(tool: MockTool) -> dict[str, Any]:
    """Build the JSON Schema of a tool's arguments. One that only `when` or `required` names is in it too."""
    kinds: dict[str, Any] = dict.fromkeys(tool.required, "string")
    for canned in tool.answers:
        kinds |= {name: JSON_TYPES.get(type(value), "string") for name, value in canned.when.items()}
    kinds |= tool.parameters
    properties = {name: _schema_of(kind) for name, kind in kinds.items()}
    return {"type": "object", "properties": properties, "required": tool.required}


def answer(tool: MockTool, arguments: dict[str, Any]) -> Answer:
    if problem := _misfit(tool, arguments):
        return Answer(f"Invalid arguments: {problem}", is_error=True)
    for canned in tool.answers:
        if _includes(arguments, canned.when):
            return _as_answer(canned)
    if tool.answers and tool.result is None and tool.error is None:
        return Answer("Nothing was found for these arguments.", is_error=True)
    return _as_answer(tool)


def _misfit(tool: MockTool, arguments: dict[str, Any]) -> str:
    """OpenCode 2 holds a call to its tool's schema, and 1.x leaves that to the server."""
    from jsonschema import Draft202012Validator
    from referencing import Registry

    validator = Draft202012Validator(input_schema(tool), registry=Registry())  # no $ref is fetched
    return next((error.message for error in validator.iter_errors(arguments)), "")


def _schema_of(kind: str | dict[str, Any]) -> dict[str, Any]:
    if isinstance(kind, dict):
        return kind
    # Providers refuse a list whose items have no type.
    return {"type": kind, "items": {"type": "string"}} if kind == "array" else {"type": kind}


def _as_answer(canned: MockAnswer | MockTool) -> Answer:
    if canned.error is not None:
        return Answer(canned.error, is_error=True)
    return Answer("OK" if canned.result is None else _as_text(canned.result), is_error=False)


def _includes(given: Any, wanted: Any) -> bool:
    """A map may have further keys. A file may say 42 for an argument that is the text "42"."""
    if isinstance(wanted, dict):
        return isinstance(given, dict) and all(key in given and _includes(given[key], wanted[key]) for key in wanted)
    if isinstance(wanted, list):
        return isinstance(given, list) and len(given) == len(wanted) and all(map(_includes, given, wanted))
    return bool(given == wanted or _as_text(given) == _as_text(wanted))


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
