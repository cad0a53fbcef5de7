import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalrun.cases.problems import Problems
from evalrun.cases.reading.jsonc import read_jsonc
from evalrun.cases.schema import OutcomeCheck
from tests.cases.support import CASE, chosen, plan, problems
from tests.support import write

FILE = "agents/build/tests/a.yaml"


def test_a_bare_string_is_a_command_or_a_sentence(tmp_path):
    write(tmp_path, {FILE: "prompt: Hi\nsetup: true\nrubric: It is kind\nverify: [true, {run: ls, files: {a: b}}]"})
    case = plan(tmp_path).entries[0].case
    assert case.verify == [OutcomeCheck(run="true"), OutcomeCheck(run="ls", files={"a": "b"})]
    assert (case.setup, case.rubric) == ("true", ["It is kind"])
    assert not problems(tmp_path)


@pytest.mark.parametrize("folder", ["agents/build/tests/app", "app"])
def test_a_fixture_counts_by_its_content_wherever_the_project_lies(tmp_path, folder):
    one, other = tmp_path / "one", tmp_path / "other"
    write(one, {FILE: f"{CASE}fixture: app", f"{folder}/a.txt": "a"})
    shutil.copytree(one, other)
    write(other, {f"{folder}/__pycache__/a.pyc": "left behind"})
    [entry] = plan(one).entries
    assert entry.case.fixture == str(one / folder)
    assert plan(other).entries[0].hash == entry.hash
    write(other, {f"{folder}/a.txt": "ab"})
    assert plan(other).entries[0].hash != entry.hash


def test_a_fixtures_files_are_no_cases(tmp_path):
    files = {
        "tests/app/ci.yaml": "on: push",
        "tests/app/b.yaml": CASE,
        "api/config.yaml": "port: 1",
        "api/tests/c.yaml": CASE,
    }
    write(tmp_path / "agents/build", files | {"tests/d.yaml": f"{CASE}fixture: ../api"})
    write(tmp_path, {FILE: f"{CASE}fixture: app"})
    assert chosen(tmp_path) == [("build", "a"), ("build", "d")]
    assert not problems(tmp_path)


def test_hashes_are_those_that_histories_hold(tmp_path):
    debug = "prompt: Hi\nbehavior: {maxCost: 1, debug: {logToolDetails: true}}"
    write(tmp_path, {FILE: CASE, "agents/build/tests/b.yaml": debug})
    assert [entry.hash for entry in plan(tmp_path).entries] == ["e46b263d", "781687b3"]


@pytest.mark.parametrize(
    ("keys", "severity", "words"),
    [
        ("fixture: ap", "error", "Did you mean app?"),
        ("fixture: app/a.txt", "error", "is a file"),
        ("fixture: .", "error", "holds this case"),
        ("fixture: /etc", "error", "out of the project"),
        ("fixture: link", "error", "out of the project"),
        ("setup: ' '", "error", "is empty"),
        ("verify: [{files: {a: b}}]", "error", "needs `run`"),
        ("verify: [{run: ls, files: {../a: b}}]", "error", "out of the workspace"),
        ("verify: [{run: ls, timeout: 30}]", "warning", "milliseconds"),
        ("rubric: ['']", "error", "is empty"),
        ("trigger: true", "error", "needs `behavior.mustLoadSkills`"),
        ("trials: 0", "error", "from 1 to"),
    ],
)
def test_each_fault_is_named(repo, keys, severity, words):
    write(repo, {FILE: f"{CASE}{keys}", "app/a.txt": "a"})
    (repo / "link").symlink_to(repo.parent)
    (repo / FILE).with_name("link").symlink_to(repo.parent / "nowhere")
    [(_, *found, message)] = problems(repo)
    assert found == [3, severity]
    assert words in message


def test_a_switch_that_nothing_reads_loads_with_a_warning(tmp_path):
    write(tmp_path, {FILE: "prompt: Hi\nbehavior:\n  mustUseTools: [read]\n  debug: {logToolDetails: true}"})
    [(_, *found, message)] = problems(tmp_path)
    assert found == [4, "warning"]
    assert "no effect" in message


@pytest.mark.parametrize(
    ("prompt", "words"),
    [
        ("/commit fix it", None),
        ("/git/push", None),
        ("/from-config", None),
        ("/notes now", None),
        ("/init", None),
        ("/api/users is slow", None),
        ("/comit fix it", "Did you mean commit?"),
        ("/unplaced", "sent as text"),
    ],
)
def test_an_unknown_slash_command_is_a_warning(repo, prompt, words):
    files = {".opencode/command/commit.md": "Commit.", ".opencode/commands/git/push.md": "Push."}
    files |= {".claude/skills/notes/SKILL.md": "Notes.", "skills/unplaced/SKILL.md": "Not found by OpenCode."}
    files |= {"opencode.json": '{"command": {"from-config": {"template": "x"}}}'}
    write(repo, files | {FILE: f"prompts:\n- Hi\n- {prompt}\nverify: ls"})
    found = [(line, severity, words in message) for _, line, severity, message in problems(repo)]
    assert found == ([(3, "warning", True)] if words else [])


def test_a_suite_may_have_comments(tmp_path):
    lines = ["{ // core", '"tests": [', '/* "b.yaml", */', '"a.yaml",', '{"path": "c.yaml", "required": false},', "],}"]
    suite = "\ufeff" + "\r\n".join(lines)
    write(tmp_path, {FILE: CASE, "agents/build/suites/core.json": suite})
    assert chosen(tmp_path, tier="core") == [("build", "a")]
    assert [found[:3] for found in problems(tmp_path)] == [("core.json", 5, "warning")]


TEXT = st.text() | st.text("\"'\\/*[]{},: \n")
DATA = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**9), 10**9) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
)


@given(DATA, st.booleans())
def test_json_comes_back_as_it_was(tmp_path_factory, data, ascii_only):
    text = json.dumps(data, indent=1, ensure_ascii=ascii_only).replace("\n", ' // "it\'s" [\n')
    assert read_jsonc(Problems(tmp_path_factory.getbasetemp()), text).data() == data


@pytest.mark.parametrize(
    ("command", "warns"),
    [
        ("npm test || true", True),
        ("grep -q a b || echo missing", True),
        ("npm test | head -5", True),
        ("npm test | tail -5", False),
        ("grep -q a b || { echo missing; exit 1; }", False),
        ("test -f a && exit 1 || true", False),
        ('test "$(ls | wc -l)" = 2', False),
    ],
)
def test_a_check_that_hides_its_failure_gets_a_warning(tmp_path, command, warns):
    write(tmp_path, {FILE: json.dumps({"prompt": "Hi", "verify": command})})
    assert ["hides a failure" in message for *_, message in problems(tmp_path)] == [True] * warns


def test_an_empty_cell_is_no_expectation(tmp_path):
    rows = [{"id": "full", "word": "tea"}, {"id": "gap", "word": ""}]
    case = {"prompt": "Hi", "each": rows, "behavior": {"expectedResponse": {"contains": ["{{word}}"]}}}
    write(tmp_path, {FILE: json.dumps(case)})
    assert any("empty text that a-gap expects" in message for *_, message in problems(tmp_path))
