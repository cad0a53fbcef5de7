"""Reads a file of cases, or a recording's expected.yaml."""

import re
from pathlib import Path

from msgspec import Struct

from evalrun.cases.config import rule_name
from evalrun.cases.problems import Problems
from evalrun.cases.reading.checks import check_case
from evalrun.cases.reading.forms import Assertion, CaseList, Expectation, ExpectedBehavior, WrittenCase
from evalrun.cases.reading.nodes import Node, read_text, read_yaml
from evalrun.cases.reading.normalise import fold
from evalrun.cases.reading.outcomes import check_outcomes
from evalrun.cases.reading.references import find_fixture
from evalrun.cases.reading.shape import fit
from evalrun.cases.schema import Case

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


class Loaded(Struct):
    case: Case
    node: Node
    skip: str = ""  # why no agent could pass it
    rules: dict[str, str] = {}  # of a recording
    inputs: dict[str, Path] = {}  # of a skill's case, by their path in the workspace
    baseline: Case | None = None  # a skill's case, where its file says how to play it without the skill


class CaseFile(Struct):
    """With an error among the findings, the cases are only what could be made out."""

    found: Problems
    cases: list[Loaded] = []


def read_cases(file: Path, root: Path | None = None, text: str | None = None) -> CaseFile:
    """Read the file, or `text` in its place. The paths in a case start at the file's folder, or else at `root`."""
    found = Problems(file)
    result = CaseFile(found)
    text = read_text(found) if text is None else text
    if text is None or not (document := read_yaml(found, text)):
        return result
    cut_lines = {match[1] for match in CUT_BY_A_COMMENT.finditer(text)} if " #" in text else set()
    ids = set()
    for number, node in enumerate(_case_nodes(document, found), 1):
        if not (written := fit(node, WrittenCase, found, "a case")):
            continue
        written.id = written.id.strip() or (file.stem if node is document else f"{file.stem}-{number}")
        if written.id in ids:
            found.error(node.at("id").line, f"another case in this file has the id {written.id}. Rename one.")
        ids.add(written.id)
        loaded = Loaded(case=fold(written), node=node)
        _check_form(written, loaded, found)
        _check_whole_prompts(loaded, cut_lines, found)
        check_case(loaded.case, node, found)
        check_outcomes(loaded.case, node, found)
        if written.fixture is not None:
            loaded.case.fixture = find_fixture(written.fixture, root, node.at("fixture").line, found)
        result.cases.append(loaded)
    return result


def read_expectation(file: Path) -> CaseFile:
    result = CaseFile(Problems(file))
    if not file.with_name(SESSION).is_file():
        result.found.error(1, f"{SESSION} is missing beside it. Save one with `opencode export`.")
    node = read_yaml(result.found)
    if node and (expected := fit(node, Expectation, result.found, "an expectation")):
        keys = {name: getattr(expected, name) for name in expected.__struct_fields__ if name != "rules"}
        case = fold(WrittenCase(**keys))
        case.id = case.id or file.parent.name
        check_case(case, node, result.found)
        result.cases.append(Loaded(case, node, rules={rule_name(k): v for k, v in expected.rules.items()}))
    return result


def _case_nodes(root: Node, found: Problems) -> list[Node]:
    if isinstance(root.value, list):
        nodes = root.value
    elif isinstance(root.value, dict) and any(map(root.has, LIST_KEYS)):
        lists = {key: node.value for key, node in root.value.items() if key in LIST_KEYS}
        lists = {key: items for key, items in lists.items() if isinstance(items, list)}
        fit(Node({key: node for key, node in root.value.items() if key not in lists}, 1), CaseList, found, "the list")
        nodes = [node for items in lists.values() for node in items if isinstance(node, Node)]
    else:
        nodes = [root] if root.value else []
    if not nodes:
        found.error(root.line, "the file holds no case. Give it a `prompt:`, or delete it.")
    return nodes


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


def _check_whole_prompts(loaded: Loaded, cut_lines: set[str], found: Problems) -> None:
    for turn in loaded.case.prompts:
        if turn.text in cut_lines:
            message = f"YAML takes the # for a comment, so the prompt ends after {turn.text[-30:]!r}. Put it in quotes."
            found.error(loaded.node.line_of(turn.text), message)


def _is_blank(assertion: Assertion) -> bool:
    return not (assertion.tool or assertion.tools or assertion.value or assertion.contexts)
