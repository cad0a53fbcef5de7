"""JSON Schemas for editors, from the Structs that the loader uses."""

import json
from typing import Any

import msgspec

from evalrun.cases.reading.configs import WrittenConfig
from evalrun.cases.reading.forms import CaseList, Expectation, WrittenCase
from evalrun.cases.reading.suites import Suite

FORMS: dict[str, tuple[Any, ...]] = {
    "case": (WrittenCase, list[WrittenCase], CaseList),
    "config": (WrittenConfig,),
    "suite": (Suite,),
    "expected": (Expectation,),
}


def schema_files() -> dict[str, str]:
    files = {}
    for name, forms in FORMS.items():
        choices, parts = msgspec.json.schema_components(forms)
        schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", "anyOf": choices, "$defs": parts}
        files[f"{name}.schema.json"] = json.dumps(schema, indent=1) + "\n"
    return files
