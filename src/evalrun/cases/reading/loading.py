"""Reads a file of cases, or a recording's expected.yaml."""

import re
from collections import defaultdict
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict, replace

from evalrun.cases.config import rule_name
from evalrun.cases.hashing import case_hash
from evalrun.cases.problems import Problems
from evalrun.cases.reading.checks import check_case
from evalrun.cases.reading.forms import Assertion, CaseList, Debug, Expectation, ExpectedBehavior, WrittenCase
from evalrun.cases.reading.nodes import Node, read_text, read_yaml
from evalrun.cases.reading.normalise import normalise
from evalrun.cases.reading.outcomes import check_outcomes
from evalrun.cases.reading.references import find_fixture
from evalrun.cases.reading.shape import fit
from evalrun.cases.schema import Case
from evalrun.cases.tables.expand import expand

LIST_KEYS = ("tests", "test_cases")
SESSION, EXPECTED = "session.json", "expected.yaml"
# As in `prompt: Fix issue #12`. It gives the text before the sign.
CUT_BY_A_COMMENT = re.compile(r"^ *+(?:- )?+(?:(?:prompt|input|text): ++)?+([^#\n]+) #\d", re.MULTILINE)
NEEDED_BY_ASSERTION = {
    "tool_called": "tool",
    "tool_usage": "tools",
    "output_contains": "value",
    "context_loaded": "contexts",
}


class Loaded(Struct, kw_only=True):
    """A case, and what else its file says about it."""

    case: Case
    node: Node
    skip: str = ""  # why no agent could pass it
    table_id: str | None = None  # for a row of `each:`, the id that all its rows share
    debug: Debug | None = None
    rules: dict[str, str] = {}  # of a recording
    inputs: dict[str, Path] = {}  # of a skill's case, by their path in the workspace
    baseline: Case | None = None  # a skill's case, where its file says how to play it without the skill

    @property
    def hash(self) -> str:
        return case_hash(self.case, self.inputs, self.debug)


class CaseFile(Struct):
    """The cases of one file. With an error among its problems, they are only what could be made out."""

    found: Problems
    cases: list[Loaded] = []


def read_cases(file: Path, root: Path | None = None, text: str | None = None) -> CaseFile:
    """Read the file, or `text` in its place. The paths in a case start at the file's folder, or else at `root`."""
    found = Problems(file)
    text = read_text(found) if text is None else text
    if text is None or not (document := read_yaml(found, text)):
        return CaseFile(found)
    cut_lines = {match[1] for match in CUT_BY_A_COMMENT.finditer(text)} if " #" in text else set()
    cases = []
    for number, node in enumerate(_case_nodes(document, found), 1):
        default_id = file.stem if node is document else f"{file.stem}-{number}"
        _check_whole_prompts(node, cut_lines, found)
        if node.has("each"):
            cases += _read_table(node, default_id, root, found)
        elif loaded := _read_case(node, default_id, root, found):
            cases.append(loaded)
    _check_ids(cases, found)
    return CaseFile(found, cases)


def _read_case(node: Node, default_id: str, root: Path | None, found: Problems) -> Loaded | None:
    if not (written := fit(node, WrittenCase, found, "a case")):
        return None
    written.id = written.id.strip() or default_id
    loaded = Loaded(case=normalise(written), node=node, debug=written.behavior.debug)
    _check_form(written, loaded, found)
    _check_debug(node, found)
    check_case(loaded.case, node, found)
    check_outcomes(loaded.case, node, found)
    if written.fixture is not None:
        loaded.case.fixture = find_fixture(written.fixture, root, node.at("fixture").line, found)
    return loaded


def _read_table(node: Node, default_id: str, root: Path | None, found: Problems) -> list[Loaded]:
    """Read the case once for each row. A problem that not all rows have names the first row that has it."""
    own_id = node.at("id").value if node.has("id") else ""
    table_id = (own_id.strip() if isinstance(own_id, str) else "") or default_id
    rows = expand(node, table_id, root, found)
    cases = []
    places = defaultdict(list)
    for row in rows:
        of_row = Problems(found.file)
        if loaded := _read_case(row.node, table_id, root, of_row):
            loaded.table_id = table_id
            cases.append(loaded)
        for problem in set(of_row.problems):
            places[problem].append(row.place)
    for problem, (first, *others) in places.items():
        in_all_rows = 1 + len(others) == len(rows)
        message = problem.message if in_all_rows else f"{problem.message} The row is at {first}."
        found.problems.append(replace(problem, message=message))
    return cases


def read_expectation(file: Path) -> CaseFile:
    """Read the expected.yaml of a recorded session, as a case with no prompts."""
    found = Problems(file)
    if not file.with_name(SESSION).is_file():
        found.error(1, f"{SESSION} is missing beside it. Save one with `opencode export`.")
    node = read_yaml(found)
    if not node or not (expected := fit(node, Expectation, found, "an expectation")):
        return CaseFile(found)
    keys = asdict(expected)
    rules = {rule_name(name): outcome for name, outcome in keys.pop("rules").items()}
    case = normalise(WrittenCase(**keys))
    case.id = case.id or file.parent.name
    _check_debug(node, found)
    check_case(case, node, found)
    return CaseFile(found, [Loaded(case=case, node=node, rules=rules, debug=expected.behavior.debug)])


def _case_nodes(document: Node, found: Problems) -> list[Node]:
    """A file is one case, a list of cases, or a map with such a list."""
    nodes = []
    if isinstance(document.value, list):
        nodes = document.value
    elif isinstance(document.value, dict) and any(map(document.has, LIST_KEYS)):
        other_keys = {}
        for key, node in document.value.items():
            if key in LIST_KEYS and isinstance(node.value, list):
                nodes += node.value
            else:
                other_keys[key] = node
        fit(Node(other_keys, 1), CaseList, found, "the list")
    elif document.value:
        nodes = [document]
    if not nodes:
        found.error(document.line, "the file holds no case. Give it a `prompt:`, or delete it.")
    return nodes


def _check_ids(cases: list[Loaded], found: Problems) -> None:
    ids = set()
    for loaded in cases:
        if loaded.case.id in ids:
            line = loaded.node.at("id").line
            found.error(line, f"another case in this file has the id {loaded.case.id}. Rename one.")
        ids.add(loaded.case.id)


def _check_debug(node: Node, found: Problems) -> None:
    """OpenAgentsControl's files must load, but a switch that nothing reads must not seem to work."""
    if node.at("behavior").has("debug"):
        found.warn(node.at("behavior", "debug").line, "`debug` has no effect: every trial's transcript is kept.")


def _check_form(written: WrittenCase, loaded: Loaded, found: Problems) -> None:
    node, case = loaded.node, loaded.case
    given = [key for key in ("prompts", "prompt", "input") if node.has(key) and node.at(key).data() not in (None, [])]
    if not given:
        found.error(node.line, "the case has no prompt. Add `prompt:`, or `prompts:` for several turns.")
    elif given[1:] and given[0] == "prompts":
        found.warn(node.at(given[1]).line, f"`{given[1]}` is not sent, as the case has `prompts`. Keep one.")
    elif given[1:]:
        found.error(node.at("input").line, "`input` and `prompt` are the same key. Keep one.")
    for key in ("assertions", "expectations"):
        for index, assertion in enumerate(getattr(written, key)):
            if _is_blank(assertion):
                found.error(node.at(key, index).line, f"it needs `{NEEDED_BY_ASSERTION[assertion.type]}`.")
    if written.expected_behavior and not isinstance(written.expected_behavior, ExpectedBehavior):
        found.warn(node.at("expected_behavior").line, "`expected_behavior` is prose, which is not checked.")
    if written.expected and written.expected.notes:
        found.warn(node.at("expected", "notes").line, "`notes` is prose, which is not checked.")
    names_a_rule = any(expected.should_violate is True for expected in case.expected_violations)
    if written.expected and not written.expected.passes and not names_a_rule:
        loaded.skip = "`pass: false` does not say what must go wrong. Name a rule with `shouldViolate: true`."
        found.warn(node.at("expected", "pass").line, f"the case is skipped: {loaded.skip}")


def _check_whole_prompts(case: Node, cut_lines: set[str], found: Problems) -> None:
    if not cut_lines:
        return
    listed = case.at("prompts").value
    turns = [case.at("prompt"), case.at("input"), *(listed if isinstance(listed, list) else [])]
    for turn in turns:
        node = turn.at("text")
        if isinstance(node.value, str) and node.value in cut_lines:
            ending = node.value[-30:]
            found.error(
                node.line, f"YAML takes the # for a comment, so the prompt ends after {ending!r}. Put it in quotes."
            )


def _is_blank(assertion: Assertion) -> bool:
    return not (assertion.tool or assertion.tools or assertion.value or assertion.contexts)
