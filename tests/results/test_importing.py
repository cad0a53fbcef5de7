"""`results import`, `list` and `show`."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.results.importing import read_result_file
from evalrun.results.stored.branch import BRANCH, read_runs
from evalrun.results.stored.codec import decode, encode
from tests.results.samples import play, trial
from tests.support import git, write

WHEN = "2026-03-04T05:06:07.089Z"
DETAILS = [
    {"type": "missing-approval", "severity": "error", "message": "It ran PRIVATE"},
    {"type": "no-context-loaded", "severity": "error", "message": "", "expected": True},
    {"type": "aside", "severity": "info", "message": ""},
]
FULL = {
    "meta": {
        "timestamp": WHEN,
        "agent": "Helper",
        "model": "acme/large",
        "git_commit": "abc1234",
        "prompt_variant": "gpt",
    },
    "summary": {"total": 2, "passed": 1, "failed": 1, "duration_ms": 3000, "pass_rate": 0.5},
    "tests": [
        {"id": "same", "category": "developer", "passed": True, "duration_ms": 1000, "violations": {"total": 0}},
        {"id": "same", "category": "developer", "passed": False, "violations": {"total": 3, "details": DETAILS}},
    ],
}
OLDEST = {"variant": "gpt", "agent": "helper", "timestamp": WHEN, "passed": 1, "failed": 1, "passRate": "50.0%"}
VARIANT = OLDEST | {
    "model": "acme/large",
    "tests": [{"id": "same", "passed": ok, "violations": 0} for ok in (True, False)],
}
FLAT = {"agent": "helper", "model": "acme/small", "timestamp": "2026-01-01T00:00:00", "passed": 2, "failed": 1}


def test_each_run_is_imported_once_from_its_fullest_file(repo, evalrun):
    files = {
        "evals/results/a-flat.json": FLAT | {"duration": 500, "tests": ["unspecified"]},
        "evals/results/latest.json": FULL,
        "evals/results/history/2026-03/04-050607-helper-gpt.json": FULL,
        ".opencode/prompts/core/helper/results/gpt-results.json": VARIANT,
        ".opencode/prompts/core/helper/results/old-results.json": OLDEST,
    }
    write(repo, {name: json.dumps(content) for name, content in files.items()})
    write(repo, {".opencode/agent/core/helper.md": "---\nname: Helper\n---\nHelp.", "evals/results/cut.json": '{"me'})
    first = evalrun(repo, "results", "import")
    assert (first.returncode, "Imported 2 runs" in first.stdout, "cut.json" in first.stderr) == (0, True, True)
    again = evalrun(repo, "results", "import", ".opencode/prompts", "evals/results/cut.json")
    assert (again.returncode, "Imported 0 runs" in again.stdout) == (2, True)

    flat, full = read_runs(Project(repo))[0]
    assert [result.status for result in flat.results] == ["pass", "pass", "fail"]
    assert (full.timestamp, full.commit, full.variant, full.ms, full.imported) == (WHEN, "abc1234", "gpt", 3000, True)
    assert len({result.key for result in full.results}) == 2
    assert {result.agent for result in flat.results + full.results} == {"core/helper"}
    assert [(tally.rule, tally.expected) for tally in full.results[1].violations] == [
        ("approval-gate", False),
        ("context-loading", True),
    ]
    assert full.results[1].broken == {"approval-gate": 1}
    assert "PRIVATE" not in git(repo, "log", "--patch", BRANCH)


def test_a_file_saved_on_windows_is_the_same_run(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(FULL))
    (tmp_path / "b.json").write_text(json.dumps(FULL, indent=2), encoding="utf-8-sig", newline="\r\n")
    assert read_result_file(tmp_path / "a.json", str) == read_result_file(tmp_path / "b.json", str)


values = st.recursive(st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=3)


@given(st.dictionaries(st.sampled_from([*VARIANT, "meta", "summary", "duration"]), values, max_size=2))
def test_any_file_is_a_storable_run_or_a_clear_error(tmp_path_factory, changes):
    path = tmp_path_factory.getbasetemp() / "result.json"
    path.write_text(json.dumps(VARIANT | changes))
    try:
        run = read_result_file(path, str)
    except InputError as error:
        assert str(path) in str(error)
    else:
        assert decode(encode(run)) == run


def test_our_own_report_is_not_imported(repo):
    play(repo, [trial()])
    with pytest.raises(InputError, match="evalrun wrote it"):
        read_result_file(repo / "results/latest.json", str)


def test_list_and_show(repo, evalrun):
    play(repo, [trial("a"), trial("b", "fail", words="see this")])
    play(repo, [trial("a", model="scripted")])
    old, new = map(json.loads, evalrun(repo, "results", "list", "--json").stdout.splitlines())
    assert (old["failed"], old["model"], new["passed"], new["scripted"]) == (1, "acme/large", 1, True)
    assert "scripted: prompt not tested  1 passed" in evalrun(repo, "results", "list").stdout
    assert "| see this" in evalrun(repo, "results", "show", old["id"], "--verbose").stdout

    git(repo.parent, "clone", repo, "elsewhere", "--branch", "results")
    shown = evalrun(repo.parent / "elsewhere", "results", "show", "previous").stdout
    assert "violation: approval-gate (unasked) in 1 trial" in shown
    assert "see this" not in shown
