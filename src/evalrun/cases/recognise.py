"""Tells our files from a project's own that lie in the same places. Nothing is run to find out."""

import ast
import re
from collections.abc import Iterable
from pathlib import Path

from evalrun.cases.config import Options
from evalrun.cases.problems import Problems
from evalrun.cases.reading.nodes import read_text
from evalrun.cases.schema import Case

CODE = (".py", ".js", ".mjs", ".ts", ".tsx", ".go", ".rs", ".rb", ".java", ".kt", ".cs", ".php")
RULES_PACKAGE = "evalrun.rules"
PROMPT_KEYS = {"prompt", "prompts", "input"}
CASE_KEYS = {*Case.__struct_encode_fields__, *PROMPT_KEYS, "expected", "expected_behavior", "assertions", "each"}
LIST_KEYS = {"tests", "test_cases"}
# Any program's config may have these, so they prove nothing beside a key that is not ours.
COMMON_KEYS = {"agent", "model", "models", "timeout", "tools", "context", "workspace", "include", "setup", "env", "mcp"}
COMMON_KEYS |= {"plugins", "network", "read", "parent", "approval", "scoring", "description", "version"}
CONFIG_KEYS = {*Options.__struct_fields__, *COMMON_KEYS}
# Keys are found by a pattern, so that a file with a syntax error is still known, and its error reported.
KEY = re.compile(r"""^( *(?:- +)?)["']?([A-Za-z_][\w-]*)["']? *:""", re.MULTILINE)
# How each kind of report in results/ begins.
REPORT = re.compile(
    rb'<!-- evalrun -->|\{\s*"generator": ?"evalrun"|<\?xml .*\s*<testsuites name="evalrun"|evalrun_id,'
)


def has_code(names: Iterable[str]) -> bool:
    """Whether any of these files is a program's source."""
    return any(name.endswith(CODE) for name in names)


def is_config(file: Path) -> bool:
    """Whether the file has a key that only our configs have, or no key that they lack."""
    keys = _outer_keys(_text(file))
    return keys <= CONFIG_KEYS or bool(keys & (CONFIG_KEYS - COMMON_KEYS))


def is_case_file(file: Path) -> bool:
    """Whether the file has a prompt, and its outer keys are mostly those of a case or of a list of cases."""
    text = _text(file)
    has_prompt = any(key in PROMPT_KEYS for _, key in KEY.findall(text))
    keys = _outer_keys(text)
    return has_prompt and 2 * len(keys & (CASE_KEYS | LIST_KEYS)) > len(keys)


def is_suite(file: Path) -> bool:
    """Whether the file lists YAML files as its tests."""
    return bool(re.search(r'"tests"\s*:\s*\[.*\.ya?ml"', _text(file), re.DOTALL))


def is_rule_file(file: Path) -> bool:
    """Whether the file imports `evalrun.rules`, as every rule must."""
    text = _text(file)
    if "evalrun" not in text:
        return False
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError):
        return RULES_PACKAGE in text  # it cannot run, and its author must hear of the error
    return any(f"{name}.".startswith(f"{RULES_PACKAGE}.") for name in _imported(tree))


def is_report(file: Path) -> bool:
    """Whether the file begins as one of the reports that we write into results/."""
    with file.open("rb") as stream:
        return bool(REPORT.match(stream.read(120)))


def _imported(tree: ast.Module) -> list[str]:
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return names


def _outer_keys(text: str) -> set[str]:
    found = [(len(indent), key) for indent, key in KEY.findall(text)]
    outermost = min((depth for depth, _ in found), default=0)
    return {key for depth, key in found if depth == outermost}


def _text(file: Path) -> str:
    return read_text(Problems(file), "replace") or ""
