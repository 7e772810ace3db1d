"""A workout through its pauses."""

import pytest

from activity_comfort.activity import RoomActivity
from activity_comfort.observation import Activity, Observation, Person, Posture, Status


def decided(*spells):
    """Return the room's activity every five seconds of some (label, seconds)."""
    room, labels = RoomActivity(), [label for label, seconds in spells for _ in range(seconds // 5)]
    people = (Person(1, (0, 0, 50, 150), (), Posture.STANDING, Activity(a), None) for a in labels)
    return [
        room.update(5 * index, Observation(Status.OK, (person,))).activity
        for index, person in enumerate(people)
    ]


@pytest.mark.parametrize("pause", ["standing_relaxed", "walking", "seated_quiet", "sleeping"])
def test_sets_of_half_a_minute_with_longer_pauses_are_one_workout(pause):
    activities = decided((pause, 120), *[("exercising", 30), (pause, 90)] * 6)

    assert set(activities[(120 + 30) // 5 :]) == {Activity.EXERCISING}


def test_a_workout_is_over_within_three_minutes_of_its_last_set():
    assert decided(("exercising", 1800), ("seated_quiet", 180))[-1] is Activity.SEATED_QUIET


def test_getting_up_now_and_then_is_no_workout():
    assert Activity.EXERCISING not in decided(*[("seated_quiet", 60), ("exercising", 15)] * 10)
