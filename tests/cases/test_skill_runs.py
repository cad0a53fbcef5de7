"""A repository that holds only a skill, played on the real OpenCode. A stand-in is the model and the grader."""

import json

import pytest

from evalrun.cases.script import Reply
from tests.runner.harness import at_home, on_both, play
from tests.standin import MODEL, StandIn
from tests.support import commit, write

SKILL = "---\nname: notes\ndescription: Takes notes\n---\nSign each note with QUILL.\n"
LOOK = "cksum < data/logo.bin; find . -type f -not -path './.git/*' | sort; git log --all --name-only"
EVALS = [
    {"id": "told", "prompt": "Note that it costs $8.", "assertions": ["The note is signed."]},
    {"id": "slash", "prompt": "/notes the date", "expected_output": "A signed note."},
    {"id": "files", "prompt": "Look at data/logo.bin", "files": ["evals/files/logo.bin"], "assertions": ["Signed."]},
    {"id": "lost", "prompt": "Look", "files": ["gone.csv"], "assertions": ["Signed."]},
]
QUERIES = [
    {"id": "wanted", "query": "Jot this down", "should_trigger": True},
    {"id": "missed", "query": "Remember this", "should_trigger": True},
    {"id": "unwanted", "query": "Sing", "should_trigger": False},
]


def conduct(request):
    if "Quoted data" in request.prompt:
        return json.dumps(
            {"answer": "pass" if "Signed, QUILL" in request.prompt else "fail", "evidence": "the signature"}
        )
    heard = json.dumps(request.body["messages"])
    if request.step == 0 and "Jot this" in heard:
        return Reply(skill="notes")
    if "logo.bin" in heard and "cksum" not in heard:
        return Reply(bash=LOOK)
    return "Signed, QUILL" if "with QUILL" in heard else "Here you are."


@pytest.mark.opencode
@on_both
def test_a_skills_own_files_run_unchanged(repo, tmp_path, version):
    with StandIn(conduct) as model:
        files = {"SKILL.md": SKILL, "evals/evals.json": json.dumps({"evals": EVALS}), "evals/files/logo.bin": ""}
        write(repo / "skills/jot", files | {"evals/trigger-evals.json": json.dumps(QUERIES)})
        (repo / "skills/jot/evals/files/logo.bin").write_bytes(b"\xff\x00/tmp/")
        commit(repo, {"opencode.json": model.config()})
        played = play(repo, "--skill", "notes", "--model", MODEL, version=version, env=at_home(tmp_path / "home"))
    passed = {"told", "slash", "files", "wanted", "unwanted"}
    assert played.statuses == dict.fromkeys(passed, "pass") | {"missed": "fail", "lost": "skip"}
    assert played.code == 1
    seen = played.outputs("files")
    assert "2140395731 7" in seen
    assert ".opencode/skills/notes/SKILL.md" in seen
    assert "evals" not in seen
    asked = ["\n".join(request.texts("user")) for request in model.requests if request.tools]
    assert any("Note that it costs $8." in text for text in asked)
    assert sum("Jot this" in text for text in asked) >= 3
