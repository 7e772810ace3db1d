"""Effort from bursts, and what must not pass for it."""

from functools import cache, partial
from statistics import mode

import numpy as np
import pytest
from PIL import Image, ImageEnhance

from activity_comfort.activity import RoomActivity
from activity_comfort.cli.footage import open_footage
from activity_comfort.observation import Activity, Frame, Posture
from activity_comfort.vision.flow import block_shifts, whole_shift
from models.evaluation.rooms import play
from models.figure import random_cutout, room_frame

frame = cache(room_frame)


def texture(rng):
    coarse = Image.fromarray(rng.integers(0, 255, (30, 30), np.uint8))
    return coarse.resize((120, 120), Image.Resampling.BICUBIC)


def levels(image):
    return np.asarray(image, np.float32)


def test_shifts_are_found_to_a_fraction_of_a_pixel_whatever_the_brightness():
    rng = np.random.default_rng(0)
    for _ in range(20):
        before, shift = texture(rng), rng.uniform(-8, 8, 2)
        after = before.rotate(0, Image.Resampling.BICUBIC, translate=tuple(shift))
        brighter = levels(after) * np.float32(rng.uniform(0.8, 1.2)) + 10

        shifts, _ = block_shifts(levels(before), brighter, rng.uniform(30, 90, (14, 2)), 9)

        assert np.median(shifts, axis=0) == pytest.approx(shift, abs=0.3)
        assert whole_shift(levels(before), brighter) == pytest.approx(shift, abs=1)


@pytest.mark.parametrize(
    ("name", "activity"),
    [
        ("exercise_pushup_sample_345", Activity.EXERCISING),
        ("exercise_ibbu_1_97", Activity.EXERCISING),
        ("exercise_ibbu_7_103", Activity.EXERCISING),
        ("sbi_caviar1", Activity.WALKING),
        ("charades_charades_08_300_0-11s", Activity.STANDING_RELAXED),
        ("charades_charades_07_299", Activity.SEATED_QUIET),
    ],
)
def test_real_clips_of_exercise_walking_and_rest_get_their_activity(
    networks, data_dir, name, activity
):
    played = play(networks, open_footage(data_dir / "rooms" / f"{name}.mp4", 5).shots)

    assert mode(state.activity for _, state in played) is activity


def test_bursts_are_wanted_while_someone_moves_and_a_still_room_is_quiet(camera):
    assert not camera.show(frame(None, 0)).wants_burst
    arrival = camera.show(frame(Activity.WALKING, 0))
    assert (arrival.wants_burst, arrival.people[0].effort) == (True, None)

    walk = camera.film(partial(frame, Activity.WALKING))
    assert walk.wants_burst
    assert (walk.people[0].activity, walk.people[0].effort > 0.1) == (Activity.WALKING, True)

    seated = [camera.show(frame(Activity.SEATED_QUIET, 0)) for _ in range(8)]
    assert [each.wants_burst for each in seated] == [True] + [False] * 7
    assert [each.quiet for each in seated] == [False] * 6 + [True] * 2


def shaken(picture, rng):
    x, y = rng.uniform(-6, 6, 2)
    return picture.transform(picture.size, Image.Transform.EXTENT, (x + 8, y + 8, x + 632, y + 352))


def flickering(picture, rng):
    return ImageEnhance.Brightness(picture).enhance(rng.uniform(0.7, 1.2))


def grainy(picture, rng):
    grain = rng.normal(0, 12, (picture.height, picture.width, 1))
    return Image.fromarray((np.asarray(picture) * 0.6 + grain).clip(0, 255).astype(np.uint8))


@pytest.mark.parametrize("fault", [shaken, flickering, grainy])
def test_a_shaking_camera_flicker_and_noise_are_no_effort(camera, clip, fault):
    rng, picture = np.random.default_rng(0), clip("home_s3_adl19")[0].resize((640, 360))

    for _ in range(3):
        people = camera.film(lambda _: fault(picture, rng)).people

        assert max(person.effort for person in people) < 0.06
        assert {person.activity for person in people} == {Activity.STANDING_RELAXED}


def test_a_television_behind_someone_is_not_their_effort(camera):
    scenery = Image.merge("RGB", [texture(np.random.default_rng(n)) for n in range(3)])
    scenery = scenery.resize((900, 900), Image.Resampling.BICUBIC)
    person = random_cutout(Activity.STANDING_RELAXED, np.random.default_rng(1), 260).image

    def room(time):
        picture, pan = frame(None, 0).copy(), round(40 * time) % 600
        picture.paste(scenery.crop((pan, pan, pan + 260, pan + 150)), (190, 60))
        picture.paste(person, (320 - person.width // 2, 345 - person.height), person)
        return picture

    seen = [camera.film(room).people for _ in range(4)]

    assert [[each.activity for each in people] for people in seen] == [
        [Activity.STANDING_RELAXED]
    ] * 4


def test_a_repeated_damaged_or_late_frame_measures_nothing(camera):
    first, second = frame(Activity.WALKING, 0), frame(Activity.WALKING, 0.2)
    earlier = [Frame(second, -0.2), Frame(b"<html>", -0.2), Frame(first, -3), Frame(first, 0)]
    earlier.append(Frame(first.resize((320, 180)), -0.2))

    for useless in earlier:
        (person,) = camera.pipeline.observe_burst([useless, Frame(second, 0)]).people
        assert person.effort is None
    (person,) = camera.pipeline.observe_burst([Frame(first, -0.2), Frame(second, 0)]).people
    assert person.effort > 0.05


@pytest.mark.parametrize("work", [Activity.COOKING, Activity.CLEANING, Activity.EXERCISING])
def test_work_that_follows_a_walk_is_the_rooms_activity_within_a_minute(camera, work):
    room = RoomActivity()
    walking = [frame(Activity.WALKING, 5 + step / 5) for step in range(3)]
    seen = camera.burst(walking)
    for time in range(-60, 1, 5):
        room.update(camera.time + time, seen)

    for _ in range(12):
        seen = camera.film(partial(frame, work))
        if room.update(camera.time, seen).activity is work:
            break

    assert room.update(camera.time, seen).activity is work


def test_the_same_posture_at_rest_is_sleep(camera):
    seen = [camera.film(partial(frame, Activity.SLEEPING)).people for _ in range(2)]

    assert [(p.posture, p.activity) for (p,) in seen] == [(Posture.LYING, Activity.SLEEPING)] * 2
