"""Which label a posture, an appearance and a movement add up to. No network runs here."""

import numpy as np
import pytest

from activity_comfort.activity import MET, PROFILES
from activity_comfort.observation import NEEDS_MOVEMENT, Activity, Posture
from activity_comfort.vision import outputs
from activity_comfort.vision.classification import Classification
from activity_comfort.vision.detection import Detection
from activity_comfort.vision.effort import Movement, change_of_pose, travel
from activity_comfort.vision.examples import FULL_WEIGHT, Match
from activity_comfort.vision.garments import GARMENTS, outfit_clo
from activity_comfort.vision.recognition import Recogniser, Sample
from activity_comfort.vision.skeleton import MIRRORED
from models.figure import random_skeleton

ALL = frozenset(Activity)
AT_REST, HANDS = Movement(0.01, 0.005, 0.01, 0.01), Movement(0.06, 0.03, 0.01, 0.2)
STRIDE, LIFT = Movement(0.3, 0.08, 0.4), Movement(0.3, 0.28, 0.1)
UPRIGHT = random_skeleton(Activity.STANDING_RELAXED, np.random.default_rng(0))[0]


def detection(points=UPRIGHT, logits=None, match=None):
    box = np.concatenate([points.min(0), points.max(0)])
    joints = np.column_stack([points, np.ones(14)])
    logits = np.zeros(outputs.APPEARANCE_WIDTH) if logits is None else logits
    return Detection(box, joints, None, logits, logits * 0, 64, None, match or Match())


def looks_like(activity, posture=Posture.STANDING, chance=0.9):
    others = (1 - chance) / (len(Activity) - 1)
    return Classification(posture, dict.fromkeys(Activity, others) | {activity: chance})


def label(seen, *movements, allowed=ALL, travelled=0.0):
    recogniser = Recogniser()
    for index, movement in enumerate(movements):
        recogniser.add(Sample(5 * index, detection(), seen, movement, travelled, from_burst=True))
    return recogniser.activity(seen, allowed)


@pytest.mark.parametrize("work", [Activity.COOKING, Activity.CLEANING, Activity.EXERCISING])
def test_a_high_rate_needs_movement_unless_it_is_a_photo(work):
    seen = looks_like(work)

    assert label(seen, AT_REST) is Activity.STANDING_RELAXED
    assert label(seen, HANDS) is work
    assert seen.by_appearance(ALL) is work


@pytest.mark.parametrize("posture", Posture)
def test_lifting_the_body_again_and_again_is_exercise_in_any_posture(posture):
    seen = looks_like(Activity.SLEEPING, posture)

    assert label(seen, AT_REST, AT_REST, LIFT, HANDS, LIFT) is Activity.EXERCISING
    assert label(seen, AT_REST, AT_REST, LIFT) is not Activity.EXERCISING
    assert label(seen, LIFT, LIFT, AT_REST) is not Activity.EXERCISING


def test_a_walk_takes_speed_and_not_just_another_place():
    seen = looks_like(Activity.STANDING_RELAXED)

    assert label(seen, HANDS, HANDS, travelled=1) is Activity.STANDING_RELAXED
    assert label(seen, STRIDE, travelled=1) is label(seen, STRIDE) is Activity.WALKING


def test_someone_who_strides_through_a_kitchen_is_no_cook():
    assert label(looks_like(Activity.COOKING), STRIDE, travelled=1) is Activity.WALKING


def test_doubt_gives_the_plain_activity_or_none():
    torn = dict.fromkeys(Activity, 0.0) | {Activity.READING: 0.3, Activity.WRITING: 0.3}
    torn |= {Activity.TYPING: 0.4}

    assert Classification(Posture.SEATED, torn).by_appearance(ALL) is Activity.SEATED_QUIET
    assert looks_like(Activity.COOKING, Posture.UNKNOWN).by_appearance(ALL) is None


def test_a_room_only_gets_the_labels_of_its_profile_and_stillness_no_high_rate():
    rng = np.random.default_rng(0)
    for _ in range(200):
        chances = dict(zip(Activity, rng.dirichlet([0.1] * len(Activity)), strict=True))
        seen = Classification(list(Posture)[rng.integers(4)], chances)
        movements = [Movement(*rng.uniform(0, 0.4, 3)) for _ in range(3)]
        for allowed in PROFILES.values():
            assert label(seen, *movements, allowed=allowed) in allowed
        assert MET[label(seen, AT_REST)] <= MET[Activity.STANDING_RELAXED]


def test_teaching_gives_the_taught_label_or_changes_nothing():
    rng, taken = np.random.default_rng(0), 0
    for _ in range(500):
        logits = 3 * rng.standard_normal(outputs.APPEARANCE_WIDTH)
        match = Match(list(Activity)[rng.integers(len(Activity))], rng.uniform(0, FULL_WEIGHT))
        movement = (AT_REST, HANDS, STRIDE, LIFT)[rng.integers(4)]
        before, after = (
            Classification.of(detection(logits=logits, match=m)) for m in (None, match)
        )
        old, new = label(before, movement), label(after, movement)

        # Someone who is taught to be standing, and then strides, is walking.
        strides = match.activity is Activity.STANDING_RELAXED and movement is STRIDE
        assert new in (old, match.activity) or (strides and new is Activity.WALKING)
        if match.activity in NEEDS_MOVEMENT and movement is AT_REST:
            assert (after.posture, new) == (before.posture, old)
        taken += new is not old
    assert taken > 150


def test_movement_between_stills_is_the_same_near_and_far():
    rng = np.random.default_rng(0)
    shapes = [random_skeleton(Activity.EXERCISING, rng)[0] for _ in range(2)]

    def measured(scale):
        pair = [detection(shape * scale) for shape in shapes]
        return change_of_pose(*pair).speed, travel(*pair, upright=True)

    assert min(measured(900)) > 0
    assert measured(900) == pytest.approx(measured(100))


def test_swapping_left_and_right_or_stepping_aside_is_no_change_of_pose():
    points = random_skeleton(Activity.WALKING, np.random.default_rng(0))[0]
    after = detection(points[MIRRORED] + np.array([3, 0]))

    assert change_of_pose(detection(points), after).speed == pytest.approx(0)


def test_legs_out_of_sight_are_dressed_for_the_season():
    worn = np.array([name in ("t_shirt", "shorts") for name in GARMENTS], dtype=float)

    assert outfit_clo(worn, 1.0, legs_seen=True) == pytest.approx(0.06 + 0.17 + 0.08)
    assert outfit_clo(worn, 1.0, legs_seen=False) == pytest.approx(0.06 + 0.17 + 0.26)
