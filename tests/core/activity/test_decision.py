"""The papers' two methods, and the time-weighted met."""

import pytest

from activity_comfort.activity import MET, PROFILES, Method
from activity_comfort.activity.decision import decide
from activity_comfort.activity.history import MetHistory
from activity_comfort.observation import Activity

TYPING, WALKING, COOKING = Activity.TYPING, Activity.WALKING, Activity.COOKING


def history(*spells):
    result = MetHistory()
    for minutes, met in spells:
        for _ in range(minutes * 12):
            result.add(5, met)
    return result


def test_every_activity_has_a_met_and_every_profile_can_sit_and_stand():
    assert set(MET) == set(Activity)
    for activities in PROFILES.values():
        assert {Activity.SEATED_QUIET, Activity.STANDING_RELAXED} <= activities


def test_frequency_ignores_stray_labels():
    assert decide([TYPING, WALKING, TYPING, TYPING, COOKING], Method.FREQUENCY) == (TYPING, 1.1)


def test_a_tie_goes_to_the_newer_label():
    assert decide([TYPING, TYPING, WALKING, WALKING], Method.FREQUENCY)[0] is WALKING


def test_average_gives_the_mean_met_and_a_label_that_was_seen():
    assert decide([TYPING, WALKING, WALKING], Method.AVERAGE) == (WALKING, pytest.approx(1.5))


def test_felt_met_weights_the_last_twenty_minutes():
    felt = history((60, 9.0), (10, 1.0), (5, 2.0), (5, 3.0)).felt

    assert felt == pytest.approx(0.10 * 1 + 0.25 * 2 + 0.65 * 3)


def test_a_minute_of_walking_is_barely_felt():
    assert history((30, 1.0), (1, 1.7)).felt == pytest.approx(1 + 0.7 * 0.65 / 5)


@pytest.mark.parametrize(
    ("spells", "sustained"),
    [
        ([(19, 3.5)], None),
        ([(20, 3.5)], 3.5),
        ([(30, 1.0), (15, 3.5)], 1.0),
        ([(30, 1.0), (10, 3.5), (1, 1.2), (10, 3.5)], 3.5),
        ([(30, 3.5), (5, 1.0), (5, 3.5)], 3.5),
        ([(30, 3.5), (11, 1.0)], 1.0),
    ],
)
def test_only_lasting_activity_is_sustained(spells, sustained):
    assert history(*spells).sustained == sustained
