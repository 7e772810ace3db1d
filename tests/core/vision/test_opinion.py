"""Which label a posture, an appearance and a motion add up to."""

import numpy as np
import pytest

from activity_comfort.activity import PROFILES
from activity_comfort.observation import Activity, Posture
from activity_comfort.vision.garments import GARMENTS, outfit_clo
from activity_comfort.vision.motion import Motion, MotionMeter, Pose
from activity_comfort.vision.opinion import Opinion
from activity_comfort.vision.skeleton import MIRRORED, body_length
from models.figure import random_skeleton

ALL = frozenset(Activity)


def looks_like(activity, posture=Posture.STANDING, chance=0.9):
    others = (1 - chance) / (len(Activity) - 1)
    return Opinion(posture, dict.fromkeys(Activity, others) | {activity: chance})


@pytest.mark.parametrize("work", [Activity.COOKING, Activity.CLEANING, Activity.EXERCISING])
def test_a_high_rate_needs_movement_unless_it_is_a_photo(work):
    opinion = looks_like(work)

    assert opinion.activity(ALL, Motion()) is Activity.STANDING_RELAXED
    assert opinion.activity(ALL, Motion(effort=0.06)) is work
    assert opinion.activity(ALL, None) is work


def test_doubt_gives_the_plain_activity_or_none():
    torn = dict.fromkeys(Activity, 0.0) | {Activity.READING: 0.3, Activity.WRITING: 0.3}
    torn |= {Activity.TYPING: 0.4}

    assert Opinion(Posture.SEATED, torn).activity(ALL, None) is Activity.SEATED_QUIET
    assert looks_like(Activity.COOKING, Posture.UNKNOWN).activity(ALL, None) is None


def test_a_room_only_gets_the_labels_of_its_profile():
    rng = np.random.default_rng(0)
    for _ in range(300):
        chances = dict(zip(Activity, rng.dirichlet([0.1] * len(Activity)), strict=True))
        opinion = Opinion(list(Posture)[rng.integers(4)], chances)
        motion = Motion(*rng.uniform(0, 0.4, 4), stood=True)
        for allowed in PROFILES.values():
            assert opinion.activity(allowed, motion) in allowed


def pose(time, points):
    box = np.concatenate([points.min(0), points.max(0)])
    joints = np.column_stack([points, np.ones(14)])
    return Pose.of(time, joints, box, body_length(joints, box), standing=True)


def test_movement_is_the_same_near_and_far():
    rng = np.random.default_rng(0)
    shapes = [random_skeleton(Activity.EXERCISING, rng)[0] for _ in range(5)]

    def last_motion(scale):
        meter = MotionMeter(pose(0, shapes[0] * scale))
        return [meter.move(pose(5 * i, s * scale)) for i, s in enumerate(shapes[1:], 1)][-1]

    near, far = last_motion(900), last_motion(100)
    assert near.effort > 0
    assert (near.step, near.travel, near.effort) == pytest.approx(
        (far.step, far.travel, far.effort)
    )


def test_swapping_left_and_right_is_no_movement():
    points = random_skeleton(Activity.WALKING, np.random.default_rng(0))[0]

    assert MotionMeter(pose(0, points)).move(pose(5, points[MIRRORED])).step == 0


def test_legs_out_of_sight_are_dressed_for_the_season():
    worn = np.array([name in ("t_shirt", "shorts") for name in GARMENTS], dtype=float)

    assert outfit_clo(worn, 1.0, legs_seen=True) == pytest.approx(0.06 + 0.17 + 0.08)
    assert outfit_clo(worn, 1.0, legs_seen=False) == pytest.approx(0.06 + 0.17 + 0.26)
