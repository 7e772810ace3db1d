"""Teaching a room, with the real networks."""

import json
from base64 import b64decode
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageEnhance

from activity_comfort.observation import MAX_FEATURE_BYTES, Activity, Example, Features, View
from activity_comfort.vision import Networks, Pipeline
from activity_comfort.vision.examples import SETUP, WIDTH, ExampleSet, to_store
from models.evaluation.teaching import score_room
from models.figure import room_frame
from tests.core.vision.conftest import Camera

STORED = Path(__file__).parents[2] / "samples" / "examples_1.json"


def example(camera, picture, activity):
    (person,) = camera.show(picture, View(wants_features=True)).people
    assert len(person.features.values) <= MAX_FEATURE_BYTES
    return Example(activity, person.features)


def labels(camera, picture, *examples, **view):
    return [p.activity for p in camera.show(picture, View(examples=examples, **view)).people]


def test_ten_examples_cut_a_real_rooms_errors_and_harm_no_other_activity(networks, data_dir):
    scores = score_room(networks, "s3").values()

    assert sum(score["examples"] for score in scores) == 10
    assert sum(score["after"] for score in scores) <= sum(score["before"] for score in scores) / 2
    assert all(score["after"] <= score["before"] for score in scores)


def test_a_lesson_shows_in_the_next_frame_and_goes_when_it_is_forgotten(camera):
    desk = room_frame(Activity.TYPING, 0)
    taught = example(camera, desk, Activity.WRITING)

    assert labels(camera, desk, taught) == [Activity.WRITING]
    assert labels(camera, desk) == [Activity.TYPING]
    assert camera.show(desk).people[0].features is None


def test_a_lesson_holds_later_in_other_light_and_leaves_other_activities_alone(networks, camera):
    taught = example(camera, room_frame(Activity.TYPING, 0), Activity.WRITING)
    evening = ImageEnhance.Brightness(room_frame(Activity.TYPING, 77)).enhance(0.6)

    for other in (Activity.SLEEPING, Activity.STANDING_RELAXED, Activity.SEATED_QUIET):
        assert labels(Camera(networks), room_frame(other, 0), taught) == [other]
    assert labels(Camera(networks), evening, taught) == [Activity.WRITING]


def test_a_lesson_outweighs_the_rooms_profile_and_a_cook_need_not_move(camera):
    stove = room_frame(Activity.COOKING, 0)
    taught = example(camera, stove, Activity.COOKING)
    office = frozenset({Activity.TYPING, Activity.STANDING_RELAXED})

    assert labels(camera, stove, taught, activities=office) == [Activity.COOKING]


@pytest.mark.parametrize("activity", [Activity.EXERCISING, Activity.WALKING])
def test_no_lesson_makes_exercise_or_a_walk_of_standing_still(camera, activity):
    standing = room_frame(Activity.STANDING_RELAXED, 0)
    taught = example(camera, standing, activity)

    assert labels(camera, standing, taught) == [Activity.STANDING_RELAXED]


@pytest.mark.parametrize("activity", [Activity.EXERCISING, Activity.WALKING])
def test_teaching_movement_on_someone_seated_leaves_them_as_they_were(camera, activity):
    desk = room_frame(Activity.TYPING, 0)
    taught = example(camera, desk, activity)

    assert labels(camera, desk, taught) == [Activity.TYPING]


def test_a_later_name_for_the_same_sight_corrects_the_earlier(networks, camera):
    desk = room_frame(Activity.TYPING, 0)
    slip, meant = (example(camera, desk, name) for name in (Activity.READING, Activity.WRITING))

    assert labels(Camera(networks), desk, slip, meant) == [Activity.WRITING]
    assert labels(Camera(networks), desk, meant, slip) == [Activity.READING]


def test_c8_a_poster_taught_as_nobody_goes_while_a_real_visitor_counts(camera, clip):
    frames = clip("one_by_one", 2)
    poster = clip("home_s1_fall13")[0].crop((230, 0, 410, 360)).resize((90, 180))
    empty, visited = frames[0].copy(), frames[6].copy()
    for picture in (empty, visited):
        picture.paste(poster, (20, 40))
    nobody = example(camera, empty, None)

    assert labels(camera, empty, nobody) == []
    assert labels(camera, ImageEnhance.Brightness(empty).enhance(0.7), nobody) == []
    assert len(labels(camera, visited, nobody)) == 1
    assert len(labels(camera, visited)) == 2


@pytest.mark.parametrize("engine", ["onnxruntime", "ncnn"])
def test_examples_stored_by_the_first_release_still_teach(backbone, engine):
    stored = json.loads(STORED.read_text())["data"]["examples"]
    examples = tuple(
        Example(Activity(item["label"]), Features(item["setup"], b64decode(item["values"])))
        for item in stored
    )
    pipeline = Pipeline(Networks(engine, backbone))

    seen = pipeline.observe(room_frame(Activity.TYPING, 40), 0, View(examples=examples))

    assert [person.activity for person in seen.people] == [Activity.WRITING]


def test_examples_of_another_set_up_or_damaged_ones_teach_nothing():
    rng = np.random.default_rng(0)
    look = rng.standard_normal(WIDTH)
    good = to_store([look])
    assert ExampleSet((Example(None, good),)).nearest(look).firm
    bad = [Features("other", good.values), to_store([look * np.nan]), to_store([look * 0])]
    bad += [Features(SETUP, rng.bytes(size)) for size in (0, 1, 1535, 1536, 3072, 4096)]

    for features in bad:
        assert ExampleSet((Example(None, features),)).nearest(look).weight == 0
