"""The chance of use, from made-up weeks. Day 0 is a Monday."""

import numpy as np
import pytest

from activity_comfort.activity.routine import chance_of_use

MONDAY = 4 * 96
WORK, HOME, NOBODY = [(7, 8), (17.5, 23)], [(7, 23)], []


def chance(days, today, now, then):
    """Give the chance at the hour `then`, as seen at `now` after these days."""
    use = np.zeros((len(days) + 1, 96))
    for row, spells in zip(use, [*days, today], strict=True):
        for start, end in spells:
            row[round(4 * start) : round(4 * end)] = 1
    use = use.ravel()[: 96 * len(days) + round(4 * now)]
    forecast = chance_of_use(use, MONDAY + len(use) - 1, 88)
    return None if forecast is None else forecast[round(4 * (then - now))]


def test_nothing_is_foretold_from_less_than_two_days():
    assert chance([WORK], WORK, 12, 19) is None
    assert chance([WORK] * 2, WORK, 12, 19) > 0.9


def test_a_working_day_is_empty_until_the_evening():
    assert chance([WORK] * 9, WORK, 10, 13) < 0.02
    assert chance([WORK] * 9, WORK, 10, 17) < 0.5 < chance([WORK] * 9, WORK, 10, 17.5)
    assert chance([WORK] * 9, WORK, 23.5, 27) < 0.02


def test_a_day_at_home_is_noticed_by_mid_morning():
    days = [WORK, WORK, HOME, WORK, WORK, WORK, WORK, HOME, WORK, WORK]

    assert chance(days, HOME, 10, 14) > 0.9
    assert chance(days, WORK, 10, 14) < 0.05


def test_an_office_is_not_expected_on_saturday_and_is_on_monday():
    week = [[(9, 17)]] * 5 + [NOBODY] * 2

    assert chance(week * 2 + week[:5], NOBODY, 6, 10) < 0.05
    assert chance(week * 2, NOBODY, 6, 10) > 0.7
    assert chance(week * 2 + week[:6], NOBODY, 23, 34) > 0.7


def test_somebody_who_is_late_is_still_expected():
    assert chance([WORK] * 9, WORK[:1], 19, 20) > 0.5


@pytest.mark.parametrize("days_gone", range(1, 15))
def test_nobody_is_expected_after_the_first_evening_of_a_holiday(days_gone):
    days = [WORK] * 13 + [WORK[:1]] + [NOBODY] * (days_gone - 1)

    assert chance(days, NOBODY, 5, 7.5) < 0.08
    assert chance(days, NOBODY, 15, 20) < 0.05


def test_the_routine_is_back_the_day_after_a_holiday():
    assert chance([WORK] * 10 + [NOBODY] * 10 + [WORK[1:]], WORK, 12, 20) > 0.5


def test_a_changed_routine_is_followed_within_two_weeks():
    days = [WORK] * 14 + [[(9, 13), (22, 24)]] * 14

    assert chance(days, days[-1], 4, 7.25) < 0.05
    assert chance(days, days[-1], 15, 19) < 0.05
    assert chance(days, days[-1], 15, 23) > 0.8


@pytest.mark.parametrize("seed", range(20))
def test_any_history_with_any_gaps_gives_chances(seed):
    rng = np.random.default_rng(seed)
    use = (rng.random(28 * 8) < rng.choice([0, 0.02, 0.5, 1])).repeat(12).astype(float)
    use[(rng.random(28) < rng.uniform(0, 0.8)).repeat(96)] = np.nan

    forecast = chance_of_use(use, int(rng.integers(10**6)), 88)

    assert forecast is None or ((forecast >= 0) & (forecast <= 1 + 1e-9)).all()
