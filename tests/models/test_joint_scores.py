"""The measure of joints, on cases whose answer is known."""

import numpy as np

from activity_comfort.observation import Activity
from models.evaluation.joints import assign, correct_parts
from models.evaluation.truth import Body
from models.figure import random_skeleton


def body(seed=0, shift=0.0):
    points = 200 * random_skeleton(Activity.WALKING, np.random.default_rng(seed))[0] + shift
    joints = np.column_stack([points, np.ones(14)])
    return Body("picture", joints, np.concatenate([points.min(0), points.max(0)]))


def wrong_parts(truth, joints):
    return [part for part, correct in correct_parts(truth, joints) if not correct]


def test_a_part_is_correct_while_both_ends_are_within_half_its_length():
    truth = body()
    forearm = np.linalg.norm(truth.joints[6, :2] - truth.joints[7, :2])
    for share, wrong in ((0.49, []), (0.51, ["lower_arms"])):
        joints = truth.joints.copy()
        joints[6, 0] += share * forearm

        assert wrong_parts(truth, joints) == wrong


def test_a_missed_person_is_wrong_in_every_labelled_part():
    truth = body()
    truth.joints[0, 2] = 0

    assert len(wrong_parts(truth, None)) == 9


def test_one_skeleton_cannot_stand_for_two_people():
    near, far = body(), body(shift=5)

    given = assign([far, near], lambda _: [near.joints])

    assert given[0] is None
    assert given[1] is near.joints
