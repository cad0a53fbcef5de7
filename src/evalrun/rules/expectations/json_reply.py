"""Holds the agent's last reply to a JSON Schema."""

import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

import msgspec

from evalrun.rules.base import Finding, Unknown
from evalrun.transcript.regexes import RegexTimeout, search

KIND = "response-json-schema"

_FENCED = re.compile(r"^ *(`{3,}|~{3,})[^\n`]*\n(.*?)\s*\1 *\r?$", re.MULTILINE | re.DOTALL)


def check_json(schema: dict[str, Any], reply: str, step: int | None) -> Iterator[Finding | Unknown]:
    from jsonschema.exceptions import best_match  # slow to import, and few cases need it
    from referencing.exceptions import Unresolvable

    try:
        value = _value(reply)
        error = best_match(_validator(schema, value).iter_errors(value))
    except (msgspec.DecodeError, RecursionError) as fault:
        yield Finding(KIND, f"The last reply is not JSON, with or without a code fence: {fault}.", step, evidence=reply)
    except Unresolvable as fault:
        yield Unknown(f"`jsonSchema` refers to {fault.ref}, which is not in it. Put that schema under `$defs`.")
    except RegexTimeout as fault:
        yield Unknown(str(fault))
    else:
        if error:
            message = f"The last reply does not fit the schema at {error.json_path}: {error.message}."
            yield Finding(KIND, message, step, evidence=reply)


def _value(reply: str) -> Any:
    """The whole reply, or else its last fenced block. No line of valid JSON is a fence."""
    blocks = [block for _, block in _FENCED.findall(reply)]
    return msgspec.json.decode(blocks[-1] if blocks else reply)


def _validator(schema: dict[str, Any], value: Any) -> Any:
    """One for this value that fetches no schema, and whose regular expressions have a time limit."""
    from jsonschema import ValidationError, validators
    from referencing import Registry

    def check_pattern(_validator: object, pattern: str, value: object, _schema: object) -> Iterator[ValidationError]:
        if isinstance(value, str) and search(pattern, value) is None:
            yield ValidationError(f"{value!r} does not match {pattern!r}")

    dialect = validators.validator_for(schema)
    limited = validators.extend(dialect, {"pattern": check_pattern})  # type: ignore[no-untyped-call]
    schema, keys = deepcopy(schema), set(_keys(value))
    for part in list(_subschemas(schema)):
        part.pop("$schema", None)  # a `$ref` to such a part would bring the stock validator back
        if patterns := part.get("patternProperties"):
            part["patternProperties"] = {_MatchedKeys.of(pattern, keys): rest for pattern, rest in patterns.items()}
    return limited(schema, registry=Registry())


class _MatchedKeys(str):
    """A regex that lists the keys which a pattern matches, and is quoted as that pattern.

    Three keywords search `patternProperties` with `re`, which has no time limit. This is safe for all of them.
    """

    pattern: str

    @classmethod
    def of(cls, pattern: str, keys: set[str]) -> "_MatchedKeys":
        matched = [re.escape(key) for key in keys if search(pattern, key) is not None]
        never = f"(?!){re.escape(pattern)}"  # keeps two patterns that match the same keys apart
        listed = cls(rf"\A(?:{'|'.join([*matched, never])})\Z")
        listed.pattern = pattern
        return listed

    def __repr__(self) -> str:
        return repr(self.pattern)


def _subschemas(schema: Any) -> Iterator[dict[str, Any]]:
    from referencing.jsonschema import DRAFT7, DRAFT202012

    if isinstance(schema, dict):
        yield schema
        parts = {id(part): part for draft in (DRAFT7, DRAFT202012) for part in draft.subresources_of(schema)}
        for part in parts.values():
            yield from _subschemas(part)


def _keys(value: Any) -> Iterator[str]:
    """Those of every object in a JSON value."""
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _keys(item)
