"""Fits YAML nodes to Structs. Unlike msgspec.convert it goes on after a problem, and knows the line of each."""

import functools
from typing import Any, TypeVar, cast

from msgspec import inspect as types

from evalrun.cases.problems import Problems
from evalrun.cases.reading.nodes import NULLS, Node
from evalrun.errors import did_you_mean

T = TypeVar("T")

UNFIT: Any = object()
SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
MOST_SUGGESTIONS = 200  # a file with more problems than this is no case at all


def fit(node: Node, struct: type[T], found: Problems, name: str) -> T | None:
    """Build the Struct from the node, which messages call `name`. A key that does not fit is reported and left out."""
    value = _fit(node, _info(cast(type, struct)), found, name)
    return None if value is UNFIT else value


@functools.cache
def _info(struct: type) -> types.Type:
    return types.type_info(struct)


@functools.cache
def _fields(struct: type) -> dict[str, types.Field]:
    return {field.encode_name: field for field in _info(struct).fields}  # type: ignore[attr-defined]


@functools.cache
def _required(struct: type) -> list[types.Field]:
    return [field for field in _fields(struct).values() if field.required]


def _fit(node: Node, wanted: Any, found: Problems, name: str) -> Any:
    if type(wanted) is types.StrType and isinstance(node.value, str):  # most values
        return node.value
    choices: tuple[Any, ...] = wanted.types if type(wanted) is types.UnionType else (wanted,)
    if node.plain and node.value in NULLS and any(type(choice) is types.NoneType for choice in choices):
        return None
    for choice in choices:
        kind = type(choice)
        if kind is types.AnyType:
            return node.data()
        if isinstance(node.value, str):
            if (value := _scalar(node.value, choice)) is not UNFIT:
                return value
        elif isinstance(node.value, list):
            if kind is types.ListType:
                items = [_fit(item, choice.item_type, found, f"an item of {name}") for item in node.value]
                return [item for item in items if item is not UNFIT]
        elif kind is types.StructType:
            return _struct(node.value, node.line, choice.cls, found, name)
        elif kind is types.DictType:
            pairs = {key: _fit(item, choice.value_type, found, f"`{key}`") for key, item in node.value.items()}
            return {key: item for key, item in pairs.items() if item is not UNFIT}
    found.error(node.line, _mismatch(node, choices, name))
    return UNFIT


def _scalar(text: str, wanted: Any) -> Any:
    kind = type(wanted)
    if kind is types.StrType:
        return text
    word = text.strip().lower()
    if kind is types.BoolType:
        return SWITCHES.get(word, UNFIT)
    if kind is types.LiteralType:
        return word if word in wanted.values else UNFIT
    if kind in (types.IntType, types.FloatType):
        try:
            number = int(word) if kind is types.IntType else float(word)
        except ValueError:
            return UNFIT
        return number if 0 <= number < 2**53 else UNFIT
    return UNFIT


def _struct(pairs: dict[str, Node], line: int, struct: type, found: Problems, name: str) -> Any:
    fields = _fields(struct)
    values = {}
    for key, node in pairs.items():
        if not (field := fields.get(key)):
            found.error(node.line, f"unknown key `{key}` in {name}.{_hint(key, fields, found)}")
        elif not _left_blank(node, field):
            value = _fit(node, field.type, found, f"`{key}`")
            if value is not UNFIT:
                values[field.name] = value
    is_complete = True
    for field in _required(struct):
        if field.name in values:
            continue
        is_complete = False
        if field.encode_name not in pairs or _left_blank(pairs[field.encode_name], field):
            found.error(line, f"{name} needs `{field.encode_name}`.")
    return struct(**values) if is_complete else UNFIT


def _left_blank(node: Node, field: types.Field) -> bool:
    """Where text is wanted, `null` and `~` are words, and only nothing at all is blank."""
    if not node.plain or node.value not in NULLS:
        return False
    return not node.value or type(field.type) is not types.StrType


def _hint(key: str, fields: dict[str, types.Field], found: Problems) -> str:
    if len(found.problems) > MOST_SUGGESTIONS:
        return ""
    if near := did_you_mean(key, fields, most=1):
        return near
    for outer, field in fields.items():
        if isinstance(field.type, types.StructType) and key in _fields(field.type.cls):
            return f" It belongs under `{outer}`."
    if " " in key or key[:1].isupper():
        return " If this is text, put quotes around it."
    return f" The keys are {', '.join(fields)}."


def _mismatch(node: Node, choices: tuple[Any, ...], name: str) -> str:
    wanted = " or ".join(filter(None, map(_describe, choices)))
    if not isinstance(node.value, str):
        remedy = " Put quotes around text that holds `: ` or starts with a bracket." if "text" in wanted else ""
        given = "a list" if isinstance(node.value, list) else "a map"
        if remedy and isinstance(node.value, list):
            remedy += " For several lines, write `|` after the key and indent them below it."
        return f"{name} must be {wanted}, not {given}.{remedy}"
    text = node.value[:60]
    words = [str(word) for choice in choices if type(choice) is types.LiteralType for word in choice.values]
    remedy = did_you_mean(text, words, most=1)
    if wanted == "a list":
        remedy = f" Write [{text}]." if node.plain else " Put [ and ] around it."
    given = repr(text) if text else "empty"
    return f"{name} must be {wanted}, not {given}.{remedy}"


def _describe(wanted: Any) -> str:
    if type(wanted) is types.LiteralType:
        return " or ".join(map(str, wanted.values))
    words: dict[type, str] = {
        types.StrType: "text",
        types.BoolType: "true or false",
        types.IntType: "a whole number from 0 up",
        types.FloatType: "a number from 0 up",
        types.ListType: "a list",
        types.DictType: "a map",
        types.StructType: "a map",
    }
    return words.get(type(wanted), "")
