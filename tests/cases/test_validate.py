import json

import pytest
import yaml

from evalrun.cases.validation.schemas import schema_files
from tests.cases.support import CASE, agent_file, problems
from tests.support import ROOT, write

CASE_FILE, SUITE, CONFIG = "agents/a/tests/x.yaml", "agents/a/suites/x.json", "agents/a/config.yaml"


@pytest.fixture
def root(repo):
    write(repo, {".opencode/agent/a.md": agent_file(), "agents/a/tests/sub/good.yaml": CASE})
    return repo


def suite(*tests, **keys):
    return json.dumps({**keys, "tests": tests}, indent="\t")


@pytest.mark.parametrize(
    ("path", "text", "line", "severity", "words"),
    [
        (CASE_FILE, "prompt: Hi\nbehavior: {minToolCalls: 0, requiresApproval: false}", 1, "warning", "cannot fail"),
        (CASE_FILE, CASE + "expected_behavior: [Is kind]", 3, "warning", "prose"),
        (CASE_FILE, CASE + "agent: nobody", 3, "warning", "an agent nobody"),
        (CASE_FILE, CASE + "timeout: 60", 3, "warning", "milliseconds"),
        (CASE_FILE, CASE + "attachments: [gone.png]", 3, "warning", "gone.png"),
        (CASE_FILE, "prompt: Hi\nbehavior:\n  mustNotUseTools:\n  - bsah", 4, "warning", "Did you mean bash?"),
        (CASE_FILE, CASE + "evaluators: [tool_usag]", 3, "error", "Did you mean tool-usage?"),
        (
            CASE_FILE,
            "prompts: [Hi, No need to ask.]\nexpectedViolations:\n- {rule: approval-gate, shouldViolate: true}",
            3,
            "warning",
            "waives",
        ),
        (CASE_FILE, "id: x\nprompt: Fix issue #12 today", 2, "error", "ends after 'Fix issue'"),
        (CASE_FILE, "prompts:\n- Hi\n- text: See #3", 3, "error", "ends after 'See'"),
        (
            CASE_FILE,
            CASE + "expectedViolations:\n- {rule: approval-gate, shouldViolate: any, violationType: missing-aproval}",
            4,
            "warning",
            "Did you mean missing-approval?",
        ),
        ("opencode.json", '{\n"model": "é/b"\n"agent": {}}', 3, "error", "not valid JSON"),
        (".opencode/opencode.jsonc", '{"agent": []}', 1, "error", "not an OpenCode config"),
        ("agents/a/stray.yaml", CASE, 1, "warning", "no run reads"),
        ("agents/tests/ownerless.yaml", CASE, 1, "warning", "no run reads"),
        ("agents/rules/mine.py", "from evalrun.rules import rule\ndef (", 2, "error", "Fix the rule file"),
        (SUITE, suite("good.yaml"), 3, "error", "Did you mean sub/good.yaml?"),
        (SUITE, suite({"path": "gone.yaml", "required": False}), 4, "warning", "optional"),
        (SUITE, suite("sub/good.yaml", totalTests=2, name="😀"), 2, "warning", "lists 1"),
        (SUITE, suite("sub/good.yaml", version="1"), 2, "error", "1.0.0"),
        (SUITE, suite({"path": "sub/good.yaml", "priority": "critcal"}), 5, "error", "Did you mean critical?"),
        (SUITE, suite({"path": "sub/good.yaml", "category": "odd"}), 5, "error", "must be one of"),
        (SUITE, suite(), 2, "error", "no tests"),
        (SUITE, '{\n"tests": ["a" "b"]}', 2, "error", "not valid JSON"),
        (CONFIG, "model: a/b\npassThreshold: 75", 2, "error", "Did you mean pass_threshold?"),
        (CONFIG, "success:\n  pass_rate: 0.9", 2, "error", "write 90"),
        (CONFIG, "workspace: ../other", 1, "error", "out of the project"),
        (CONFIG, "scoring: {approval_gate: 40}\nreporting: {a: b}", 2, "warning", "no effect"),
        ("agents/a/sessions/s/expected.yaml", "rules: {delegation: pass}", 1, "error", "session.json"),
        (".opencode/agent/b.md", agent_file("permissions:", "  bash: deny"), 2, "warning", "Rename it"),
    ],
)
def test_each_kind_of_problem(root, path, text, line, severity, words):
    write(root, {path: text})
    [(name, *found, message)] = problems(root)
    assert (name, *found) == (path.rpartition("/")[2], line, severity)
    assert words in message


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (CASE_FILE, "prompt: Hi\nbehavior: {minMessages: 3}"),
        (
            CASE_FILE,
            "prompts:\n- |\n  Fix #13\n- {text: 'And #12', means: request}\n- Yes # 14\nbehavior: {maxToolCalls: 0}",
        ),
        ("opencode.json", '\ufeff{"agent": {"b": {"prompt": "Hi"},}} // mine\r\n'),
    ],
)
def test_what_only_looks_like_a_problem(root, path, text):
    write(root, {path: text})
    assert problems(root) == problems(root, path) == []


def test_all_problems_in_one_pass(root, evalrun):
    write(
        root, {CASE_FILE: 'promt: \\e[31m\ntimeout: soon\n"\\e[31m": 1', CONFIG: "approval: words", SUITE: suite("x")}
    )
    done = evalrun(root, "validate")
    places = [line.partition(": ")[0] for line in done.stdout.splitlines()[:-1]]
    assert places == [f"{CONFIG}:1", f"{SUITE}:3", *(f"{CASE_FILE}:{line}" for line in (1, 1, 2, 3))]
    assert done.returncode == 2
    assert "\x1b" not in done.stdout


def test_warnings_pass_unless_strict(root, evalrun):
    write(root, {CASE_FILE: "prompt: Hi"})
    assert [evalrun(root, "validate", *flags).returncode for flags in ([], ["--strict"])] == [0, 2]


def test_paths_narrow_it_and_reach_what_is_set_aside(root):
    write(root, {"agents/a/tests/_archive/old.yaml": "id: a", "elsewhere/loose.yaml": "id: b"})
    assert problems(root) == problems(root, "agents/a") == []
    assert [found[0] for found in problems(root, "agents/a/tests/_archive", "elsewhere")] == ["old.yaml", "loose.yaml"]


def test_the_schemas_are_current():
    """`evalrun validate --schemas schemas` renews them."""
    assert {file.name: file.read_text() for file in (ROOT / "schemas").iterdir()} == schema_files()


def test_the_validate_hook_runs(root, evalrun):
    hooks = {hook["id"]: hook["entry"] for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())}
    assert "in 1 agent file, 1 case." in evalrun(root, *hooks["evalrun-validate"].split()[1:]).stdout
