"""Occupancy, activity and sleep over time."""

import random

import pytest

from activity_comfort.activity import MET, Method, RoomActivity
from activity_comfort.observation import Activity, Observation, Person, Posture, Status


def person(activity, track=1, x=0.0, movement=0.0):
    label = activity and Activity(activity)
    return Person(track, (x, 0, x + 50, 150), (), Posture.SEATED, label, 0.6, movement)


class Room:
    def __init__(self, step=5.0, **settings):
        self.activity, self.step, self.time = RoomActivity(**settings), step, 0.0

    def see(self, *people, seconds=0, status=Status.OK):
        for _ in range(max(1, round(seconds / self.step))):
            state = self.activity.update(self.time, status and Observation(status, people))
            self.time += self.step
        return state


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("activity", sorted(set(Activity) - {Activity.SLEEPING}))
def test_a_single_picture_decides_at_once(activity, method):
    state = Room(method=method).see(person(activity))

    assert (state.label, state.met) == (activity, MET[activity])


def test_a_single_picture_can_be_vacant_or_unknown():
    assert Room().see().label == "vacant"
    assert Room().see(status=Status.TOO_DARK).occupied is None


def test_unclear_posture_is_occupied_without_a_guess():
    state = Room().see(person(None))

    assert (state.occupied, state.label, state.met) == (True, None, None)


def test_an_old_activity_does_not_outlast_a_period_of_unclear_posture():
    room = Room()
    room.see(person("exercising"), seconds=1500)
    assert room.see(person(None), seconds=30).activity == "exercising"

    (occupant,) = room.see(person(None), seconds=40).occupants
    assert (occupant.activity, occupant.met, occupant.sustained_met) == (None, None, None)


def test_a_clip_of_seconds_follows_what_most_of_it_shows():
    room = Room(step=0.5)
    room.see(person("walking"), seconds=2)
    state = room.see(person("seated_quiet"), seconds=5)

    assert state.activity == "seated_quiet"
    assert 1.0 < state.met < 1.7


@pytest.mark.parametrize(("period", "activity"), [(60, "typing"), (20, "walking")])
def test_period_sets_how_fast_the_activity_follows(period, activity):
    room = Room(period=period)
    room.see(person("typing"), seconds=120)

    assert room.see(person("walking"), seconds=20).activity == activity


@pytest.mark.parametrize("seed", range(10))
def test_c9_reader_missed_in_30_percent_of_frames_is_one_occupant_throughout(seed):
    rng, room = random.Random(seed), Room()
    room.see(person("reading"))
    for _ in range(720):
        missed = rng.random() < 0.3
        state = room.see() if missed else room.see(person("reading"))
        assert (state.label, [occupant.id for occupant in state.occupants]) == ("reading", [1])


def test_room_is_vacant_a_minute_after_the_last_sighting():
    room = Room()
    room.see(person("typing"), seconds=300)

    assert room.see(seconds=55).occupied
    assert room.see(seconds=10).label == "vacant"


def test_people_keep_their_own_activity_and_the_room_takes_no_mean():
    room = Room()
    room.see(
        person("reading", 1), person("exercising", 2, 200), person("exercising", 3, 400), seconds=60
    )
    state = room.see(
        person("exercising", 3, 390), person("reading", 1, 10), person("exercising", 2, 0)
    )

    assert [occupant.met for occupant in state.occupants] == [1.0, 3.5, 3.5]
    assert (state.activity, state.met) == ("exercising", 3.5)


def test_passers_by_do_not_outvote_someone_who_has_been_there():
    room = Room()
    room.see(person("exercising"), seconds=30)

    state = room.see(person("exercising"), person("walking", 2), person("walking", 3))

    assert (len(state.occupants), state.activity) == (3, "exercising")


def test_at_most_eight_people_are_followed():
    rng, room = random.Random(1), Room()
    for _ in range(100):
        tracks = rng.sample(range(30), rng.randint(0, 12))
        state = room.see(*(person("typing", track, 60.0 * track) for track in tracks))
        assert min(len(tracks), 8) <= len(state.occupants) <= 8


@pytest.mark.parametrize("status", [None, Status.FROZEN, Status.TOO_DARK])
def test_a_glitch_changes_nothing_and_lost_sight_is_unknown(status):
    room = Room()
    room.see(person("typing"), seconds=300)
    assert room.see(status=status, seconds=15).label == "typing"

    state = room.see(status=status, seconds=30)
    assert (state.occupied, state.label) == (None, None)


@pytest.mark.parametrize("last", [(), (person("walking"),)])
def test_a_room_that_goes_dark_as_its_last_person_leaves_is_vacant(last):
    room = Room()
    room.see(person("typing"), seconds=600)
    room.see(*last, seconds=10)

    assert room.see(status=Status.TOO_DARK, seconds=600).label == "vacant"
    assert room.see(status=None).occupied is None


def test_lying_flat_is_reclining_until_twenty_still_minutes_have_passed():
    room = Room()
    room.see(person("sleeping"), seconds=900)
    room.see(person("sleeping", movement=0.5))
    state = room.see(person("sleeping"), seconds=1150)
    assert (state.activity, state.met) == ("reclining", 0.8)

    assert room.see(person("sleeping"), seconds=60).activity == "sleeping"


def test_sleeper_wakes_by_getting_up_and_not_by_turning_over_or_hiding():
    room = Room()
    room.see(person("sleeping"), seconds=1300)

    assert room.see(person("sleeping", movement=0.5)).activity == "sleeping"
    assert room.see(person("reclining"), seconds=300).activity == "sleeping"
    assert room.see(seconds=900).activity == "sleeping"
    assert room.see(person("walking"), seconds=60).activity == "walking"


def test_c3_sleeper_sleeps_through_a_dark_night_but_not_for_ever():
    room = Room(step=60)
    room.see(person("sleeping"), seconds=1500)

    assert room.see(status=Status.TOO_DARK, seconds=9 * 3600).activity == "sleeping"
    assert room.see(status=Status.TOO_DARK, seconds=4 * 3600).occupied is None


def test_p4_somebody_who_was_up_stays_up_through_a_film_but_not_all_night():
    room = Room(step=60)
    assert not room.see(person("reclining"), seconds=3600).occupants[0].up
    room.see(person("seated_quiet"), seconds=1800)

    assert room.see(person("reclining"), seconds=6000).occupants[0].up
    assert not room.see(person("reclining"), seconds=3600).occupants[0].up
