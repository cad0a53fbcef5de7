"""A suite: a named, ordered list of case files."""

import json
import os
import re
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from evalrun.cases import layout
from evalrun.cases.keys import Keys
from evalrun.cases.problems import Problems
from evalrun.cases.reading.nodes import Node, read_text, read_yaml
from evalrun.cases.reading.shape import fit
from evalrun.errors import did_you_mean

PLACES = ("suites/{}", "config/suites/{}", "config/{}", "config/{}-tests", "config/{}-suite", "config/{}-test")
SURROGATE_PAIR = re.compile(r"\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}", re.IGNORECASE)
# What OpenAgentsControl's schema asks of the keys that only describe.
FORMS = {
    "version": (r"\d+\.\d+\.\d+", "like 1.0.0"),
    "estimatedRuntime": (r"\d+-\d+ (seconds|minutes|hours)", "like `5-8 minutes`"),
    "estimatedTime": (r"\d+-\d+[sm]", "like 30-60s"),
    "totalTests": (r"[1-9]\d*", "above 0"),
    "id": (r"[1-9]\d*", "above 0"),
}
CATEGORIES = (
    *("critical-rules", "workflow-stages", "delegation", "execution-paths", "edge-cases"),
    *("integration", "negative", "behavior", "tool-usage"),
)
PRIORITIES = ("critical", "high", "medium", "low")


class Member(Keys):
    path: str  # relative to the agent's tests/
    priority: str = ""
    required: bool = True
    id: int | None = None
    name: str = ""
    description: str = ""
    category: str = ""
    estimated_time: str = ""


class Suite(Keys):
    """A list of case files."""

    tests: list[Member | str]
    name: str = ""
    description: str = ""
    version: str = ""
    agent: str = ""
    total_tests: int | None = None
    estimated_runtime: str = ""
    coverage: dict[str, bool] = {}
    rationale: dict[str, Any] = {}
    usage: dict[str, Any] = {}
    comparison: dict[str, Any] = {}
    schema: str = field(default="", name="$schema")


class SuiteFile(Struct):
    found: Problems
    node: Node | None = None
    members: dict[Path, bool] = {}  # whether each is critical


def find_suite(folder: Path, name: str) -> Path | None:
    files = [folder / f"{place.format(name.removesuffix('.json'))}.json" for place in PLACES]
    return next((file for file in files if file in suite_files(folder)), None)


def suite_files(folder: Path) -> list[Path]:
    files = [file for place in ("suites", "config/suites", "config") for file in sorted(folder.glob(f"{place}/*.json"))]
    return [file for file in files if not file.stem.endswith("schema")]


def suite_name(file: Path) -> str:
    return re.sub(r"-(tests?|suite)$", "", file.stem) if file.parent.name == "config" else file.stem


def read_suite(file: Path, roots: list[Path], project_root: Path) -> SuiteFile:
    """`roots` are where its paths may start, the agent's own tests/ first."""
    result = SuiteFile(found := Problems(file))
    result.node = node = _read_json(found)
    if not node or not (suite := fit(node, Suite, found, "the suite")):
        return result
    listed = node.at("tests")
    if not listed.value:
        found.error(listed.line, "the suite has no tests. List case files by their path under tests/.")
    if suite.total_tests is not None and suite.total_tests != len(listed.value):
        found.warn(
            node.at("totalTests").line, f"`totalTests` is {suite.total_tests}, but it lists {len(listed.value)}."
        )
    for member in [Member(test) if isinstance(test, str) else test for test in suite.tests]:
        paths = [Path(os.path.normpath(root / member.path.strip().replace("\\", "/"))) for root in roots]
        path = next((path for path in paths if path.is_relative_to(project_root) and os.path.isfile(path)), None)  # noqa: PTH113
        priority = member.priority.strip().lower()
        if priority not in (*PRIORITIES, ""):
            found.error(listed.line_of(member.priority), _not_among("priority", member.priority, PRIORITIES))
        if not path:
            _report_missing(member, roots, listed.line_of(member.path), found)
        elif path.suffix.lower() not in layout.YAML:
            found.error(listed.line_of(member.path), f"{member.path} is not a .yaml file.")
        else:
            if path in result.members:
                found.warn(listed.line_of(member.path), f"{member.path} is listed twice, and runs once.")
            result.members[path] = result.members.get(path, False) or priority == "critical"
    return result


def check_descriptions(suite: SuiteFile) -> None:
    """These keys change no run, so only `validate` holds them to the schema."""
    if not suite.node or not isinstance(members := suite.node.at("tests").value, list):
        return
    ids = set()
    for node in (suite.node, *members):
        texts = {key: it for key, it in node.value.items() if it.value} if isinstance(node.value, dict) else {}
        for key, it in texts.items():
            if not isinstance(it.value, str):
                continue
            if key in FORMS and not re.fullmatch(FORMS[key][0], it.value):
                suite.found.error(it.line, f"`{key}` must be {FORMS[key][1]}, not {it.value!r}.")
            elif key == "category" and it.value not in CATEGORIES:
                suite.found.error(it.line, _not_among(key, it.value, CATEGORIES))
            elif key == "id":
                if it.value in ids:
                    suite.found.error(it.line, f"another test has the id {it.value}. Renumber one.")
                ids.add(it.value)


def _not_among(key: str, word: str, known: tuple[str, ...]) -> str:
    return f"`{key}` must be one of {', '.join(known)}, not {word!r}.{did_you_mean(word, known, most=1)}"


def _report_missing(member: Member, roots: list[Path], line: int, found: Problems) -> None:
    if not member.required:
        found.warn(line, f"the optional test {member.path} does not exist, and is left out.")
        return
    hint = ""
    if len(found.problems) < 20:  # each suggestion searches every path
        known = [file.relative_to(root).as_posix() for root in roots for file in layout.yaml_files(root, "_archive")]
        moved = [path for path in known if Path(path).stem == Path(member.path).stem]
        hint = f" Did you mean {moved[0]}?" if moved else did_you_mean(member.path, known, most=2)
    found.error(line, f"there is no {member.path} under tests/.{hint}")


def _read_json(found: Problems) -> Node | None:
    """JSON is YAML, whose reader knows lines. It only lacks the escapes for characters above U+FFFF."""
    if (text := read_text(found)) is None:
        return None
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        found.error(error.lineno, f"not valid JSON: {error.msg} at column {error.colno}.")
        return None
    except (RecursionError, ValueError):
        pass  # the YAML reader names the limit
    return read_yaml(found, SURROGATE_PAIR.sub(lambda pair: json.loads(f'"{pair[0]}"'), text).replace("\t", " "))
