"""`withArgs` against an argument that is no text, as a CSV file's values are all text."""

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
