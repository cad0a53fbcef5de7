from pathlib import Path

import pytest
import yaml

from tests.judge.scenario import verdict

SCENARIOS = [
    pytest.param(scenario, id=f"{file.stem}-{scenario['id']}")
    for file in sorted(Path(__file__).with_name("scenarios").glob("*.yaml"))
    for scenario in yaml.load(file.read_text(encoding="utf-8"), yaml.CSafeLoader)
]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_each_rule_gives_its_label(scenario):
    found = verdict(scenario["steps"])
    assert {rule: found.rules[rule] for rule in scenario["expect"]} == scenario["expect"]
    assert all(violation.step and violation.message and violation.evidence for violation in found.violations)
