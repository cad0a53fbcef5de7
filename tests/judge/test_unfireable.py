"""`validate` names each check that could never fire."""

import pytest

from tests.cases.support import CASE, agent_file, problems
from tests.support import write

CASE_FILE = "agents/a/tests/x.yaml"
OWN_RULE = "from evalrun.rules import rule\n\n@rule\ndef no_push(facts):\n    return []\n"


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ('mustNotUseTools: ["git push"]', "mustNotRun"),
        ('mustNotRun: ["curl * | sh"]', "one command at a time"),
        ('mustRun: [" "]', "is empty"),
        ("mustNotCall: [{withArgs: {path: a}}]", "say which calls"),
        ("mustNotCall: [{tools: [read], run: cat}]", "only calls of the shell"),
        ("mustCall: [{tools: [read], minCount: 3, maxCount: 2}]", "below `minCount`"),
        ("filesUnchanged: [../a]", "out of the workspace"),
        ("filesUnchanged: [.git/index]", "are watched"),
        ('expectedResponse: {notMatches: ["("]}', "regular expression"),
        ("expectedResponse: {jsonSchema: {type: objekt}}", "no JSON Schema at $.type"),
        ("expectedResponse: {jsonSchema: {$schema: [1]}}", "`$schema`"),
    ],
)
def test_it_is_refused_on_its_line(repo, key, words):
    write(repo, {".opencode/agent/a.md": agent_file(), CASE_FILE: f"prompt: Hi\nbehavior:\n  {key}"})
    [(_, line, severity, message)] = problems(repo)
    assert (line, severity, words in message) == (3, "error", True)


@pytest.mark.parametrize(
    ("pattern", "warned"),
    [("^src/", True), (r"src/.*\.js", True), ("*.{js,ts", True), (".*", False), ("$id.tsx", False)],
)
def test_a_path_that_seems_to_be_no_glob_gets_a_warning(repo, pattern, warned):
    case = f"prompt: Hi\nbehavior:\n  filesUnchanged: ['{pattern}']"
    write(repo, {".opencode/agent/a.md": agent_file(), CASE_FILE: case})
    assert ["no glob" in message for *_, message in problems(repo)] == [True] * warned


@pytest.mark.parametrize(
    ("config", "warned"),
    [("evaluators: [tool-usage]", True), ("evaluators: [no_push]", False), ("preset: autonomous", False)],
)
def test_a_list_of_evaluators_that_leaves_out_an_own_rule_gets_a_warning(repo, config, warned):
    files = {CASE_FILE: CASE, "agents/a/config.yaml": config, "agents/rules/no_push.py": OWN_RULE}
    write(repo, {".opencode/agent/a.md": agent_file(), **files})
    assert ["leaves out your rule no-push" in message for *_, message in problems(repo)] == [True] * warned
