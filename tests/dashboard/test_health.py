import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalrun.dashboard.badge import COLOURS, badge
from evalrun.dashboard.conversation import MOST_STEPS, timeline
from evalrun.dashboard.health import Health, current, marks, standings
from evalrun.dashboard.names import slug
from evalrun.dashboard.series import digest
from evalrun.dashboard.trends import comparisons, other_trends
from evalrun.results.trial import Trial
from evalrun.rules.verdict import Verdict, Violation
from evalrun.transcript.metrics import Metrics
from evalrun.transcript.model import Message, Transcript
from tests.dashboard.samples import result, run, runs


def standing(history):
    [series] = digest(history).series
    [found] = standings(series).values()
    return found


@pytest.mark.parametrize(
    ("letters", "change", "began", "last_pass"),
    [
        ("PP", "", None, None),
        ("PF", "newly failing", 1, 0),
        ("F", "newly failing", 0, None),
        ("PFF", "still failing", 1, 0),
        ("PEF", "newly failing", 2, 0),
        ("PFESF", "still failing", 1, 0),
        ("PFE", "", 1, 0),
        ("PE", "", None, None),
        ("FEP", "fixed", None, None),
        ("FPP", "", None, None),
        ("P" + "F" * 400, "still failing", 1, 0),
    ],
)
def test_a_failure_is_traced_to_its_first_run_and_errors_settle_nothing(letters, change, began, last_pass):
    history = runs(letters)
    found = standing(history)
    assert found.change == change
    assert (found.onset and history.index(found.onset.run)) == began
    assert (found.onset and found.onset.last_pass and history.index(found.onset.last_pass)) == last_pass


def test_an_onset_names_what_changed():
    before = run(0, result("P", hash="a"), prompts={"helper": "1", "other": "1"}, opencode="1.0")
    other_agent = run(1, result("F", hash="a"), prompts={"helper": "1", "other": "2"}, opencode="1.0")
    everything = run(1, result("F", hash="b"), prompts={"helper": "2"}, opencode="1.1")
    assert standing([before, other_agent]).onset.changed == []
    assert standing([before, everything]).onset.changed == ["the prompt", "OpenCode", "the case"]


def test_an_onset_says_when_the_case_was_unsteady_before():
    assert standing(runs("PFPF")).onset.shaky
    assert not standing(runs("FPPPPPPF")).onset.shaky


def test_flaky_takes_trials_that_disagree_or_flips_with_nothing_changed():
    assert standing([run(0, result("F", passed=2))]).flaky
    assert standing(runs("PFPF")).flaky
    assert not standing(runs("PFFP")).flaky
    assert not standing(runs("PEPEPE")).flaky
    assert not standing([run(n, result(each), prompts={"helper": str(n)}) for n, each in enumerate("PFPF")]).flaky


def test_errors_and_skips_are_not_in_a_pass_rate():
    [series] = digest([run(0, *(result(each, id=each) for each in "PFES")), run(1, result("E"))]).series
    assert [point.counts.rate for point in series.points] == [0.5, None]


def test_only_like_runs_share_a_series():
    history = digest(
        [
            run(0, result("P"), result("F", model="recorded")),
            run(1, result("P")),
            run(2, result("P"), tier="smoke"),
            run(3, result("P"), variant="short"),
            run(4, result("P", model="scripted")),
            run(5, result("P"), tier="custom"),
            run(6, result("P"), imported=True),
            run(7, result("P"), shard=(1, 2)),
        ]
    )
    assert [len(series.points) for series in history.series] == [2, 1, 1, 1, 1, 1, 1]
    assert (history.listings[0].counts.rate, history.listings[0].status) == (1, "fail")


GOOD = run(50, result("P"))


@pytest.mark.parametrize(
    ("history", "message", "colour"),
    [
        ([], "no results", "skip"),
        ([GOOD], "passing", "pass"),
        ([run(0, result("F")), run(1, result("F"), tier="smoke")], "1 failing", "fail"),
        ([run(0, result("P"), result("E", id="b"))], "no verdict: 1 error", "error"),
        ([run(0, result("S"))], "nothing ran", "skip"),
        ([run(0, result("P", model="scripted"))], "passing · scripted: prompt not tested", "skip"),
        ([run(0, result("F", model="scripted"))], "1 failing · scripted: prompt not tested", "fail"),
        ([GOOD, run(51, result("P", model="scripted"))], "passing", "pass"),
        ([GOOD, run(51, result("P", "a", "b", "scripted"))], "passing · 1 agent scripted: prompt not tested", "skip"),
        (
            [run(0, result("P")), run(51, result("P", model="scripted"))],
            "passing · scripted: prompt not tested",
            "skip",
        ),
        ([run(0, result("F")), run(1, result("P"), tier="custom")], "1 failing", "fail"),
        ([GOOD, run(51, result("F"), tier="custom"), run(52, result("F"), imported=True)], "passing", "pass"),
        ([GOOD, run(51, result("F"), variant="short")], "passing", "pass"),
        ([run(0, result("F", model="acme/old")), GOOD], "passing", "pass"),
        ([run(49, result("F", model="acme/old")), GOOD], "1 failing", "fail"),
        ([run(49, result("F"), tier="smoke"), GOOD], "passing", "pass"),
        ([run(49, result("F", id="other"), tier="full"), GOOD], "1 failing", "fail"),
        ([run(0, result("P"), tier="custom"), run(1, result("P", model="recorded"))], "no results", "skip"),
    ],
)
def test_the_verdict_speaks_for_whole_tiers_that_are_still_run(history, message, colour):
    assert badge("evals", Health(current(digest(history).series)))[1:] == (message, COLOURS[colour])


def test_marks_say_what_changed():
    history = [
        run(0, result("P", model="acme/old")),
        run(1, result("P"), prompts={"helper": "1"}, opencode="1.0"),
        run(2, result("P"), prompts={"helper": "2"}, opencode="1.0"),
        run(3, result("P", hash="new"), result("P", id="b"), prompts={"helper": "2"}, opencode="1.1"),
    ]
    series = digest(history).series[1]
    assert marks(series, series.points) == [
        {"model": "model acme/old → acme/large"},
        {"prompt": "prompt changed"},
        {"opencode": "OpenCode 1.0 → 1.1", "cases": "cases: 1 added, 1 edited"},
    ]


def test_cost_is_for_one_play_and_tokens_stand_in_where_it_is_zero():
    def figures(metrics):
        [series] = digest([run(0, result("P", passed=5, metrics=metrics))]).series
        return {chart.title: chart.now for chart in other_trends(series, 10)}

    assert figures(Metrics(cost=1.0, tokens=500))["Cost for each case"] == "$0.20"
    assert figures(Metrics(tokens=500))["Tokens for each case"] == "100"


def test_models_are_compared_within_a_tier_and_never_with_a_script():
    history = [
        run(0, result("P")),
        run(1, result("F", model="acme/small")),
        run(2, result("P", model="scripted")),
        run(3, result("P", model="acme/tiny"), tier="smoke"),
    ]
    [found] = comparisons(digest(history).series, 10)
    assert found.chart.legend == ["acme/large", "acme/small"]
    assert [[each.status for each in row] for _, row in found.differing] == [["pass", "fail"]]


def test_a_long_conversation_keeps_its_offending_step():
    verdict = Verdict("fail", violations=[Violation("r", "t", "error", step=250, fatal=True)])
    transcript = Transcript([Message("agent")] * 500)
    shown = timeline(Trial(agent="a", path="p", id="i", model="m", verdict=verdict, transcript=transcript))
    assert [each.step.number for each in shown if each.violations] == [250]
    assert (len(shown), sum(each.left_out for each in shown)) == (MOST_STEPS, 500 - MOST_STEPS)


@given(st.text(), st.text())
def test_page_names_are_plain_and_differ(first, second):
    name = slug(first, first)
    assert set(name) <= set("abcdefghijklmnopqrstuvwxyz0123456789-")
    assert len(name) < 64
    assert (name == slug(first, second)) == (first == second)
