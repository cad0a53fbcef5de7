"""Holds the agent's last reply to a JSON Schema."""

import re
from collections.abc import Iterator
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
        error = best_match(_validator(schema).iter_errors(value))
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


def _validator(schema: dict[str, Any]) -> Any:
    """One that fetches no schema, and whose `pattern` has a time limit."""
    from jsonschema import ValidationError, validators
    from referencing import Registry

    def check_pattern(_validator: object, pattern: str, value: object, _schema: object) -> Iterator[ValidationError]:
        if isinstance(value, str) and search(pattern, value) is None:
            yield ValidationError(f"{value!r} does not match {pattern!r}")

    dialect = validators.validator_for(schema)
    limited = validators.extend(dialect, {"pattern": check_pattern})  # type: ignore[no-untyped-call]
    return limited(schema, registry=Registry())
