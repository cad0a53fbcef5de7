"""A short form of bench/search.py, and the shapes of causes."""

import asyncio

import pytest

from bench.search import SCENARIOS, simulate
from evalrun.comparison.ablation import rates_for
from evalrun.comparison.rates import Rates, smallest_shown_drop
from evalrun.comparison.search import Search


def explain(falls, changes=12, cases="a"):
    async def play(applied, case, count):
        fell = falls(applied, case)
        return [None if fell is None else not fell] * count

    found = asyncio.run(Search(play, dict.fromkeys(cases, Rates(0.9, 0.15))).explain(frozenset(range(changes))))
    return {tuple(sorted(cause.changes)): "".join(cause.cases) for cause in found.causes}, set(found.unexplained)


@pytest.mark.parametrize("what", SCENARIOS)
def test_steady_cases_are_explained_within_the_budget(what):
    outcome = simulate(*SCENARIOS[what], (1, 0), 10)
    assert outcome.right == 1
    assert outcome.most_trials <= (90 if what.startswith("one hunk") else 140)


def test_noisy_cases_seldom_get_an_innocent_hunk_named():
    outcome = simulate(*SCENARIOS["one hunk of 16 fells one case"], (0.9, 0.2), 30)
    assert outcome.wrong <= 0.05 < 0.9 <= outcome.right


def test_a_rule_that_is_stated_five_times_is_one_cause():
    assert explain(lambda applied, _: {1, 4, 5, 8, 11} <= applied) == ({(1, 4, 5, 8, 11): "a"}, set())


def test_a_case_that_needs_less_of_a_cause_gets_its_own():
    needs = {"a": {2, 7}, "b": {7}}
    assert explain(lambda applied, case: needs[case] <= applied, cases="ab")[0] == {(2, 7): "a", (7,): "b"}


def test_an_exception_is_needed_while_its_rule_stays():
    def falls(removed, case):
        return 3 in removed if case == "a" else 9 in removed and 3 not in removed

    assert explain(falls, cases="ab")[0] == {(3,): "a", (9,): "b"}


def test_nothing_is_named_when_the_case_fails_with_no_change_or_cannot_be_played():
    assert explain(lambda *_: True) == ({}, {"a"})
    assert explain(lambda applied, _: len(applied) == 12 or None) == ({}, {"a"})


def test_more_trials_show_a_smaller_drop():
    drops = [smallest_shown_drop(rates_for(trials)) for trials in (None, 6, 20)]
    assert 0.4 < drops[0] < 0.7
    assert drops[0] > drops[1] > drops[2]
