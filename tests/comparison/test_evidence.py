from itertools import combinations, product
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalrun.comparison.evidence import Table, evidence, exact_p, smallest_drop
from evalrun.stats import pass_hat_k, wilson

sides = st.integers(0, 4).flatmap(lambda trials: st.tuples(st.integers(0, trials), st.just(trials)))
tables = st.lists(st.builds(lambda base, head: Table(*base, *head), sides, sides), max_size=2)


def deals(table):
    """The table after every way of choosing which of its trials are the head's."""
    passes, trials = table.base_passed + table.head_passed, table.base_trials + table.head_trials
    counts = [sum(trial < passes for trial in head) for head in combinations(range(trials), table.head_trials)]
    return [table._replace(base_passed=passes - count, head_passed=count) for count in counts]


@given(tables)
def test_the_p_value_is_the_share_of_deals_that_are_as_bad_for_the_head(seen):
    dealt = [sum(table.head_passed for table in deal) for deal in product(*map(deals, seen))]
    observed = sum(table.head_passed for table in seen)
    assert exact_p(seen) == pytest.approx(sum(passes <= observed for passes in dealt) / len(dealt))


@given(tables)
def test_the_bet_is_fair(seen):
    wealth = [evidence(deal) for deal in product(*map(deals, seen))]
    assert sum(wealth) / len(wealth) == pytest.approx(1)


def test_large_counts_neither_overflow_nor_vanish():
    assert exact_p([Table(5, 5, 0, 5)]) == pytest.approx(1 / comb(10, 5))
    assert exact_p([Table(900, 1000, 900, 1000)]) == pytest.approx(0.53, abs=0.01)
    assert evidence([Table(2000, 2000, 0, 2000)] * 50) > 1e200
    assert evidence([Table(0, 2000, 2000, 2000)]) < 1e-200


def test_more_trials_see_smaller_drops():
    drops = [smallest_drop(1.0, trials, trials, 0.025) for trials in (2, 5, 50, 500)]
    assert drops[0] is None
    assert drops[1] > 0.8 > drops[2] > drops[3] > 0


def test_wilson_gives_the_published_intervals():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe, 1998
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert wilson(0, 0) == (0, 1)


def test_pass_hat_k_counts_the_subsets_that_all_pass():
    assert pass_hat_k(4, 5, 2) == 6 / 10
    assert pass_hat_k(4, 5, 5) == 0
    with pytest.raises(ValueError, match="from 5 trials"):
        pass_hat_k(5, 5, 6)
