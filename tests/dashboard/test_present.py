"""What the repository and its config say now decides what counts, and what is public."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from bench.made_up_history import header, store
from evalrun.project import Project
from evalrun.results.stored.publishing import publish_settings
from evalrun.results.stored.remote import pull, push
from tests.dashboard.samples import Team, draw, result
from tests.support import commit, git, write

SAID = "ignores quantities"  # in the made-up conversation


@pytest.fixture
def team(repo):
    return Team(repo)


def badge(project):
    return re.search("<title>evals: (.*)</title>", draw(project)["badge.svg"])[1]


def test_a_failure_on_another_branch_or_an_old_commit_leaves_the_badge_alone(team):
    old = git(team.root, "rev-parse", "HEAD")
    team.commit_prompt("Better.")
    team.play("p")
    git(team.root, "switch", "--detach", old)
    team.play("f")
    git(team.root, "switch", "-c", "idea", "main")
    team.commit_prompt("Worse.")
    team.play("f")
    assert badge(team.project) == "passing"


def test_a_detached_run_of_the_default_branchs_tip_counts(team):
    git(team.root, "switch", "--detach")
    team.play("f")
    assert badge(team.project) == "1 failing"


@pytest.mark.parametrize("depth", [[], ["--depth", "1"]])
def test_a_clone_knows_the_default_branch_whatever_its_name(team, tmp_path, depth):
    git(team.root, "branch", "-m", "trunk")
    team.play("f")
    git(team.root, "switch", "-c", "fix")
    team.commit_prompt("Better.")
    team.play("p")
    git(team.root, "switch", "trunk")
    commit(team.root)
    git(tmp_path, "clone", *depth, team.root.as_uri(), "clone")
    pull(tmp_path / "clone", "origin", {})
    assert "1 case is failing on trunk" in draw(Project(tmp_path / "clone"))["index.html"]


def test_the_prompt_is_tested_by_a_run_before_its_commit_and_stays_so_through_other_changes(team):
    team.write_prompt("Better.")
    team.play("p")
    commit(team.root)
    commit(team.root, {"src/cart.js": "unrelated"})
    team.write_prompt("An edit that is not committed.")
    assert badge(team.project) == "passing"
    commit(team.root)
    assert badge(team.project) == "prompt not tested"


def test_a_failing_case_leaves_the_verdict_only_when_it_is_removed(team):
    moved = "agents/helper/tests/moved.yaml"
    commit(team.root, {"agents/helper/tests/other.yaml": "prompt: Hello"})
    team.play("p", tier="smoke", path="agents/helper/tests/other.yaml", case="other")
    team.play("f", tier="full")
    git(team.root, "mv", team.CASE, moved)
    commit(team.root)
    assert badge(team.project) == "1 failing"
    git(team.root, "rm", moved)
    commit(team.root, {team.CASE: "prompt: [broken"})
    assert badge(team.project) == "1 failing"
    git(team.root, "rm", team.CASE)
    commit(team.root)
    assert badge(team.project) == "passing"


@pytest.mark.parametrize(
    ("files", "shown"),
    [
        ({"agents/helper/config.yaml": "publish: {conversations: true}"}, True),
        ({"agents/helper/config.yaml": "publish: {conversations: true, days: 9}"}, False),
        ({"agents/helper/config.yaml": "publish: {conversations: false}"}, False),
        ({"agents/helper/config.yaml": "publish: {conversations: true}\nscoring: [broken"}, False),
        ({"agents/renamed/config.yaml": "publish: {conversations: true}"}, False),
        ({"agents/team/helper/config.yaml": "publish: {conversations: true}"}, False),
        ({}, False),
    ],
)
def test_a_plain_build_shows_only_what_the_config_publishes_now(repo, files, shown):
    failed = header(datetime.now(UTC) - timedelta(days=10), "core", [result("F", category="approval")])
    project = store(repo, [failed], publish_last=1)
    (repo / "agents/helper/config.yaml").unlink()
    (repo / "agents/helper").rmdir()
    write(repo, files)
    assert any(SAID in text for text in draw(project).values()) == shown


def test_a_removed_agents_conversations_are_not_pushed(team, tmp_path):
    commit(team.root, {"agents/helper/config.yaml": "publish: {conversations: true}"})
    team.play("f")
    git(team.root, "rm", "-r", "agents/helper", team.PROMPT)
    git(tmp_path, "init", "--bare", "origin.git")
    git(team.root, "remote", "add", "origin", tmp_path / "origin.git")
    assert push(team.root, "origin", publish_settings(team.project)) == 1
    assert "conversations" not in git(team.root, "ls-remote", "origin")
