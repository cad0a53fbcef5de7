"""A suite: a named, ordered list of case files."""

import os
import re
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from evalrun.cases import layout
from evalrun.cases.keys import Keys
from evalrun.cases.problems import Problems
from evalrun.cases.reading.jsonc import read_jsonc
from evalrun.cases.reading.nodes import Node
from evalrun.cases.reading.shape import fit
from evalrun.errors import did_you_mean

PLACES = ("suites/{}", "config/suites/{}", "config/{}", "config/{}-tests", "config/{}-suite", "config/{}-test")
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
    """Find the suite of that name in an agent's folder."""
    existing = suite_files(folder)
    files = [folder / f"{place.format(name.removesuffix('.json'))}.json" for place in PLACES]
    return next((file for file in files if file in existing), None)


def suite_files(folder: Path) -> list[Path]:
    files = [file for place in ("suites", "config/suites", "config") for file in sorted(folder.glob(f"{place}/*.json"))]
    return [file for file in files if not file.stem.endswith("schema")]


def suite_name(file: Path) -> str:
    return re.sub(r"-(tests?|suite)$", "", file.stem) if file.parent.name == "config" else file.stem


def read_suite(file: Path, roots: list[Path], project_root: Path) -> SuiteFile:
    """Read a suite and find its case files. `roots` are where its paths may start, the agent's own tests/ first."""
    found = Problems(file)
    node = read_jsonc(found)
    result = SuiteFile(found=found, node=node)
    if not node or not (suite := fit(node, Suite, found, "the suite")):
        return result
    listed = node.at("tests")
    count = len(listed.value)
    if not count:
        found.error(listed.line, "the suite has no tests. List case files by their path under tests/.")
    if suite.total_tests not in (None, count):
        found.warn(node.at("totalTests").line, f"`totalTests` is {suite.total_tests}, but it lists {count}.")
    for test in suite.tests:
        member = Member(path=test) if isinstance(test, str) else test
        priority = member.priority.strip().lower()
        if priority not in (*PRIORITIES, ""):
            found.error(listed.line_of(member.priority), _not_among("priority", member.priority, PRIORITIES))
        path = _find_member(member, roots, project_root)
        if not path:
            _report_missing(member, roots, listed.line_of(member.path), found)
        elif path.suffix.lower() not in layout.YAML:
            found.error(listed.line_of(member.path), f"{member.path} is not a .yaml file.")
        elif path in result.members:
            found.warn(listed.line_of(member.path), f"{member.path} is listed twice, and runs once.")
            result.members[path] |= priority == "critical"
        else:
            result.members[path] = priority == "critical"
    return result


def _find_member(member: Member, roots: list[Path], project_root: Path) -> Path | None:
    name = member.path.strip().replace("\\", "/")
    paths = [Path(os.path.normpath(root / name)) for root in roots]
    inside = [path for path in paths if path.is_relative_to(project_root)]
    return next(filter(os.path.isfile, inside), None)


def check_descriptions(suite: SuiteFile) -> None:
    """Hold the keys that only describe to OpenAgentsControl's schema. They change no run, so only `validate` does."""
    if not suite.node or not isinstance(members := suite.node.at("tests").value, list):
        return
    ids = set()
    for node in (suite.node, *members):
        pairs = node.value if isinstance(node.value, dict) else {}
        for key, item in pairs.items():
            text = item.value
            if not text or not isinstance(text, str):
                continue
            if key in FORMS and not re.fullmatch(FORMS[key][0], text):
                suite.found.error(item.line, f"`{key}` must be {FORMS[key][1]}, not {text!r}.")
            elif key == "category" and text not in CATEGORIES:
                suite.found.error(item.line, _not_among(key, text, CATEGORIES))
            elif key == "id":
                if text in ids:
                    suite.found.error(item.line, f"another test has the id {text}. Renumber one.")
                ids.add(text)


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
