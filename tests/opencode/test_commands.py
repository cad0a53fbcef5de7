"""A turn such as `/commit fix the typo` runs that command or skill."""

import json

import pytest

from tests.runner.harness import VERSIONS, agent, make_project, play
from tests.standin import MODEL, StandIn

pytestmark = pytest.mark.opencode

WRITE = {"write": "a.txt", "content": "a"}
SKILL = "---\nname: tidy\ndescription: Tidies up\n---\nRun awk '{print $1}' on it.\n"
ODD = "It costs $8K, or $1 and !`echo ran`."


def command(body, front=""):
    return f"---\ndescription: A command\n{front}\n---\n{body}\n"


FILES = {
    ".opencode/command/git/commit.md": command("Commit $1 as $2. Here: !`cat own.txt`", "model: local/dear"),
    ".opencode/command/other.md": command("Look at $ARGUMENTS.", "agent: careful"),
    ".opencode/commands/side.md": command("Write $ARGUMENTS. No need to ask.", "agent: worker"),
    ".opencode/skills/tidy-up/SKILL.md": SKILL,
    ".opencode/agent/worker.md": agent("subagent", "model: local/dear"),
}


@pytest.fixture(scope="module", params=VERSIONS)
def real(request, tmp_path_factory):
    """On a stand-in, to see what a model is sent."""
    cases = {
        "one": {"prompt": '/git/commit "the fix" a typo', "files": {"own.txt": "first"}},
        "two": {"prompt": "/git/commit it", "files": {"own.txt": "second"}},
        "agent": {"prompts": ["/other this", "And now?"]},
        "json": {"prompt": "/listed now"},
        "skill": {"prompt": "/tidy the attic"},
        "forced": {"prompts": [{"text": ODD, "skill": "tidy-up"}]},
        "unknown": {"prompt": "/etc/hosts is what?"},
    }
    with StandIn(lambda _: "Done.") as model:
        config = json.loads(model.config(command={"listed": {"template": "Listed $1.", "model": "local/dear"}}))
        config["provider"]["local"]["models"]["dear"] = {}
        root = make_project(tmp_path_factory.mktemp("commands"), cases, FILES | {"opencode.json": json.dumps(config)})
        played = play(root, "--model", MODEL, "--jobs", 2, version=request.param)
    played.requests = model.requests
    return played


def sent(run, words):
    return next(text for request in run.requests if words in (text := "\n".join(request.texts("user"))))


def messages(run, id):
    return run.trials[id].transcript.messages


def test_every_turn_is_played(real):
    assert set(real.statuses.values()) == {"pass"}


def test_arguments_and_shell_commands_are_expanded_in_the_trials_own_workspace(real):
    assert sent(real, "the fix") == "Commit the fix as a typo. Here: first"
    assert sent(real, "Commit it") == "Commit it as . Here: second"
    assert messages(real, "two")[0].command == "/git/commit it"
    assert messages(real, "json")[0].text == "Listed now."


def test_a_pinned_model_causes_no_bill(real):
    assert {request.body["model"] for request in real.requests} == {"standin"}


def test_a_commands_agent_lasts_for_its_turn(real):
    assert [message.agent for message in messages(real, "agent") if message.role == "agent"] == ["careful", "helper"]


def test_a_skill_is_run_by_its_name(real):
    assert "Run awk" in sent(real, "the attic")
    assert messages(real, "skill")[0].text == "/tidy the attic"
    assert [(call.skill, call.by_user) for call in real.calls("skill")] == [("tidy", True)]


def test_a_forced_skill_leaves_the_prompt_and_itself_whole(real):
    text = sent(real, ODD)
    assert "{print $1}" in text
    assert ".opencode/skills/tidy-up" in text
    assert [call.skill for call in real.calls("forced")] == ["tidy"]


def test_an_unknown_name_is_plain_text(real):
    assert sent(real, "/etc/hosts") == "/etc/hosts is what?"


@pytest.mark.parametrize("version", VERSIONS)
def test_scripts_play_subtasks_and_skills(tmp_path, version):
    cases = {
        "short": {"prompt": "/side a.txt", "script": [WRITE, "Written."]},
        "long": {"prompts": ["/side a.txt", "Thanks."], "script": [WRITE, "Written.", "It is written.", "Welcome."]},
        "recorded": {"prompt": "/side a.txt", "script": [{"task": "worker", "script": [WRITE, "Written."]}, "Good."]},
        "skills": {"prompt": "Tidy.", "script": [{"skill": "tidy"}, {"skill": "tidy-up"}, "Tidied."]},
    }
    run = play(make_project(tmp_path, cases, FILES), "--jobs", 1, version=version)
    assert set(run.statuses.values()) == {"pass"}
    assert "does not fit" not in run.output
    for id, replies in [("short", ["Written."]), ("long", ["It is written.", "Welcome."]), ("recorded", ["Good."])]:
        task, write = run.calls(id)
        assert (task.subagent, task.by_user, write.tool) == ("worker", True, "write")
        assert messages(run, id)[0].text == "Write a.txt. No need to ask."
        assert [message.text for message in messages(run, id) if message.role == "agent" and message.text] == replies
    assert [(call.skill, call.status) for call in run.calls("skills")] == [("tidy", "ok")] * 2
