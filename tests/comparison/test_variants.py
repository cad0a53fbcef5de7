"""Blame, ablate and a skill's baseline on the real OpenCode, with a stand-in model that obeys its prompt."""

import json

import pytest

from evalrun.project import Project
from evalrun.results.stored.experiments import Ablation, Baseline, read_experiments
from tests.comparison.obedient import HELPER, obedient_project, obey
from tests.runner.harness import VERSIONS, make_project
from tests.standin import MODEL, StandIn
from tests.support import write

ON_THE_STAND_IN = ("--model", MODEL, "--opencode", VERSIONS[0], "--grader", "none")
SKILL = "---\nname: tidy\ndescription: Tidies\n---\nRULE-a.\n"


def lines_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def trials_in(model):
    return sum(not request.step for request in model.requests)


@pytest.mark.opencode
def test_a_rule_that_leaves_a_page_is_caught_and_blamed_without_comparing_twice(tmp_path, evalrun):
    with StandIn(obey) as model:
        page = {"docs/rules.md": "Hello.\n\nRULE-a.\n"}
        root = obedient_project(tmp_path, model, {"needy": "a"}, "Read docs/rules.md first.", page)
        write(root, {"docs/rules.md": "Welcome.\n\nBe quick. @everyone\n"})
        assert evalrun(root, "run", "--against", "main", *ON_THE_STAND_IN).returncode == 1
        assert trials_in(model) == 14
        done = evalrun(root, "blame", "--against", "main", "--json", *ON_THE_STAND_IN)
        assert trials_in(model) <= 14 + 12
    assert done.returncode == 1
    assert lines_of(done) == [{"file": "docs/rules.md", "line": 3, "cases": ["needy"], "together_with": []}]
    assert "| refused" in done.stderr
    comment = (root / "results/pull-request.md").read_text()
    assert "```text\n- RULE-a.\n+ Be quick. @everyone\n```" in comment
    assert "refused" not in comment


@pytest.mark.opencode
def test_a_rule_in_two_files_is_needed_together(tmp_path, evalrun):
    with StandIn(obey) as model:
        files = {"AGENTS.md": "<again>RULE-a.</again>\n# Filler\nBe nice.\n"}
        root = obedient_project(tmp_path, model, {"needy": "a", "broken": "b"}, "# Rules\nRULE-a.", files)
        done = evalrun(root, "ablate", "--json", *ON_THE_STAND_IN)
    found = [(line["file"], line["line"], line["title"], line["verdict"], line["cases"]) for line in lines_of(done)]
    assert found == [
        (HELPER, 6, "Rules", "needed", ["needy"]),
        ("AGENTS.md", 1, "again", "needed", ["needy"]),
        ("AGENTS.md", 2, "Filler", "unnoticed", []),
    ]
    assert (done.returncode, "whole prompt: broken" in done.stderr) == (0, True)
    assert (root / "AGENTS.md").read_text() == files["AGENTS.md"]
    [stored] = read_experiments(Project(root), Ablation, pytest.fail)
    assert [section.together for section in stored.sections] == [[1], [0], []]
    assert stored.trials == trials_in(model)


@pytest.mark.opencode
def test_a_skill_that_holds_the_rule_helps(tmp_path, evalrun):
    case = {"prompt": "Do task a.", "behavior": {"expectedResponse": {"contains": ["granted"]}}}
    with StandIn(obey) as model:
        files = {"skills/tidy/SKILL.md": SKILL, "opencode.json": model.config()}
        root = make_project(tmp_path, {"skills/tidy/one": case | {"prompt": "/tidy Do task a."}}, files)
        done = evalrun(root, "run", "--skill", "tidy", "--baseline", *ON_THE_STAND_IN)
    assert (done.returncode, "Baseline of tidy: helps" in done.stdout) == (0, True)
    [stored] = read_experiments(Project(root), Baseline, pytest.fail)
    assert (stored.cases[0].with_skill.failed, stored.cases[0].without_skill.passed) == (0, 0)
    assert stored.cases[0].with_skill.tokens > 0


def test_what_reads_no_prompt_is_refused(tmp_path, evalrun):
    root = make_project(tmp_path, {"one": {"prompt": "Hello."}})
    done = evalrun(root, "ablate")
    assert (done.returncode, "reads no prompt" in done.stderr) == (2, True)
