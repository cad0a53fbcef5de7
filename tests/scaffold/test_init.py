"""What `init` and `new` write. They ask the real OpenCode."""

import json

import pytest

from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.scaffold.init import Choices, initialise
from evalrun.scaffold.new import new_agent, new_case
from tests.cases.support import CASE, agent_file, chosen, plan, problems
from tests.support import commit, git, write

pytestmark = pytest.mark.opencode

SOURCE = "git+https://example.invalid/evalrun@abc"


def snapshot(root):
    return {file: file.read_bytes() for file in root.rglob("*") if file.is_file() and ".git" not in file.parts}


def test_it_overwrites_nothing_and_a_second_time_it_writes_nothing(repo):
    mine = {"noxfile.py": "mine", "agents/bot/main.py": "mine", "results/paper.csv": "1", "site/mkdocs.yml": "a: b"}
    mine |= {
        ".github/workflows/evalrun-main.yml": "mine",
        "skills/tidy/SKILL.md": agent_file("name: tidy", "description: Tidies"),
    }
    commit(repo, mine | {".opencode/agent/tests/shared.md": "Before running any tool, ask yourself why."})
    (repo / ".gitignore").write_bytes(b"a\r\nb")
    before = snapshot(repo)
    initialise(Project(repo), SOURCE)
    after = snapshot(repo)
    assert after[repo / ".gitignore"].startswith(before.pop(repo / ".gitignore") + b"\r\n")
    assert b"results" not in after[repo / ".gitignore"]
    assert git(repo, "check-ignore", "build/site/index.html")
    assert before.items() <= after.items()
    assert b"should_trigger" in after[repo / "skills/tidy/evals/trigger-evals.json"]
    assert problems(repo) == []

    smoke = plan(repo, tier="smoke").entries
    assert [it.agent.name for it in smoke] == ["build", "tests/shared"]
    assert smoke[0].path.startswith("evals/agents/build/")
    config = smoke[1].agent.config
    assert (config.preset, config.evaluators, config.success.mean_score) == ("autonomous", None, None)
    assert initialise(Project(repo), SOURCE).written == []


def test_an_openagentscontrol_layout_stays_and_gets_proposals(repo):
    tolerant = CASE + "expectedViolations:\n- rule: execution-balance\n  shouldViolate: true\n"
    files = {
        ".opencode/agent/core/openagent.md": agent_file() + "ContextScout is exempt from the approval gate.",
        ".opencode/agent/core/two.md": agent_file(),
        ".opencode/agent/subagents/scout.md": agent_file("name: ContextScout", "mode: subagent"),
        "evals/agents/core/openagent/config/config.yaml": "suites: [smoke, approval]",
        "evals/agents/core/openagent/config/core-suite.json": '{"tests": ["a.yaml"]}',
        "evals/agents/core/openagent/tests/a.yaml": tolerant,
        "evals/agents/core/openagent/tests/b-negative.yaml": tolerant,
        "evals/agents/core/two/tests/a.yaml": CASE,
    }
    write(repo, files)
    outcome = initialise(Project(repo), SOURCE, Choices(ask_for_preset=lambda: "autonomous"))
    notes = "\n".join(outcome.notes)
    assert "a.yaml:5 (execution-balance)" in notes
    assert "b-negative" not in notes
    assert not (repo / "agents").exists()
    assert repo / "evals/agents/core/openagent/test-cases/starter.yaml" in outcome.written
    assert chosen(repo, agent="openagent", tier="core") == [("core/openagent", "a")]
    assert all(any(it.case.script for it in plan(repo, tier=tier).entries) for tier in ("smoke", "core"))
    config = plan(repo, tier="smoke").entries[0].agent.config
    assert (config.preset, config.exempt_subagents) == ("ask-first", ["ContextScout"])
    assert initialise(Project(repo), SOURCE).written == []


def test_a_second_package_gets_folders_of_its_own(repo):
    disabled = json.dumps({"agent": {"build": {"disable": True}}})
    write(repo, {"web/opencode.json": disabled, "api/.opencode/agent/lead.md": agent_file("mode: primary")})
    write(repo, {"api/.opencode/agent/review.md": agent_file(), "web/.opencode/agent/review.md": agent_file()})
    first = initialise(Project(repo), SOURCE, Choices(ask_for_preset=lambda: "ask-first"))
    assert "agent files in web too" in "\n".join(first.notes)
    initialise(Project(repo), SOURCE, Choices(opencode_folder=repo / "web"))
    entries = plan(repo, tier="smoke").entries
    assert {(it.agent.key, it.agent.config.workspace, it.agent.config.preset) for it in entries} == {
        ("lead", "api", "ask-first"),
        ("review", "api", "ask-first"),
        ("web/plan", "web", "ask-first"),
        ("web/review", "web", "ask-first"),
    }


def test_new_agent_and_case(repo):
    project = Project(repo)
    new_agent(project, "helper")
    new_case(project, "safety/007", None)
    assert problems(repo) == []
    assert plan(repo, cases=["007"]).entries[0].case.behavior.requires_approval
    assert ("helper", "edits-a-file") in chosen(repo, tier="smoke")
    for name, words in (("safety/007", "exists already"), ("../out", "cannot name"), ("templates/a", "leave out")):
        with pytest.raises(InputError, match=words):
            new_case(project, name, None)
    write(repo, {"agents/other/tests/a.yaml": CASE})
    assert "`evalrun new agent other`" in problems(repo)[0][3]
    with pytest.raises(InputError, match="--agent helper or other"):
        new_case(project, "a", None)
