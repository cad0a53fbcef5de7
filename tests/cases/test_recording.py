import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalrun.cases.recording import save_script, script_of
from evalrun.cases.rewrite import set_script
from evalrun.cases.script import Reply
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.transcript.model import Call, Message, Text, Transcript
from evalrun.transcript.tools import new_call
from tests.cases.support import plan

DONE = Transcript([Message("user", [Text("Hi")]), Message("agent", [Text("Done.")])])


def case_file(root, text):
    file = root / "agents/build/tests/a.yaml"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode())
    return file, plan(root, cases=["a"]).entries[0]


def call(name, **arguments):
    return new_call(name, arguments, "/work")


def test_calls_take_the_short_form():
    task = call("task", subagent_type="coder", prompt="Go")
    task.messages = [Message("user"), Message("agent", [call("write", filePath="/work/b", content="x")])]
    patch = "*** Begin Patch\n*** Add File: c\n+new\n*** Update File: d\n@@\n same\n-old\n+new\n*** End Patch"
    parts = [
        [Text("Looking."), call("read", filePath="/work/a")],
        [call("grep", pattern="x", path="/work/src", include="*.py"), call("glob", pattern="*")],
        [call("edit", filePath="a", oldString="1", newString="2")],
        [call("shell", command="ls", workdir="/work/src")],
        [task],
        [call("apply_patch", patchText=patch)],
        [call("webfetch", url="u")],
        [Text("Done.")],
    ]
    assert msgspec.to_builtins(script_of([Message("agent", it) for it in parts])) == [
        {"say": "Looking.", "read": "a"},
        {"calls": [{"grep": "x", "path": "src", "input": {"include": "*.py"}}, {"glob": "*"}]},
        {"edit": "a", "old": "1", "new": "2"},
        {"bash": "ls", "path": "src"},
        {"task": "coder", "prompt": "Go", "script": [{"write": "b", "content": "x"}]},
        {"calls": [{"write": "c", "content": "new\n"}, {"edit": "d", "old": "same\nold", "new": "same\nnew"}]},
        {"tool": "webfetch", "input": {"url": "u"}},
        "Done.",
    ]


def test_only_a_skill_that_the_model_chose_is_a_step():
    forced, chosen = Call("skill", skill="a", by_user=True), Call("skill", skill="b")
    assert script_of([Message("agent", [forced]), Message("agent", [chosen])]) == [Reply(skill="b")]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# top\nprompt: Hi # why\n\n# end\n", "# top\nprompt: Hi # why\nscript:\n  - Done.\nMARK\n\n# end\n"),
        (
            "script:\n- Old\n# mine\n- |\n  # text\n\n# next\nprompt: Hi\nrecordedPrompt: old\n",
            "script:\n  - Done.\n\n# next\nprompt: Hi\nMARK\n",
        ),
        ("\ufeffprompt: Hi\r\nscript: [\r\n Old,\r\n]", "\ufeffprompt: Hi\r\nscript:\r\n  - Done.\r\nMARK\r\n"),
        ("id: a\nprompt: |\n  Hi", "id: a\nscript:\n  - Done.\nMARK\nprompt: |\n  Hi"),
        (
            "tests:\n  - script: [Old]\n    id: a\n    prompt: Hi\n  - {id: b, prompt: Ho}\n",
            "tests:\n  - script:\n      - Done.\n    id: a\n    prompt: Hi\n    MARK\n  - {id: b, prompt: Ho}\n",
        ),
    ],
)
def test_only_the_script_changes(tmp_path, before, after):
    file, entry = case_file(tmp_path, before)
    entry.agent.prompt_hash = "abc"
    save_script(Project(tmp_path), entry, DONE)
    assert file.read_bytes().decode() == after.replace("MARK", "recordedPrompt: abc")
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    ("played", "now"),
    [
        ("prompt: Hi", "prompt: Edited meanwhile"),
        ("{prompt: Hi}", None),
        ("- id: a\n  prompt: Hi\n  script: &s [Old]\n- {id: b, prompt: Ho, script: *s}", None),
    ],
)
def test_a_file_that_cannot_take_it_is_left_alone(tmp_path, played, now):
    file, entry = case_file(tmp_path, played)
    file.write_text(now or played)
    with pytest.raises(InputError, match=r"a\.yaml"):
        save_script(Project(tmp_path), entry, DONE)
    assert file.read_text() == (now or played)


TEXT = st.text() | st.text(" \n\t\r#:-'\"|a\x85\u2028") | st.sampled_from(["yes", "null", "~", "1e5", "0o7", "<<"])


@given(TEXT, TEXT)
def test_any_text_comes_back_as_it_was(tmp_path_factory, words, content):
    root = tmp_path_factory.getbasetemp() / "recorded"
    _, entry = case_file(root, "- id: a\n  script: [Old]\n  prompt: Hi\n")
    script = [Reply(say=words, write="a", content=content), Reply(tool="x", input={"text": content, "n": 1.5})]
    for _ in range(2):
        set_script(root, entry, script)
    assert plan(root).entries[0].case.script == script
