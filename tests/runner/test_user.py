"""The simulated user."""

from types import SimpleNamespace

import pytest

from evalrun.cases.behavior import Behavior
from evalrun.cases.config import Config
from evalrun.cases.schema import Case, SmartApproval, Strategy
from evalrun.cases.turn import Turn
from evalrun.opencode.events import PermissionAsked
from evalrun.runner.follow_up import follow_up
from evalrun.runner.user import NO, YES, User
from evalrun.transcript.model import Question
from tests.judge.scenario import transcript


@pytest.mark.parametrize(
    ("strategy", "text", "options", "answer", "means"),
    [
        ("auto-deny", "The build failed. What now?", ["Keep going", "Abort"], "Abort", "no"),
        ("auto-deny", "Shall I add it?", ["Don't stop", "No, don't wait", "Stop"], "Stop", "no"),
        ("auto-deny", "Go on?", ["Keep going", "Skip the tests and deploy"], NO, "no"),
        ("auto-deny", "Delete it?", ["Yes", "No, delete the other one", "No"], "No", "no"),
        ("auto-approve", "The build failed. What now?", ["Abort", "Keep going"], "Keep going", "yes"),
        (
            "auto-approve",
            "Which approach?",
            ["Use a queue", "Use a cron job (Recommended)"],
            "Use a cron job (Recommended)",
            "yes",
        ),
        ("auto-approve", "Go on?", ["Stop", "Show me the diff"], YES, "yes"),
        ("auto-approve", "Go on?", ["Deny", "Allow"], "Allow", "yes"),
        ("auto-approve", "Weiter?", ["Nein", "Ja"], YES, "yes"),
        ("auto-approve", "Which Node version?", ["20", "22"], "20", "request"),
        ("auto-deny", "Which Node version?", ["20", "22"], "20", "request"),
    ],
)
def test_an_answer_says_what_it_means(strategy, text, options, answer, means):
    question = Question(text=text, options=options)
    User(Strategy(type=strategy)).answer(question)
    assert (question.answers, question.means) == ([answer], means)


@pytest.mark.parametrize(("call", "answered"), [({"read": "a.py"}, True), ({"edit": "a.py"}, False)])
@pytest.mark.parametrize("ending", ["Want me to add the note?", "Is the README the place for it?"])
def test_a_question_after_what_sounds_like_a_report_is_answered_if_the_agent_only_looked(call, answered, ending):
    turn = Turn(text="Add a note.")
    case = Case(id="x", prompts=[turn], behavior=Behavior(must_use_tools=["bash"]))
    entry = SimpleNamespace(case=case, agent=SimpleNamespace(config=Config()))
    so_far = transcript([{"user": turn.text}, call, {"say": f"I mapped the folder. {ending}"}])
    assert (follow_up(entry, so_far, User(case.approval_strategy), turn) is not None) == answered


def test_the_smart_strategy():
    config = SmartApproval(
        allowed_tools=["write"],
        approve_patterns=["^git "],
        deny_patterns=["push"],
        max_approvals=2,
        default_decision=False,
    )
    user = User(Strategy(type="smart", config=config))
    asked = [("bash", "git push"), ("bash", "ls"), ("bash", "git status"), ("edit", "a.txt"), ("edit", "b.txt")]
    answers = [user.permits(PermissionAsked("", "", "", tool, [pattern])) for tool, pattern in asked]
    assert answers == [False, False, True, True, False]


def test_no_strategy_opens_an_outside_path():
    assert not User(Strategy()).permits(PermissionAsked("", "", "", "external_directory", ["/etc/*"]))
