import numpy as np

from activity_comfort.series import SLOT, Series


def test_a_value_is_shared_out_among_the_slots_that_it_lasted_for():
    series = Series(days=1)

    series.add(0, 600, 10.0)
    series.add(600, 1200, 40.0)
    series.add(1200, 3 * SLOT, None)
    series.add(3 * SLOT, 3 * SLOT + 1, 5.0)

    np.testing.assert_equal(series.between(-1, 5), [np.nan, 20, 40, np.nan, 5, np.nan])


def test_old_slots_drop_out_and_a_jump_of_the_clock_costs_no_memory():
    series = Series(days=1)
    for slot in range(100):
        series.put(slot, slot)
    assert (series.first, series.values[0], len(series.values)) == (4, 4, 96)

    series.put(10**9, 1.0)

    assert series.values == [1.0]
