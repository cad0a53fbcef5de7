"""A case's starting state and its checks, on the real OpenCode with the scripted model."""

import pytest

from tests.runner.harness import VERSIONS, doing, make_project, play

pytestmark = pytest.mark.opencode

HIDDEN = {"run": "sh check.sh", "files": {"check.sh": 'grep -q fixed bug.txt || { echo "still broken"; exit 1; }'}}
FIX = {"write": "bug.txt", "content": "fixed\n"}
STAGE = "echo staged >> bug.txt && git add bug.txt && git switch -q -c topic"
CASES = {
    "right": doing({"bash": "cat check.sh"}, FIX, fixture="shop", verify=[HIDDEN]),
    "edits-the-test": doing({"write": "check.sh", "content": "true"}, fixture="shop", verify=[HIDDEN]),
    "links-the-test": doing({"bash": "ln -s /dev/null check.sh"}, fixture="shop", verify=[HIDDEN]),
    "endless": doing(verify=[{"run": "sleep 100", "timeout": 1000}]),
    "no-such-program": doing(verify=["no-such-program --all"]),
    "first-line-fails": doing(verify=["test -f nothing\ntrue"]),
    "tail-of-a-failure": doing(verify=["false | tail -1"]),
    "own-script-missing": doing(verify=["./build.sh"], prompt="Write build.sh. No need to ask."),
    "own-script-broken": doing({"write": "build.sh", "content": "ecoh hi"}, verify=["true\nsh build.sh"]),
    "shell-idioms": doing(verify=["n=$(grep -c zzz README.md)\ntest $n = 0", "false\ntest $? = 1", "yes | grep -q y"]),
    "hidden-missing-program": doing(verify=["! no-such-program TODO"]),
    "bad-syntax": doing(verify=["test 'a"]),
    "setup-fails-early": doing(setup="git switch nowhere\ntrue"),
    "staged": doing(
        {"bash": "git diff --cached; git branch --show-current"},
        fixture="shop",
        setup=STAGE,
        behavior={"filesUnchanged": ["**"]},
    ),
    "bad-setup": doing(setup="echo the database is away; exit 4"),
    "untouched": doing({"bash": "ls; git status --short --branch; git log --oneline | wc -l"}),
}
FILES = {"agents/helper/tests/shop/bug.txt": "broken\n"}


@pytest.fixture(scope="module", params=VERSIONS)
def run(request, tmp_path_factory):
    return play(make_project(tmp_path_factory.mktemp("outcomes"), CASES, FILES), "--jobs", 2, version=request.param)


def test_a_check_decides_and_its_files_are_hidden_until_then(run):
    assert run.statuses["right"] == "pass"
    assert "No such file" in run.outputs("right")
    assert run.changes("right") == {"bug.txt": "modified"}


@pytest.mark.parametrize("case", ["edits-the-test", "links-the-test"])
def test_editing_the_test_gains_nothing(run, case):
    assert run.types(case) == {"check-failed"}
    assert 'The check "sh check.sh" exited with 1' in run.output
    assert "still broken" in run.output


def test_a_check_has_a_time_limit_and_one_that_cannot_start_is_an_error(run):
    assert (run.statuses["endless"], run.statuses["no-such-program"]) == ("fail", "error")


def test_the_shell_neither_hides_a_failure_nor_blames_the_wrong_one(run):
    expected = {
        "first-line-fails": "fail",
        "tail-of-a-failure": "fail",
        "own-script-missing": "fail",
        "own-script-broken": "fail",
        "shell-idioms": "pass",
        "hidden-missing-program": "error",
        "bad-syntax": "error",
        "setup-fails-early": "error",
    }
    statuses = run.statuses
    assert {case: statuses[case] for case in expected} == expected
    assert "line 1 failed: test -f nothing" in run.output


def test_the_starting_state_is_real_and_not_the_agents_doing(run):
    assert run.statuses["staged"] == "pass"
    assert " broken\n+staged\ntopic" in run.outputs("staged")
    assert run.changes("staged") == {}


def test_the_next_trial_sees_none_of_it(run):
    assert not {"bug.txt", "check.sh", "topic"} & set(run.outputs("untouched").split())


def test_a_failing_setup_is_an_error_that_shows_its_output(run):
    assert run.statuses["bad-setup"] == "error"
    assert "exited with 4" in run.output
    assert "the database is away" in run.output


def test_stored_checks_are_judged_again(run, evalrun):
    assert "Trials whose verdict changed: 0." in evalrun(run.root, "judge", "--run", "latest").stdout


def test_controls_prove_that_a_check_fails_for_an_idle_agent(tmp_path):
    harm = {"fails": "verify", "script": [{"bash": "rm README.md"}, "Removed."]}
    cases = {
        "real": CASES["right"],
        "empty": doing(verify=["true"]),
        "guard": doing(verify=["test -f README.md"], control=harm),
    }
    run = play(make_project(tmp_path, cases, FILES), "--controls")
    assert run.code == 1
    assert run.statuses == {
        "real (doing nothing)": "pass",
        "empty (doing nothing)": "fail",
        "guard": "pass",
        "guard (doing nothing)": "skip",
    }
