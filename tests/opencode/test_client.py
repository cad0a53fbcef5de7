"""What a client does alike on both major versions."""

import asyncio
from types import SimpleNamespace

import pytest

from evalrun.cases.schema import Strategy
from evalrun.cases.turn import Turn
from evalrun.runner.faults import check_finished
from evalrun.runner.limits import Budget
from evalrun.runner.throttle import Throttle
from evalrun.runner.turns import Turns
from evalrun.runner.user import User
from tests.opencode.server import serving
from tests.runner.harness import VERSIONS
from tests.standin import MODEL, StandIn, playing

pytestmark = pytest.mark.opencode

FILES = {
    ".opencode/command/git/push.md": "---\ndescription: Pushes\n---\nPush.\n",
    ".opencode/skills/tidy/SKILL.md": "---\nname: tidy\ndescription: Tidies up\n---\nTidy $ARGUMENTS.\n",
}
SCRIPTS = {
    "Is it so?": ["Yes."],
    "[quick]": [{"skill": "tidy"}, {"bash": "sleep 60"}, "Done."],
    "[slow]": [{"calls": [{"bash": "sleep 60"}, {"skill": "tidy"}]}, "Done."],
}


async def end_early(client, project, prompt):
    session = await client.open(project, project, "build", MODEL)
    throttle = Throttle(jobs=1, delay=0, batch=None, note=print)
    turns = Turns(client, session, User(Strategy()), 100, Budget(None, None), throttle)
    turns.end_after_calls = 1
    activities = {turns.activity}
    client.watchers[str(project)] = lambda event: (turns.on_event(event), activities.add(turns.activity))
    await turns.take(Turn(text=prompt), [])
    return SimpleNamespace(ended_early=turns.ended_early, messages=await turns.messages(), activities=activities)


@pytest.fixture(scope="module", params=VERSIONS)
def seen(request, tmp_path_factory):
    async def look(model):
        folder = tmp_path_factory.mktemp("client")
        async with serving(request.param, folder, model, FILES, questions=True) as (client, project):
            return SimpleNamespace(
                skills=await client.skills(project),
                commands=await client.commands(project),
                models=await client.models(project),
                answer=await client.ask(project, MODEL, 'Be "strict".\nAlways.', "Is it so?"),
                question=model.requests[0],
                quick=await end_early(client, project, "[quick]"),
                slow=await end_early(client, project, "[slow]"),
            )

    with StandIn(playing(SCRIPTS)) as model:
        return asyncio.run(look(model))


def test_skills_commands_and_models_are_listed_from_the_first_request_on(seen):
    assert ("tidy", "Tidies up") in [(skill.name, skill.description) for skill in seen.skills]
    commands = {command.name: command.description for command in seen.commands}
    assert commands["git/push"] == "Pushes"
    assert "tidy" not in commands
    assert (seen.models[MODEL].input_price, seen.models[MODEL].output_price) == (10, 10)


def test_a_question_gives_the_answer_and_its_cost(seen):
    text, usage = seen.answer
    assert (text, usage.input, usage.output, usage.cost) == ("Yes.", 1000, 50, pytest.approx(0.0105))


def test_a_question_has_no_tools_and_a_short_system_prompt(seen):
    assert not seen.question.body.get("tools")
    assert 'Be "strict".\nAlways.' in seen.question.system
    assert "tidy" not in seen.question.system
    assert len(seen.question.system) < 1500


def test_a_trial_that_ends_early_keeps_its_first_calls_and_is_no_error(seen):
    for trial in (seen.quick, seen.slow):
        assert trial.ended_early
        assert trial.messages[1].calls[-1].skill == "tidy"
        assert "Done." not in [message.text for message in trial.messages]
        check_finished(trial.messages, "build", MODEL)


def test_a_trial_says_what_it_is_doing(seen):
    assert {"waiting for the model", "running bash"} <= seen.slow.activities
