import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalrun.dashboard import formats
from evalrun.dashboard.badge import COLOURS, badge
from evalrun.dashboard.health import Health, left_out
from evalrun.dashboard.marks import marks
from evalrun.dashboard.models import comparisons
from evalrun.dashboard.names import slug
from evalrun.dashboard.present import Present
from evalrun.dashboard.series import build_history
from evalrun.dashboard.standings import find_standings
from evalrun.dashboard.trends import other_trends
from evalrun.transcript.metrics import Metrics
from tests.dashboard.samples import result, run, runs


def digest(history):
    return build_history(history, {})


def health(history, **known):
    present = Present(**known)
    standings = find_standings(digest(history).series, present)
    outside = left_out(standings, present)
    return Health([series for series in standings if series not in outside], standings, present)


def standing(history):
    [found] = health(history).standings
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
        ("PFE", "newly failing", 1, 0),
        ("PFFS", "still failing", 1, 0),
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


def test_a_wider_hash_of_the_same_files_is_no_change_of_prompt():
    history = [run(0, result("P"), prompts={"helper": "aa"}), run(1, result("F"), prompts={"helper": "aa-bb"})]
    assert standing(history).onset.changed == []


THRICE = run(0, result("F", failed=3), prompts={"helper": "1"})


def smoke(day, letter, prompt="1", **more):
    return run(day, result(letter, **more), tier="smoke", prompts={"helper": prompt})


@pytest.mark.parametrize(
    ("later", "status"),
    [
        ([smoke(1, "P")], "fail"),
        ([smoke(1, "P"), smoke(2, "P")], "fail"),
        ([smoke(1, "F"), smoke(2, "P")], "fail"),
        ([smoke(1, "P"), smoke(2, "P"), smoke(3, "P")], "pass"),
        ([smoke(1, "P", passed=3)], "pass"),
        ([smoke(1, "P", prompt="2")], "pass"),
        ([smoke(1, "P", hash="mended")], "pass"),
        ([smoke(1, "E", prompt="2")], "fail"),
        ([smoke(1, "P", hash="mended", path="moved.yaml")], "pass"),
        ([smoke(1, "P", path="moved.yaml")], "fail"),
    ],
)
def test_a_failure_stands_in_every_tier_until_a_change_or_as_many_passes(later, status):
    assert standing([THRICE, *later]).status == status


def test_a_pass_on_the_very_same_commit_is_flaky_and_not_fixed():
    found = standing([run(0, result("F"), commit="abc"), run(1, result("P"), commit="abc")])
    assert (found.status, found.change, found.flaky) == ("pass", "", True)


def test_cases_that_share_an_id_are_kept_apart():
    history = [run(0, result("F")), smoke(1, "P", path="other.yaml", hash="other")]
    both = dict.fromkeys(each.results[0].key for each in history)
    assert [each.status for each in health(history, cases=both).standings] == ["fail", "pass"]
    together = run(2, result("F"), result("P", path="other.yaml"))
    assert [len(each.past) for each in health([history[0], together]).standings] == [2, 1]


@given(st.lists(st.tuples(st.sampled_from("PFES"), st.sampled_from(["smoke", "core"])), min_size=1, max_size=12))
def test_with_one_trial_each_the_last_verdict_decides_whatever_its_tier(played):
    found = standing([run(day, result(letter), tier=tier) for day, (letter, tier) in enumerate(played)])
    verdicts = [letter for letter, _ in played if letter in "PF"]
    assert (found.status == "fail") == (verdicts[-1:] == ["F"])


@pytest.mark.parametrize(
    ("models", "status"),
    [([], "fail"), ([" ACME/large "], "pass"), (["acme/*"], "fail"), (["acme/large", "acme/weak#high"], "pass")],
)
def test_the_config_names_the_models_that_count(models, status):
    history = [run(0, result("P")), run(1, result("F", model="acme/weak"), effort="low")]
    assert health(history, models=lambda _: models).status == status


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
            run(8, result("P"), effort="high"),
        ]
    )
    assert [len(series.points) for series in history.series] == [2, 1, 1, 1, 1, 1, 1, 1]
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
    assert badge("evals", health(history))[1:] == (message, COLOURS[colour])


def test_marks_say_what_changed():
    history = [
        run(0, result("P", model="acme/old")),
        run(1, result("P"), prompts={"helper": "1"}, opencode="1.0"),
        run(2, result("P"), prompts={"helper": "2"}, opencode="1.0"),
        run(3, result("P", hash="new"), result("P", id="b"), prompts={"helper": "2"}, opencode="1.1"),
    ]
    series = digest(history).series[1]
    assert marks(series, series.points) == [
        {"M": "model acme/old → acme/large"},
        {"P": "prompt changed"},
        {"O": "OpenCode 1.0 → 1.1", "C": "cases: 1 added, 1 edited"},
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


def test_models_are_compared_on_one_prompt():
    def on(day, model, letter, prompt):
        return run(day, result(letter, model=model), prompts={"helper": prompt})

    history = [on(0, "retired", "F", "0"), on(1, "large", "P", "1"), on(2, "small", "P", "1"), on(3, "small", "F", "2")]
    [found] = comparisons(digest(history).series, 10)
    assert [point.run for point in found.points] == [history[1], history[0], history[2]]
    assert ([series.key.model for series in found.apart], found.differing) == (["retired"], [])


@pytest.mark.parametrize(
    ("dollars", "text"), [(0, "$0"), (0.00002, "$0.00002"), (0.000004321, "$0.0000043"), (0.05, "$0.05"), (3, "$3.00")]
)
def test_a_cost_keeps_its_digits(dollars, text):
    assert formats.money(dollars) == text


@given(st.text(), st.text())
def test_page_names_are_plain_and_differ(first, second):
    name = slug(first, first)
    assert set(name) <= set("abcdefghijklmnopqrstuvwxyz0123456789-")
    assert len(name) < 64
    assert (name == slug(first, second)) == (first == second)
