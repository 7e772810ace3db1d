"""What cameras do in real homes. The drawn figure plays where there is no real footage."""

import io
import json
from functools import cache, partial

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw, ImageEnhance

from activity_comfort.activity import RoomActivity
from activity_comfort.observation import Activity, Posture, Status, View
from activity_comfort.vision import Pipeline
from models.figure import random_cutout, room_frame, room_scene

MINUTE = 60
frame = cache(room_frame)


def postures(observation):
    return [person.posture for person in observation.people]


def dimmed(image, light):
    return ImageEnhance.Brightness(image).enhance(light)


def with_figures(places, size=150, activity=Activity.STANDING_RELAXED):
    """Return the empty room with a figure at each place, the same one for the same number."""
    room = frame(None, 0).copy()
    for number, (x, y) in places.items():
        cutout = random_cutout(activity, np.random.default_rng(number), size)
        left, _, right, bottom = cutout.box
        room.paste(cutout.image, (int(x - (left + right) / 2), int(y - bottom)), cutout.image)
    return room


@pytest.mark.parametrize(
    ("name", "posture"),
    [("home_s1_adl16", Posture.SEATED), ("home_s3_fall20", Posture.LYING)],
)
def test_c3_dim_grey_frames_are_analysed(camera, clip, name, posture):
    assert postures(camera.show(dimmed(clip(name)[-1].convert("L"), 0.4))) == [posture]


def test_c3_darkness_is_unknown_and_a_sleeper_stays_asleep(camera):
    room, bed = RoomActivity(), frame(Activity.SLEEPING, 0)
    for _ in range(50):
        room.update(camera.time + 30, camera.show(bed, after=30))
    dark = dimmed(bed, 0.04)
    ImageDraw.Draw(dark).text((10, 10), "03:12:45", fill="white", font_size=18)

    for _ in range(10):
        observation = camera.show(dark, after=MINUTE)
        state = room.update(camera.time, observation)

    assert observation.status is Status.TOO_DARK
    assert state.activity is Activity.SLEEPING


def test_c2_the_same_bytes_are_frozen_after_five_minutes_until_they_change(networks, camera):
    jpeg = io.BytesIO()
    frame(Activity.TYPING, 0).save(jpeg, "JPEG")

    statuses = [camera.pipeline.observe(jpeg.getvalue(), time).status for time in (0, 295, 300)]

    assert statuses == [Status.OK, Status.OK, Status.FROZEN]
    assert postures(camera.show(frame(Activity.TYPING, 0), after=305)) == [Posture.SEATED]


def test_c2_a_placeholder_is_not_an_empty_room(networks):
    card = Image.new("RGB", (640, 360), "navy")
    ImageDraw.Draw(card).text((240, 160), "No signal", fill="white", font_size=32)

    assert Pipeline(networks).observe(card, 0).status is Status.FROZEN


def covered_lens(level, noise):
    rng, (y, x) = np.random.default_rng(level), np.mgrid[-1:1:360j, -1:1:640j]
    grain = rng.normal(0, noise, (120, 214)).repeat(3, 0).repeat(3, 1)[:, :640]
    grey = level * (1 - (x * x + y * y) / 8) + grain
    return Image.fromarray(grey.clip(0, 255).astype(np.uint8)).convert("RGB")


def privacy_card():
    card = Image.linear_gradient("L").resize((640, 360)).point(lambda v: 40 + v // 4).convert("RGB")
    pen = ImageDraw.Draw(card)
    pen.text((320, 200), "Privacy mode", fill="white", font_size=64, anchor="mm")
    pen.ellipse((290, 80, 350, 140), outline="white", width=6)
    return card


@pytest.mark.parametrize(
    "make", [partial(covered_lens, 28, 3), partial(covered_lens, 60, 12), privacy_card]
)
def test_a_covered_lens_or_a_privacy_card_with_a_clock_is_unknown_and_not_vacant(camera, make):
    (before,) = camera.show(frame(Activity.TYPING, 0)).people
    for second in (0, 5):
        picture = make()
        ImageDraw.Draw(picture).text((8, 8), f"02.01. 21:07:0{second}", fill="white", font_size=20)

        observation = camera.show(picture)

        assert (observation.status, observation.blank) == (Status.FROZEN, True)
    assert [person.id for person in camera.show(frame(Activity.TYPING, 0)).people] == [before.id]


def test_a_placeholder_that_is_only_a_glow_is_blank(camera):
    y, x = np.mgrid[-1:1:360j, -1:1:640j]
    glow = Image.fromarray((90 * np.exp(-8 * x * x - 3 * y * y)).astype(np.uint8))

    assert camera.show(glow).blank


def test_someone_before_a_bare_wall_is_not_a_placeholder(camera):
    wall = Image.new("RGB", (640, 360), (200, 195, 190))
    person = random_cutout(Activity.STANDING_RELAXED, np.random.default_rng(1), 330).image
    wall.paste(person, (200, 350 - person.height), person)

    assert postures(camera.show(wall)) == [Posture.STANDING]


def test_a_pan_or_another_resolution_is_no_walk_and_the_same_person(camera, clip):
    room = clip("one_by_one", 12)[1].resize((800, 450))
    views = [(0, 1), (0, 1), (150, 1), (40, 1), (40, 3), (40, 0.75), (160, 2), (160, 1)]
    for left, zoom in views:
        picture = room.crop((left, 60, left + 640, 420)).resize((int(640 * zoom), int(360 * zoom)))

        (person,) = camera.show(picture).people

        assert (person.id, person.activity) == (1, Activity.STANDING_RELAXED)
        assert person.movement < 0.1


def test_someone_who_comes_back_gets_their_number_back(camera):
    def numbers(places):
        people = camera.show(with_figures(places, 200)).people
        return [person.id for person in sorted(people, key=lambda p: p.box[0])]

    first, second = numbers({1: (230, 330), 4: (400, 330)})
    assert numbers({}) == numbers({}) == []

    assert numbers({4: (150, 330)}) == [second]
    assert numbers({4: (150, 330), 1: (450, 330)}) == [second, first]


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_c4_a_camera_on_its_side_is_set_upright(camera, rotation):
    sideways = frame(Activity.STANDING_RELAXED, 0).rotate(rotation, expand=True)

    observation = camera.show(sideways, View(rotation=rotation))

    assert observation.size == (640, 360)
    assert postures(observation) == [Posture.STANDING]


def test_c4_exif_rotation_is_honoured(networks):
    exif, jpeg = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    frame(Activity.STANDING_RELAXED, 0).rotate(90, expand=True).save(jpeg, "JPEG", exif=exif)

    assert postures(Pipeline(networks).observe(jpeg.getvalue(), 0)) == [Posture.STANDING]


def test_c6_a_workout_inside_an_ignore_zone_neither_counts_nor_costs(camera):
    def room(time):
        picture = frame(Activity.TYPING, 0).copy()
        workout = frame(Activity.EXERCISING, time).crop((220, 70, 520, 330))
        picture.paste(workout.resize((210, 180)), (410, 20))
        return picture

    assert len(camera.show(room(0)).people) == 2
    view = View(ignore_zones=((0.63, 0.04, 0.98, 0.57),))

    seen = [camera.show(room(time), view) for time in (5, 10, 15)]

    assert [postures(observation) for observation in seen] == [[Posture.SEATED]] * 3
    assert seen[-1].skipped


@pytest.mark.parametrize("kind", ["pet", "garment"])
def test_c7_pets_and_clothes_leave_a_room_vacant(camera, clip, data_dir, kind):
    folder, empty = data_dir / "nobody", clip("one_by_one", 200)[0]
    rows = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]
    things = [row["file"] for row in rows if row["split"] == "val" and row["kind"] == kind]
    camera.show(empty)

    for index, file in enumerate(things[:10]):
        room = empty.copy()
        room.paste(Image.open(folder / file).resize((130, 130)), (40 + 45 * index, 200))
        assert camera.show(room).people == ()


def test_c7_an_empty_bed_and_sofa_are_vacant_as_soon_as_the_sleeper_has_gone(camera):
    assert postures(camera.show(frame(Activity.SLEEPING, 0))) == [Posture.LYING]

    assert camera.show(frame(None, 0)).people == ()


@pytest.mark.parametrize(
    ("activity", "minutes"), [(Activity.STANDING_RELAXED, 12), (Activity.SEATED_QUIET, 95)]
)
def test_c8_a_poster_stops_counting_whatever_the_light_does(camera, activity, minutes):
    poster = frame(activity, 0)
    counts = [len(camera.show(poster, after=MINUTE).people) for _ in range(minutes)]
    counts += [len(camera.show(dimmed(poster, light)).people) for light in (0.5, 1, 0.7)]

    assert counts[0] == 1
    assert counts[-4:] == [0] * 4


def test_c8_someone_taken_for_a_poster_counts_again_when_they_move(camera):
    for _ in range(12):
        observation = camera.show(frame(Activity.STANDING_RELAXED, 0), after=MINUTE)
    assert observation.people == ()

    assert len(camera.show(frame(Activity.WALKING, 3)).people) == 1


def test_c8_someone_who_sat_down_is_no_poster_however_still(camera):
    camera.show(frame(Activity.WALKING, 0))

    seen = [camera.show(frame(Activity.READING, 0), after=2 * MINUTE) for _ in range(90)]

    assert {len(observation.people) for observation in seen} == {1}


def test_c9_a_still_reader_is_kept_while_the_networks_miss_them(camera, networks, monkeypatch):
    camera.show(frame(Activity.WALKING, 0))
    reader = frame(Activity.READING, 0)
    camera.show(reader)
    find, searches = networks.propose, []

    def unreliable(*arguments):
        searches.append(len(searches) % 3 == 0)
        return [] if searches[-1] else find(*arguments)

    monkeypatch.setattr(networks, "propose", unreliable)

    seen = [camera.show(reader, after=30) for _ in range(120)]

    assert any(searches)
    assert {tuple(postures(observation)) for observation in seen} == {(Posture.SEATED,)}


@pytest.mark.parametrize("name", ["home_s1_adl16", "home_s3_adl18"])
def test_c10_head_and_shoulders_above_a_desk_are_seated(networks, camera, clip, name):
    picture = clip(name)[-1]
    (person,) = Pipeline(networks).observe_photo(picture).people
    left, top, right, bottom = person.box
    desk = (left - 60, top + 0.42 * (bottom - top), right + 60, bottom + 20)
    ImageDraw.Draw(picture).rectangle(desk, fill=(120, 85, 55))

    assert postures(camera.show(picture)) == [Posture.SEATED]


def test_c11_walking_on_the_spot_is_not_standing_relaxed(camera, clip):
    # The walker is cut out of each frame and held in one place, as a treadmill would hold them.
    frames, pipeline = clip("home_s1_adl10", 0.3)[:6], Pipeline(camera.pipeline._networks)
    held = []
    for picture in frames:
        (person,) = pipeline.observe_photo(picture).people
        hips = int(np.mean([person.joints[2][0], person.joints[3][0]]))
        room = frames[0].crop((130, 0, 230, 360)).resize((640, 360))
        room.paste(picture.crop((hips - 80, 0, hips + 80, 360)), (240, 0))
        held.append(room)

    labels = [camera.show(held[index]).people[0].activity for index in (0, 1, 2, 3, 4, 5) * 2]

    assert labels[4:].count(Activity.WALKING) > len(labels[4:]) / 2


@pytest.mark.parametrize(
    "activity", [Activity.WALKING, Activity.EXERCISING, Activity.CLEANING, Activity.TYPING]
)
def test_a_minute_at_one_frame_in_five_seconds_is_mostly_labelled_right(camera, activity):
    seen = [camera.show(frame(activity, 5 * index)).people for index in range(12)]

    assert {person.id for people in seen for person in people} == {1}
    assert [person.activity for (person,) in seen].count(activity) > 6


@pytest.mark.parametrize("activity", [Activity.COOKING, Activity.CLEANING])
def test_standing_still_at_the_stove_or_with_a_mop_is_not_work(camera, activity):
    labels = {camera.show(frame(activity, 0)).people[0].activity for _ in range(6)}

    assert labels == {Activity.STANDING_RELAXED}


@pytest.mark.parametrize("activity", [None, Activity.STANDING_RELAXED])
def test_c12_lights_exposure_and_a_clock_are_neither_people_nor_motion(camera, activity):
    room = frame(activity, 0)
    lamp = Image.linear_gradient("L").rotate(90).resize(room.size)
    lit = [room, room, dimmed(room, 0.45), dimmed(room, 1.3), room]
    lit += [Image.composite(room, dimmed(room, 0.4), lamp), room] * 3
    for index, picture in enumerate(lit):
        stamped = picture.copy()
        ImageDraw.Draw(stamped).text((8, 8), f"21:07:{5 * index:02}", fill="white", font_size=14)

        observation = camera.show(stamped)

        assert [p.activity for p in observation.people] == ([activity] if activity else [])
        assert all(person.movement < 0.03 for person in observation.people)
        assert observation.skipped or index != 1


def test_entering_and_changing_posture_show_in_the_next_frame(camera):
    steps = [None, None, Activity.STANDING_RELAXED, Activity.SEATED_QUIET, Activity.SLEEPING, None]
    for activity in steps:
        expected = [room_scene(activity, 0).posture] if activity else []

        assert postures(camera.show(frame(activity, 0))) == expected
        camera.show(frame(activity, 0))
        assert camera.show(frame(activity, 0)).skipped


def test_someone_entering_is_noticed_while_another_walks(camera):
    for x in (200, 240, 280):
        assert len(camera.show(with_figures({1: (x, 330)})).people) == 1

    assert len(camera.show(with_figures({1: (240, 330), 2: (540, 320)})).people) == 2


def test_eight_people_keep_their_numbers_as_they_shuffle_about(camera):
    rng = np.random.default_rng(0)
    numbers = []
    for _ in range(4):
        places = {n: (45 + 78 * n + rng.integers(-8, 9), 290 + 55 * (n % 2)) for n in range(8)}
        people = camera.show(with_figures(places, 140)).people
        numbers.append([person.id for person in sorted(people, key=lambda p: p.box[0])])

    assert len(numbers[0]) == 8
    assert numbers == [numbers[0]] * 4


def test_two_people_who_swap_places_between_frames_keep_their_numbers(camera):
    def left_to_right(places):
        people = camera.show(with_figures(places, 200)).people
        return [person.id for person in sorted(people, key=lambda p: p.box[0])]

    before = left_to_right({1: (230, 330), 4: (400, 330)})

    assert left_to_right({4: (260, 340), 1: (430, 335)}) == before[::-1]
