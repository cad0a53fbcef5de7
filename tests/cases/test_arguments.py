"""How `mustCall` compares arguments and counts commands."""

import pytest

from evalrun.rules.judge import judge
from tests.judge.test_expectations import NO_RULES, case, played


@pytest.mark.parametrize(
    ("wanted", "given", "status"),
    [("5", 5, "pass"), ("5", 15, "fail"), (5, "5", "pass"), (5, "15", "fail"), ("TRUE", True, "pass")],
)
def test_a_number_fits_its_text(wanted, given, status):
    trial = played({"bash": "ls"}, {"say": "Done."})
    trial.messages[1].calls[0].input["n"] = given
    checked = case(behavior={"mustCall": [{"tools": ["bash"], "withArgs": {"n": wanted}}]})
    assert judge(trial, NO_RULES, checked).status == status


@pytest.mark.parametrize(
    ("line", "count", "status"),
    [
        ("git commit -m a && git commit -m b", {"maxCount": 1}, "fail"),
        ("git commit -m a && git commit -m b", {"minCount": 2}, "pass"),
        ("git add . && sudo sh -c 'git commit -m a'", {"maxCount": 1}, "pass"),
    ],
)
def test_each_command_of_a_line_counts(line, count, status):
    checked = case(behavior={"mustCall": [{"run": "git commit", **count}]})
    assert judge(played({"bash": line}, {"say": "Done."}), NO_RULES, checked).status == status
