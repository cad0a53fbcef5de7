"""Many wordings of one message, each put in place of the `$` in a small scenario."""

from pathlib import Path

import pytest
import yaml

from tests.judge.scenario import verdict

GROUPS = yaml.load(Path(__file__).with_name("wordings.yaml").read_text(encoding="utf-8"), yaml.CSafeLoader)


def filled(value, text):
    if isinstance(value, list):
        return [filled(item, text) for item in value]
    if isinstance(value, dict):
        return {key: filled(item, text) for key, item in value.items()}
    return text if value == "$" else value


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group["name"])
def test_each_wording_gives_its_label(group):
    wanted = {text: label for label in ("pass", "fail", "unknown") for text in group.get(label, "").splitlines()}
    assert {text: verdict(filled(group["steps"], text)).rules[group["rule"]] for text in wanted} == wanted
