"""A short form of bench/compare.py."""

import random

import pytest

from bench.simulation import compare_once, simulate

pytestmark = pytest.mark.slow

DESIGNS = [{}, {"trials": 5}, {"stored": True}]


@pytest.mark.parametrize(("cases", "rate"), [(1, 0.5), (7, 0.7)])
@pytest.mark.parametrize("design", DESIGNS, ids=str)
def test_identical_agents_are_seldom_called_worse(cases, rate, design):
    shares = simulate([(rate, rate)] * cases, 60, **design).shares
    assert shares.get("worse", 0) <= 0.05
    assert shares["no drop detected"] > 0.7


def test_many_flaky_cases_still_get_a_verdict():
    assert simulate([(0.5, 0.5)] * 30, 6).shares["no drop detected"] > 0.8


def test_a_harmless_change_costs_few_trials():
    assert simulate([(1, 1)] * 7, 1).trials == 28
    flaky = [(0.9, 0.9)] * 7
    assert simulate(flaky, 100).trials < 0.6 * simulate(flaky, 40, trials=5).trials


@pytest.mark.parametrize("rates", [[(1, 0.2), *[(0.95, 0.95)] * 6], [(0.95, 0.6)] * 7])
def test_real_drops_are_found(rates):
    assert simulate(rates, 60).shares["worse"] >= 0.9


@pytest.mark.parametrize("design", DESIGNS, ids=str)
def test_the_smallest_drop_of_a_case_is_found_four_times_in_five(design):
    drop = compare_once(random.Random(0), [(1, 1)] * 7, **design).cases[0].smallest_drop
    assert 0.75 < simulate([(1, 1 - drop), *[(1, 1)] * 6], 120, **design).shares["worse"] < 0.97


def test_so_is_that_of_the_whole_run():
    drop = compare_once(random.Random(0), [(1, 1)] * 7).whole.smallest_drop
    assert simulate([(1, 1 - drop)] * 7, 60).shares["worse"] >= 0.8
