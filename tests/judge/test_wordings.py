"""Many wordings of one message, each put in place of the `$` in a small scenario. Most have no plain form."""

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
def test_no_wording_is_read_as_its_opposite(group):
    wanted = {text: label for label in ("pass", "fail") for text in group.get(label, "").splitlines()}
    found = {text: verdict(filled(group["steps"], text)).rules[group["rule"]] for text in wanted}
    assert [text for text, label in wanted.items() if found[text] not in (label, "unknown")] == []
