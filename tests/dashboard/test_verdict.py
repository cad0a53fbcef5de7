"""The verdict and the badge of a real repository, as a browser shows them."""

import pytest
from playwright.sync_api import expect

from tests.dashboard.samples import Team
from tests.support import commit, git, write

pytestmark = pytest.mark.browser


@pytest.fixture
def team(repo):
    return Team(repo)


@pytest.fixture
def check(team, publish, open_page):
    """Builds the site, and holds its overview to a verdict and a badge."""

    def check_site(verdict, badge):
        folder = publish(team.project)
        page = open_page(folder)
        expect(page.locator(".verdict h1")).to_contain_text(verdict)
        assert f"<title>evals: {badge}</title>" in (folder / "badge.svg").read_text()
        return page

    return check_site


def test_a_fix_counts_once_it_is_on_the_default_branch(team, check):
    team.play("f")
    team.write_prompt("Really, ask first.")
    team.play("p")
    git(team.root, "switch", "-c", "fix")
    commit(team.root)
    team.play("p")
    page = check("1 case is failing on main", "1 failing")
    expect(page.get_by_role("region", name="Other branches").locator(".branch")).to_have_text(
        ["fix", "uncommitted edits"]
    )
    expect(page.get_by_role("region", name="Other branches")).not_to_contain_text("earlier prompt")
    git(team.root, "switch", "main")
    git(team.root, "merge", "--no-ff", "--message", "Merge", "fix")
    check("Every case that ran passes on main", "passing")


def test_a_prompt_that_only_a_script_has_played_is_not_tested(team, check):
    team.play("p")
    team.commit_prompt("Never ask.")
    team.play("p", tier="smoke", model="scripted")
    page = check("Prompt not tested", "prompt not tested")
    expect(page.locator(".verdict")).to_have_class("verdict skip")
    expect(page.get_by_role("region", name="Agents and models")).to_contain_text("earlier prompt")


def test_a_case_has_one_state_across_tiers(team, check):
    team.play("p")
    bad = team.commit_prompt("Never ask.")
    team.play("fff")
    team.play("p", tier="smoke")
    page = check("1 case is failing", "1 failing")
    expect(page.locator(".findings").first).to_contain_text("1 trial passed since with nothing changed")
    expect(page.get_by_role("region", name="Agents and models")).to_contain_text("an earlier failure stands")
    commit(team.root)
    team.play("f", tier="full")
    team.play("e")
    page = check("1 case is failing", "1 failing")
    expect(page.locator(".verdict")).to_contain_text(f"at {bad[:7]}, when the prompt changed")
    expect(page.locator(".findings").first).to_contain_text("Later runs ended in an error")


def test_a_failure_that_only_an_ad_hoc_run_found_heads_the_overview(team, check):
    team.play("p", tier="custom")
    bad = team.commit_prompt("Never ask.")
    team.play("p", tier="smoke", model="scripted")
    team.play("fff", tier="custom")
    page = check("1 case failed in an ad hoc run on main", "passing · scripted: prompt not tested")
    expect(page.locator(".verdict")).to_contain_text(f"at {bad[:7]}, when the prompt changed")
    expect(page.locator(".verdict").get_by_role("link", name="ask")).to_be_visible()
    team.play("ppp")
    check("Every case that ran passes", "passing")


def test_models_that_share_no_prompt_are_not_said_to_agree(team, publish, open_page):
    team.play("f", model="acme/weak")
    team.commit_prompt("Really, ask first.")
    team.play("p")
    expect(open_page(publish(team.project), "models/").locator(".sides")).to_contain_text("no case is compared")


def test_a_case_that_passed_elsewhere_is_not_said_never_to_have_passed(team, check):
    team.play("p")
    team.play("f", tier="custom")
    page = check("1 case failed in an ad hoc run", "passing")
    expect(page.locator(".verdict")).to_contain_text("No pass since its first run of this kind")


def test_only_the_models_of_the_config_count(team, check):
    commit(team.root, {"agents/config.yaml": "models: [acme/large]"})
    team.play("p")
    team.play("f", model="acme/weak")
    page = check("Every case that ran passes", "passing")
    expect(page.locator(".verdict")).to_contain_text("outside the verdict: not among the config's models")


def test_a_failure_without_its_conversation_gets_advice_that_fits_the_config(team, publish, open_page):
    failed = team.play("f")
    advice = "publish: {conversations: true}"
    expect(open_page(publish(team.project), f"runs/{failed.id}.html").locator(".failure")).to_contain_text(advice)
    write(team.root, {"agents/config.yaml": advice})
    failure = open_page(publish(team.project), f"runs/{failed.id}.html").locator(".failure")
    expect(failure).to_contain_text("published for 60 days")
    expect(failure).not_to_contain_text(advice)


def test_a_conversation_leaves_the_site_with_its_agent(team, publish, open_page):
    commit(team.root, {"agents/helper/config.yaml": "publish: {conversations: true}"})
    path = f"runs/{team.play('f').id}.html"
    expect(open_page(publish(team.project), path).locator(".offending")).to_be_visible()
    git(team.root, "rm", "-r", "agents/helper", team.PROMPT)
    expect(open_page(publish(team.project), path).locator(".failure")).to_contain_text("does not hold the conversation")
