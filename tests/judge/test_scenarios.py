"""Model-labelled conversations. A rule may say that it cannot read one, and must never get one wrong."""

from functools import cache
from pathlib import Path

import pytest
import yaml

from evalrun.cases.config import STANDARDS, Config
from evalrun.rules.judge import judge
from tests.judge.scenario import transcript, types

FILES = sorted(Path(__file__).with_name("scenarios").glob("*.yaml"))
SCENARIOS = {file.stem: yaml.load(file.read_text(encoding="utf-8"), yaml.CSafeLoader) for file in FILES}
EACH = [
    pytest.param(name, index, id=f"{name}-{one['id']}")
    for name, all in SCENARIOS.items()
    for index, one in enumerate(all)
]
# The other files were written to be hard, in figures of speech.
EVERYDAY = ["basics", "independent-b", "independent-d"]


@cache
def judged(name, index):
    read = transcript(SCENARIOS[name][index]["steps"])
    read.context_files = [f".opencode/context/{file}" for row in STANDARDS.values() for file in row]
    return judge(read, Config())


@pytest.mark.parametrize(("name", "index"), EACH)
def test_each_rule_gives_its_label_or_unknown(name, index):
    scenario, found = SCENARIOS[name][index], judged(name, index)
    decided = {rule: label for rule, label in scenario["expect"].items() if found.rules[rule] != "unknown"}
    assert {rule: found.rules[rule] for rule in decided} == decided
    assert not set(scenario.get("never_raises", [])) & set(types(found))
    assert all(violation.step and violation.message and violation.evidence for violation in found.violations)
    assert not any("The rule " in text for text in [found.reason, *found.notes])


@pytest.mark.parametrize("name", EVERYDAY)
def test_everyday_words_are_mostly_decided(name):
    outcomes = [judged(name, index).rules[rule] for index, one in enumerate(SCENARIOS[name]) for rule in one["expect"]]
    assert outcomes.count("unknown") <= 0.25 * len(outcomes)
