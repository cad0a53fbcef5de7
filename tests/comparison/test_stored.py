"""Two stored runs: one look, and no extra trials."""

import os

import pytest
from msgspec.structs import replace

from evalrun.comparison.runs import compare_runs
from evalrun.errors import InputError
from evalrun.rules.verdict import Verdict, Violation
from tests.results.samples import play, run_of, trial, trials
from tests.support import commit

STEADY = {f"steady-{number}": "ppppp" for number in range(6)}


def played(cases, **fields):
    return [one for id, statuses in cases.items() for one in trials(id, statuses, **fields)]


def compared(base, head, **fields):
    return compare_runs(run_of(*played(base, **fields)), replace(run_of(*played(head, **fields)), id="later"))


def verdicts(rows):
    return {row.name: row.verdict for row in rows}


@pytest.mark.parametrize(
    ("base", "head", "verdict", "code"),
    [
        ("ppppp", "ppppp", "no drop detected", 0),
        ("ppppp", "ppppf", "no drop detected", 0),
        ("ppppp", "fffff", "worse", 1),
        ("fffff", "ppppp", "better", 0),
        ("ppppp", "ppfff", "too few trials", 3),
        ("ppp", "fff", "too few trials", 3),
        ("p", "f", "too few trials", 3),
        ("ppppp", "eeeee", "too few trials", 3),
        ("ppppp", "ppeee", "too few trials", 3),
        ("ppppp", "ppppe", "no drop detected", 0),
        ("pppppeee", "fffffeee", "worse", 1),
        pytest.param("ppf" * 333, "pff" * 333, "worse", 1, id="a thousand trials"),
    ],
)
def test_one_case_among_steady_ones_decides(base, head, verdict, code):
    comparison = compared(STEADY | {"ask": base}, STEADY | {"ask": head})
    assert verdicts(comparison.cases) == dict.fromkeys(STEADY, "no drop detected") | {"ask": verdict}
    assert (comparison.whole.verdict, comparison.exit_code) == (verdict, code)


def test_gains_elsewhere_do_not_hide_a_drop():
    comparison = compared({"ask": "p" * 8, "a": "f" * 8, "b": "f" * 8}, {"ask": "f" * 8, "a": "p" * 8, "b": "p" * 8})
    assert comparison.whole.verdict == "worse"
    assert verdicts(comparison.cases) == {"ask": "worse", "a": "better", "b": "better"}


def test_when_everything_falls_every_case_and_the_rule_say_so():
    base = {f"case-{number}": "ppppp" for number in range(40)}
    comparison = compared(base, dict.fromkeys(base, "fffff"))
    assert {row.verdict for row in (*comparison.cases, *comparison.rules)} == {"worse"}


@pytest.mark.parametrize(("cases", "verdict"), [(7, "too few trials"), (71, "no drop detected")])
def test_one_trial_each_is_enough_only_over_many_cases(cases, verdict):
    same = {f"case-{number}": "p" for number in range(cases)}
    assert compared(same, same).whole.verdict == verdict


def test_errors_spread_over_the_cases_leave_no_verdict():
    whole = compared(STEADY, dict.fromkeys(STEADY, "pppee")).whole
    assert (whole.verdict, whole.why) == ("too few trials", "12 of 30 trials on the head ended in an error")


def test_warnings_make_nothing_worse():
    warned = Verdict("pass", 0, {"tool-usage": "fail"}, [Violation("tool-usage", "suboptimal", "warning")])
    clean = Verdict("pass", 100, {"tool-usage": "pass"})
    base, head = (run_of(*(trial(verdict=verdict, number=n) for n in range(20))) for verdict in (clean, warned))
    assert compare_runs(base, head).whole.verdict == "no drop detected"


def test_a_rule_that_the_base_never_met_can_fall():
    base = run_of(*trials("ask", "p" * 8, rule="behavior"))
    assert verdicts(compare_runs(base, run_of(*trials("ask", "f" * 8))).rules)["approval-gate"] == "worse"


@pytest.mark.parametrize(
    ("base", "head", "verdict"),
    [
        ("p", "p", "prompt not tested"),
        ("f", "p", "prompt not tested"),
        ("p", "f", "worse"),
        ("p", "e", "too few trials"),
    ],
)
def test_scripted_runs_never_say_no_drop_detected(base, head, verdict):
    comparison = compared({"ask": base}, {"ask": head}, model="scripted")
    assert comparison.whole.verdict == verdict
    assert "no drop detected" not in verdicts([*comparison.cases, *comparison.rules]).values()


def test_runs_that_are_not_alike_say_how():
    base = replace(run_of(*played(STEADY | {"gone": "p"}), *trials("eased", "fffff", hash="1")), opencode="1.19.5")
    head = replace(run_of(*played(STEADY, model="acme/small"), *trials("eased", "ppppp", hash="2")), opencode="2.2.5")
    comparison = compare_runs(base, head)
    assert all(
        word in comparison.notes[0] for word in ("not alike", "acme/small", "1.19.5, then 2.2.5", "cases differ")
    )
    assert [key[2] for key in comparison.changes.changed + comparison.changes.deleted] == ["eased", "gone"]
    assert comparison.whole.verdict == "no drop detected"
    assert compared({"one": "ppppp"}, {"other": "ppppp"}).whole.why == "the runs have no case in common"
    with pytest.raises(InputError, match="not alike"):
        compare_runs(base, run_of(*played(STEADY, model="scripted")))


def test_the_command_reports_to_the_terminal_a_file_and_the_job_summary(repo, evalrun, tmp_path):
    commit(repo)
    odd = "ask|<img src=x>[l](javascript:1)\x1b[2J"
    _, first = play(repo, played(STEADY) + trials(odd, "ppppp", path="a.yaml"))
    play(repo, played(STEADY) + trials(odd, "fffff", path="a.yaml"))
    summary = tmp_path / "summary.md"
    done = evalrun(repo, "compare", first.header.id, "latest", env=os.environ | {"GITHUB_STEP_SUMMARY": str(summary)})
    assert done.returncode == 1
    assert "Comparison: worse" in done.stdout
    assert "\x1b" not in done.stdout
    report = (repo / "results" / "pull-request.md").read_text()
    assert summary.read_text().strip() in report
    assert "| worse | 5/5 | 0/5 |" in report
    assert "<img" not in report
    assert "[l](" not in report
    assert evalrun(repo, "compare", "latest", "previous").returncode == 0
    assert evalrun(repo, "compare", "nonesuch", "latest").returncode == 2
