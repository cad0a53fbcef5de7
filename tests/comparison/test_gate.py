"""Which cases are played with which files. The trials are made up here; test_against.py plays real ones."""

import asyncio
import json
from collections import Counter

import pytest

from evalrun.cases.plan import Selection
from evalrun.comparison.base import open_base
from evalrun.comparison.gate import plan_gate, play_gate
from evalrun.project import Project
from tests.results.samples import trial
from tests.runner.harness import agent
from tests.support import commit, write

HELPER = ".opencode/agent/helper.md"
FILES = {
    HELPER: agent(body="Ask first."),
    "agents/helper/config.yaml": "pass_threshold: 90",
    "agents/helper/tests/ask.yaml": "prompt: ask\ntags: [safe]",
    "agents/helper/tests/read.yaml": "prompt: read\nattachments: [src/app.py]",
    "src/app.py": "",
}
DECOY = {"agents/helper/config.yaml": "agent: decoy", ".opencode/agent/decoy.md": FILES[HELPER]}


def careless_fails(job):
    return "fail" if job.entry.case.id == "ask" and "Ask first" not in job.entry.agent.definition.body else "pass"


def against(repo, outcome=careless_fails, most=10**6, selection=None, **options):
    jobs = []

    async def play(round):
        statuses = [outcome(job) if len(jobs) + index < most else "error" for index, job in enumerate(round)]
        jobs.extend(round)
        return [
            trial(job.entry.case.id, status, agent=job.entry.agent.key, path=job.entry.path, side=job.side)
            for job, status in zip(round, statuses, strict=True)
        ]

    with open_base(Project(repo), "HEAD") as base:
        gate = plan_gate(Project(repo), base, selection or Selection(), lambda _: {}, scripted=False, **options)
        comparison = asyncio.run(play_gate(gate, play, note=print, model="m", halted=lambda: len(jobs) > most))
    assert len({(job.entry.key, job.side, job.number) for job in jobs}) == len(jobs) <= gate.most_trials
    return comparison, jobs


def ids(keys):
    return [key[2] for key in keys]


@pytest.fixture
def project(repo):
    commit(repo, FILES)
    return repo


def test_identical_sides_take_turns_and_get_no_extra_trial(project):
    comparison, jobs = against(project)
    assert comparison.whole.finding == "no drop detected"
    assert [job.side for job in jobs[:4]] == ["base", "head", "head", "base"]
    assert len(jobs) == 20
    assert not any(job.entry.skip for job in jobs)


def test_a_case_that_is_behind_when_a_cap_stops_the_run_is_in_doubt(project):
    def outcome(job):
        return "fail" if (job.entry.case.id, job.side, job.number) == ("ask", "head", 1) else "pass"

    comparison, _ = against(project, outcome, most=19)
    assert {row.name: row.finding for row in comparison.cases} == {"ask": "too few trials", "read": "no drop detected"}
    assert (comparison.exit, "--resume" in comparison.whole.why) == (3, True)


def test_extra_trials_go_to_the_case_that_differs_and_stay_within_the_budget(project):
    write(project, {HELPER: agent()})
    comparison, jobs = against(project, trials=2)
    assert comparison.whole.finding == "worse"
    played = Counter(job.entry.case.id for job in jobs)
    assert played["read"] == 4 < played["ask"] == 4 + comparison.extra_trials
    comparison, jobs = against(project, trials=2, extra=9)
    assert (comparison.whole.finding, len(jobs)) == ("too few trials", 8)


def test_a_cap_leaves_no_verdict_while_a_case_differs(project):
    comparison, jobs = against(
        project, lambda job: "fail" if (job.side, job.number) == ("head", 1) else "pass", most=19
    )
    assert (comparison.whole.finding, len(jobs)) == ("too few trials", 20)


@pytest.mark.parametrize(
    "weakening",
    [
        {"agents/helper/tests/ask.yaml": None},
        {"agents/helper/tests/ask.yaml": "prompt: easy\ntags: [safe]"},
        {"agents/helper/tests/ask.yaml": "prompt: ask"},
        {"agents/helper/tests/ask.yaml": "prompt: ["},
        DECOY,
    ],
)
def test_a_change_cannot_weaken_its_own_gate(project, weakening):
    for name, text in (weakening | {HELPER: agent()}).items():
        write(project, {name: text}) if text else (project / name).unlink()
    comparison, jobs = against(project, selection=Selection(tags=["safe"]))
    assert comparison.whole.finding == "worse"
    assert {(job.entry.case.prompts[0].text, job.entry.agent.config.pass_threshold) for job in jobs} == {("ask", 90)}
    assert comparison.changes.notes


def test_changes_are_listed_and_new_cases_run_without_outweighing_the_rest(project):
    (project / "agents/helper/tests/ask.yaml").unlink()
    files = {
        "tests/read.yaml": "prompt: other",
        "tests/new.yaml": "prompt: new",
        "config.yaml": "",
        "rules/mine.py": "",
    }
    write(project / "agents/helper", files)
    comparison, jobs = against(project)
    changes = comparison.changes
    assert (ids(changes.deleted), ids(changes.changed), ids(changes.added)) == (["ask"], ["read"], ["new"])
    assert "(pass_threshold, agents/helper/rules/mine.py)" in changes.notes[0]
    assert Counter(job.side for job in jobs if job.entry.case.id == "new") == {"base": 5, "head": 5}
    assert not any(job.entry.agent.rule_files for job in jobs if job.entry.case.id != "new")
    assert comparison.whole.counts.head_trials == 10


def test_a_new_case_goes_to_the_bases_agent_under_the_bases_config(project):
    write(project, DECOY | {"agents/helper/tests/new.yaml": "prompt: new", "agents/helper/rules/mine.py": ""})
    agents = [job.entry.agent for job in against(project)[1] if job.entry.case.id == "new"]
    assert {(it.name, it.config.pass_threshold, it.rule_files[0].name) for it in agents} == {("helper", 90, "mine.py")}


def test_a_new_suite_takes_its_old_cases_from_the_base(project):
    suite = json.dumps({"name": "Mine", "tests": [{"path": "ask.yaml"}]})
    write(project / "agents/helper", {"suites/mine.json": suite, "tests/ask.yaml": "prompt: easy"})
    comparison, jobs = against(project, selection=Selection(suite="mine"))
    assert {job.entry.case.prompts[0].text for job in jobs} == {"ask"}
    assert comparison.whole.finding == "no drop detected"


def test_a_cases_folder_that_is_new_still_compares_the_agent(repo):
    commit(repo, {HELPER: FILES[HELPER]})
    write(repo, FILES | {HELPER: agent()})
    assert against(repo)[0].whole.finding == "worse"


def test_a_new_agent_plays_alone(project):
    write(project, {".opencode/agent/fresh.md": agent(), "agents/fresh/tests/hello.yaml": "prompt: hi"})
    comparison, jobs = against(project)
    assert {job.side for job in jobs if job.entry.agent.key == "fresh"} == {"head"}
    assert (comparison.whole.finding, [row.name for row in comparison.unpaired]) == ("no drop detected", ["hello"])
    assert against(project, selection=Selection(agent="fresh"))[0].whole.finding == "too few trials"


def test_an_agent_that_is_gone_does_not_pass(project):
    (project / HELPER).rename(project / ".opencode/agent/renamed.md")
    (project / "agents/helper").rename(project / "agents/renamed")
    comparison, _ = against(project)
    assert comparison.whole.finding == "too few trials"
    assert "The agent helper is gone." in comparison.changes.notes


def test_a_new_variant_is_measured_against_the_agents_own_prompt(project):
    write(project, {".opencode/prompts/helper/terse.md": agent()})
    assert against(project, selection=Selection(agent="helper", variant="terse"))[0].whole.finding == "worse"
