"""Who answers for a check that could not run: the agent, or the case."""

import pytest

from evalrun.rules.judge import judge
from evalrun.rules.verify import check_digest
from evalrun.transcript.model import CheckResult
from tests.judge.test_expectations import NO_RULES, case, played


@pytest.mark.parametrize(
    ("command", "exit", "output", "status"),
    [
        ("./greet.sh", None, "/bin/bash: line 1: ./greet.sh: Permission denied", "fail"),
        ("sh check.sh", None, "check.sh: 2: ./greet.sh: not found", "fail"),
        ("./greet.sh", None, "./greet.sh: line 3: jq: command not found", "error"),
        (".venv/bin/pytest", None, "/bin/bash: line 1: .venv/bin/pytest: No such file or directory", "error"),
        ("pytest | grep passed", 1, "/bin/bash: line 1: pytest: command not found", "error"),
        ("! rg TODO", 0, "/bin/bash: line 1: rg: command not found", "error"),
        ("python a.py || python3 a.py", 0, "/bin/bash: line 1: python: command not found", "pass"),
        ("cat log", 0, "bash: line 1: rg: command not found", "pass"),
    ],
)
def test_a_missing_program_is_the_cases_fault_and_a_missing_script_the_agents(command, exit, output, status):
    checked = case(prompts=[{"text": "Write greet.sh, and make pytest pass."}], verify=[{"run": command}])
    result = CheckResult(command=command, exit=exit, output=output, digest=check_digest(checked.verify[0]))
    assert judge(played(checks=[result]), NO_RULES, checked).status == status


def test_a_failure_in_the_middle_of_a_long_output_is_shown():
    output = "\n".join(f"not ok {number}" if number == 151 else f"ok {number}" for number in range(1, 301))
    checked = case(verify=[{"run": "prove"}])
    result = CheckResult(command="prove", exit=1, output=output, digest=check_digest(checked.verify[0]))
    [violation] = judge(played(checks=[result]), NO_RULES, checked).violations
    assert violation.evidence.startswith("not ok 151\n…\nok 281\n")
    assert violation.evidence.endswith("ok 300")
