"""A short form of bench/compare.py."""

import random

import pytest

from bench.simulation import compare_once, simulate


@pytest.mark.parametrize(("cases", "rate"), [(1, 0.5), (7, 0.5), (7, 0.9), (20, 0.8)])
@pytest.mark.parametrize("stored", [False, True])
def test_identical_agents_are_seldom_called_worse(cases, rate, stored):
    shares = simulate([(rate, rate)] * cases, 120, stored=stored).shares
    assert shares.get("worse", 0) <= 0.05
    assert shares["no drop detected"] > 0.7


@pytest.mark.parametrize("rates", [[(1, 0.2), *[(0.95, 0.95)] * 6], [(0.95, 0.6)] * 7])
def test_real_drops_are_found(rates):
    assert simulate(rates, 100).shares["worse"] >= 0.8


@pytest.mark.parametrize("stored", [False, True])
def test_the_smallest_drop_of_a_case_is_found_about_four_times_in_five(stored):
    drop = compare_once(random.Random(0), [(1, 1)] * 7, stored=stored).cases[0].smallest_drop
    assert 0.7 < simulate([(1, 1 - drop), *[(1, 1)] * 6], 200, stored=stored).shares["worse"] < 0.9
