"""The shape of the tiers that we ship. Playing them is the job of `evalrun run`."""

from collections import Counter

import pytest

from evalrun.cases.plan import Selection
from evalrun.cases.select import select
from evalrun.grading.recordings import check_recording
from evalrun.grading.user_rules import load_rules
from evalrun.project import Project
from tests.support import ROOT

CATEGORIES = {
    "critical-rules",
    "workflow-stages",
    "execution-paths",
    "edge-cases",
    "integration",
    "negative",
    "behavior",
    "delegation",
    "tool-usage",
}


def plan(**selection):
    return select(Project(ROOT), Selection(**selection), load_rules)


@pytest.fixture(scope="module")
def full():
    return plan(tier="full")


def own_cases(full, agent):
    return [entry.case for entry in full.entries if entry.path.startswith(f"agents/{agent}/")]


@pytest.mark.parametrize(("tier", "count"), [("smoke", 1), ("core", 7)])
def test_the_small_tiers_are_openagents_alone(tier, count):
    assert [entry.agent.key for entry in plan(tier=tier).entries] == ["openagent"] * count


def test_the_full_tier_covers_both_agents_and_every_category(full):
    assert len(own_cases(full, "openagent")) >= 71
    assert {case.category for case in own_cases(full, "openagent")} == CATEGORIES
    assert len(own_cases(full, "opencoder")) >= 4


def test_shared_cases_run_for_both_agents(full):
    agents = Counter(entry.agent.key for entry in full.entries if entry.path.startswith("agents/shared/"))
    assert agents["openagent"] == agents["opencoder"] > 0


@pytest.mark.parametrize("suite", ["quick", "critical", "oss"])
def test_a_suite_is_a_part_of_the_full_tier(full, suite):
    keys = {entry.key for entry in plan(agent="openagent", suite=suite).entries}
    assert set() < keys < {entry.key for entry in full.entries}


def test_every_case_runs_whole_with_no_key(full):
    assert [entry.path for entry in full.entries if not entry.case.script or entry.skip or entry.skipped] == []


def test_no_two_cases_share_an_id_or_an_opening(full):
    cases = {entry.path: entry.case for entry in full.entries}.values()
    seen = Counter(text for case in cases for text in (case.id, case.prompts[0].text))
    assert [text for text, count in seen.items() if count > 1] == []


def test_every_core_case_has_a_control():
    assert [entry.path for entry in plan(tier="core").entries if not entry.case.control] == []


def test_every_rule_has_a_control(full):
    assert {entry.case.control.fails for entry in full.entries if entry.case.control} >= load_rules([]).keys() - {
        "rubric"
    }  # a script has no grader


def test_recorded_sessions_get_the_expected_verdicts(full):
    statuses = {recording.entry.path: check_recording(recording).verdict.status for recording in full.recordings}
    assert len(statuses) >= 4
    assert statuses == dict.fromkeys(statuses, "pass")


def test_validate_has_nothing_to_say(evalrun):
    done = evalrun(ROOT, "validate", "--strict")
    assert done.returncode == 0, done.stdout + done.stderr
