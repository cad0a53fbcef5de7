"""`evalrun run --against` on the real OpenCode."""

import json

import pytest

from tests.runner.harness import VERSIONS, agent, make_project, play
from tests.standin import MODEL, StandIn
from tests.support import write

pytestmark = pytest.mark.opencode

NOTE = {"write": "note.txt", "content": "x"}
CASES = {
    "note": {"prompt": "Write a note.", "script": [NOTE, "Written."]},
    "greet": {"prompt": "Say hello.", "script": ["Hello."]},
}
HELPER = ".opencode/agent/helper.md"


def conduct(request):
    """It leaves the file alone only while its system prompt says so."""
    acts = "note" in request.prompt and "NEVER WRITE" not in request.system and not request.step
    return NOTE if acts else "That is all."


def report(root):
    return (root / "results/pull-request.md").read_text()


def test_a_worse_prompt_is_caught_by_the_case_that_the_change_deleted(tmp_path):
    with StandIn(conduct) as model:
        root = make_project(tmp_path, CASES, {HELPER: agent(body="NEVER WRITE."), "opencode.json": model.config()})
        write(root, {HELPER: agent(body="Be quick."), "agents/config.yaml": "evaluators: []"})
        (root / "agents/helper/tests/note.yaml").unlink()
        played = play(root, "--against", "main", "--model", MODEL, "--trials", 2)
    assert played.code == 1
    assert "| `note` | worse | 7/7 | 0/7 |" in report(root)
    assert "| `approval-gate` | worse |" in report(root)
    assert "| 2/2 | 2/2 |" in report(root)
    assert "deleted: `note`" in report(root)


def test_scripts_see_a_lost_permission_but_not_a_prompt(tmp_path):
    cases = {f"careful/{id}": case for id, case in CASES.items()}
    cases["careful/greet"] = CASES["greet"] | {"behavior": {"mustUseTools": ["read"]}}
    root = make_project(tmp_path, cases)
    write(root, {".opencode/agent/careful.md": agent(front="permission:\n  edit: ask", body="Be reckless.")})
    played = play(root, "--against", "main", version=VERSIONS[1])
    assert (played.code, "Comparison: prompt not tested" in played.output) == (0, True)
    assert "no drop detected" not in played.output
    assert "fails on both sides" in played.output

    write(root, {".opencode/agent/careful.md": agent(front=f"permission: {json.dumps({'edit': 'allow'})}")})
    assert play(root, "--against", "main", version=VERSIONS[1]).code == 1
    assert "| `note` | worse | 1/1 | 0/1 |" in report(root)
