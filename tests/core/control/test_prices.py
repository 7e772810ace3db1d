import numpy as np
import pytest

from activity_comfort.control.prices import Price, expected_prices

MONDAY = 4 * 96
PEAK = np.repeat([0.2] * 17 + [0.6] * 4 + [0.2] * 3, 4)
FLAT = np.full(96, 0.2)


def at_noon(days, published=()):
    """Give the hourly prices from noon of the last of these days, which start on a Monday."""
    known = np.concatenate(days)[:-47]
    past = np.concatenate([np.full(15 * 96 - len(known), np.nan), known])
    return list(expected_prices(past, MONDAY + len(known) - 1, 0.0, 48, published)[::4])


def test_yesterdays_peak_is_expected_again():
    assert at_noon([PEAK] * 2) == [1] * 5 + [3] * 4 + [1] * 3


def test_a_weekend_without_a_peak_is_learnt():
    week = [PEAK] * 5 + [FLAT] * 2

    assert max(at_noon(week + week[:6])) < 1.1
    assert max(at_noon(week + week[:1])) > 2.9


def test_published_prices_overrule_the_pattern():
    published = [Price(3600, 7200, 0.4), Price(5 * 3600, 12 * 3600, 0.2), Price(0, 900, np.nan)]

    assert at_noon([PEAK] * 3, published) == [1, 2] + [1] * 10


@pytest.mark.parametrize("price", [0.0, -0.05, np.nan])
def test_prices_that_are_all_zero_negative_or_missing_favour_no_hour(price):
    prices = at_noon([np.full(96, price)] * 3)

    assert len(set(prices)) == 1
    assert prices[0] > 0


def test_a_negative_hour_is_cheap_but_not_free():
    assert at_noon([PEAK] * 3, [Price(0, 3600, -5.0)])[0] == 0.1
