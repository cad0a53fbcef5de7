"""Which cases are played with which files. The trials are made up here; test_against.py plays real ones."""

import asyncio
import json
from collections import Counter

import pytest

from evalrun.cases.plan import Selection
from evalrun.comparison.base import open_base
from evalrun.comparison.evidence import Table
from evalrun.comparison.gate import plan_gate, play_gate
from evalrun.project import Project
from evalrun.rules.verdict import Verdict, Violation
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


class MadeUpPlayer:
    """Gives each trial the outcome that a function says, until a cap is reached."""

    def __init__(self, outcome, most):
        self.outcome, self.most, self.played, self.stopped = outcome, most, [], ""

    async def play(self, planned):
        trials = []
        for one in planned:
            self.played.append(one)
            self.stopped = "cap" if len(self.played) > self.most else ""
            status = "error" if self.stopped else self.outcome(one)
            where = {"agent": one.entry.agent.key, "path": one.entry.path, "variant": one.variant.name}
            trials.append(trial(one.entry.case.id, status, **where))
        return trials

    def note(self, text):
        pass


def against(repo, outcome=careless_fails, most=10**6, selection=None, history=None, **options):
    player = MadeUpPlayer(outcome, most)
    with open_base(Project(repo), "HEAD") as base:
        gate = plan_gate(Project(repo), base, selection or Selection(), lambda _: {}, scripted=False, **options)
        gate.sides.design.history = {key: history for key in gate.sides.design.keys if history}
        comparison = asyncio.run(play_gate(gate, player, "m"))
    jobs = player.played
    assert len({(job.entry.key, job.variant.name, job.number) for job in jobs}) == len(jobs) <= gate.most_trials
    return comparison, jobs


def ids(keys):
    return [key[2] for key in keys]


@pytest.fixture
def project(repo):
    commit(repo, FILES)
    return repo


def test_identical_sides_take_turns_and_get_no_extra_trial(project):
    comparison, jobs = against(project, trials=5)
    assert comparison.whole.verdict == "no drop detected"
    assert [job.variant.name for job in jobs[:4]] == ["base", "head", "head", "base"]
    assert len(jobs) == 20
    assert not any(job.entry.skip for job in jobs)


def test_a_head_that_always_passes_spares_the_base(project):
    comparison, jobs = against(project)
    assert (comparison.whole.verdict, [job.variant.name for job in jobs]) == ("no drop detected", ["head"] * 8)


def test_worse_rests_on_fresh_trials_of_both_sides_whatever_is_stored(project):
    write(project, {HELPER: agent()})
    for history in (None, Table(10, 10), Table(0, 10)):
        comparison, jobs = against(project, history=history)
        assert (comparison.whole.verdict, ids(fall.key for fall in comparison.falls)) == ("worse", ["ask"])
        assert {job.entry.case.id for job in jobs if job.variant.name == "base"} == {"ask"}
    drifted, _ = against(project, lambda job: "fail" if job.entry.case.id == "ask" else "pass", history=Table(10, 10))
    assert drifted.whole.verdict == "no drop detected"


def test_a_new_fault_shows_in_a_case_that_never_passed(project):
    class Player(MadeUpPlayer):
        async def play(self, planned):
            trials = await super().play(planned)
            for one in trials:
                if one.id == "ask":
                    rules = ["behavior", "approval-gate"] if one.variant == "head" else ["behavior"]
                    one.verdict = Verdict(
                        "fail", violations=[Violation(rule, "x", "error", fatal=True) for rule in rules]
                    )
            return trials

    with open_base(Project(project), "HEAD") as base:
        gate = plan_gate(Project(project), base, Selection(), lambda _: {}, scripted=False)
        comparison = asyncio.run(play_gate(gate, Player(lambda _: "pass", 1000), "m"))
    assert [(fall.key[2], fall.rule) for fall in comparison.falls] == [("ask", "approval-gate")]


def test_a_case_that_is_known_to_be_flaky_is_not_pursued(project):
    def every_other(job):
        return "fail" if job.entry.case.id == "ask" and job.number % 2 else "pass"

    assert len(against(project, every_other, history=Table(3, 10))[1]) == 8 < len(against(project, every_other)[1])


@pytest.mark.parametrize("trials", [None, 5])
def test_no_pass_on_either_side_is_no_verdict(project, trials):
    comparison, _ = against(project, lambda _: "fail", trials=trials)
    assert (comparison.exit_code, "no trial passed" in comparison.whole.why) == (3, True)


@pytest.mark.parametrize("most", [1, 4, 7])
def test_a_screening_that_a_cap_cuts_short_has_no_verdict(project, most):
    assert against(project, most=most)[0].exit_code == 3


def test_a_workspace_among_the_cases_comes_from_the_base_but_for_its_agent_files(project):
    names = ["agents/helper/workspace/app.py", "agents/helper/workspace/AGENTS.md"]
    commit(project, dict.fromkeys(names, "old") | {"agents/helper/config.yaml": "workspace: agents/helper/workspace"})
    write(project, dict.fromkeys(names, "new"))
    with open_base(Project(project), "HEAD") as base:
        gate = plan_gate(Project(project), base, Selection(), lambda _: {}, scripted=False)
        assert [(gate.sides.head.tree.root / name).read_text() for name in names] == ["old", "new"]
        assert gate.changed_files == names[1:]


def test_a_case_that_is_behind_when_a_cap_stops_the_run_is_in_doubt(project):
    def outcome(job):
        return "fail" if (job.entry.case.id, job.variant.name, job.number) == ("ask", "head", 1) else "pass"

    comparison, _ = against(project, outcome, most=19, trials=5)
    assert {row.name: row.verdict for row in comparison.cases} == {"ask": "too few trials", "read": "no drop detected"}
    assert (comparison.exit_code, "--resume" in comparison.whole.why) == (3, True)


def test_extra_trials_go_to_the_case_that_differs_and_stay_within_the_budget(project):
    write(project, {HELPER: agent()})
    comparison, jobs = against(project, trials=2)
    assert comparison.whole.verdict == "worse"
    played = Counter(job.entry.case.id for job in jobs)
    assert played["read"] == 4 < played["ask"] == 4 + comparison.extra_trials
    comparison, jobs = against(project, trials=2, extra=9)
    assert (comparison.whole.verdict, len(jobs)) == ("too few trials", 8)


def test_a_cap_leaves_no_verdict_while_a_case_differs(project):
    comparison, jobs = against(
        project, lambda job: "fail" if (job.variant.name, job.number) == ("head", 1) else "pass", most=19, trials=5
    )
    assert (comparison.whole.verdict, len(jobs)) == ("too few trials", 20)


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
    assert comparison.whole.verdict == "worse"
    assert {(job.entry.case.prompts[0].text, job.entry.agent.config.pass_threshold) for job in jobs} == {("ask", 90)}
    assert comparison.changes.notes


def test_changes_are_listed_and_new_cases_run_without_outweighing_the_rest(project):
    (project / "agents/helper/tests/ask.yaml").unlink()
    files = {
        "tests/read.yaml": "prompt: other",
        "tests/new.yaml": "prompt: new",
        "config.yaml": "",
        "rules/mine.py": "from evalrun.rules import rule",
    }
    write(project / "agents/helper", files)
    comparison, jobs = against(project, trials=5)
    changes = comparison.changes
    assert (ids(changes.deleted), ids(changes.changed), ids(changes.added)) == (["ask"], ["read"], ["new"])
    assert "(pass_threshold, agents/helper/rules/mine.py)" in changes.notes[0]
    assert Counter(job.variant.name for job in jobs if job.entry.case.id == "new") == {"base": 5, "head": 5}
    assert not any(job.entry.agent.rule_files for job in jobs if job.entry.case.id != "new")
    assert comparison.whole.counts.head_trials == 10


def test_a_new_case_goes_to_the_bases_agent_under_the_bases_config(project):
    write(
        project,
        DECOY
        | {
            "agents/helper/tests/new.yaml": "prompt: new",
            "agents/helper/rules/mine.py": "from evalrun.rules import rule",
        },
    )
    agents = [job.entry.agent for job in against(project)[1] if job.entry.case.id == "new"]
    assert {(it.name, it.config.pass_threshold, it.rule_files[0].name) for it in agents} == {("helper", 90, "mine.py")}


def test_a_new_suite_takes_its_old_cases_from_the_base(project):
    suite = json.dumps({"name": "Mine", "tests": [{"path": "ask.yaml"}]})
    write(project / "agents/helper", {"suites/mine.json": suite, "tests/ask.yaml": "prompt: easy"})
    comparison, jobs = against(project, selection=Selection(suite="mine"))
    assert {job.entry.case.prompts[0].text for job in jobs} == {"ask"}
    assert comparison.whole.verdict == "no drop detected"


def test_a_cases_folder_that_is_new_still_compares_the_agent(repo):
    commit(repo, {HELPER: FILES[HELPER]})
    write(repo, FILES | {HELPER: agent()})
    assert against(repo)[0].whole.verdict == "worse"


def test_a_new_agent_plays_alone(project):
    write(project, {".opencode/agent/fresh.md": agent(), "agents/fresh/tests/hello.yaml": "prompt: hi"})
    comparison, jobs = against(project)
    assert {job.variant.name for job in jobs if job.entry.agent.key == "fresh"} == {"head"}
    assert (comparison.whole.verdict, [row.name for row in comparison.unpaired]) == ("no drop detected", ["hello"])
    assert against(project, selection=Selection(agent="fresh"))[0].whole.verdict == "too few trials"


def test_an_agent_that_is_gone_does_not_pass(project):
    (project / HELPER).rename(project / ".opencode/agent/renamed.md")
    (project / "agents/helper").rename(project / "agents/renamed")
    comparison, _ = against(project)
    assert comparison.whole.verdict == "too few trials"
    assert "The agent helper is gone." in comparison.changes.notes


def test_a_new_variant_is_measured_against_the_agents_own_prompt(project):
    write(project, {".opencode/prompts/helper/terse.md": agent()})
    assert against(project, selection=Selection(agent="helper", variant="terse"))[0].whole.verdict == "worse"
