"""The drawn figure shows what its labels say."""

import numpy as np
import pytest

from activity_comfort.observation import JOINT_NAMES, Activity, Posture
from models.figure import random_cutout, random_skeleton, room_frame, room_scene
from models.figure.body import Build, pose_body
from models.figure.geometry import Camera, vector
from models.figure.poses import Poser
from models.figure.seats import Seat, posture_of, seats_for

TRUNK_ELEVATION = {
    Posture.LYING: (-15, 15),
    Posture.RECLINING: (23, 57),
    Posture.SEATED: (44, 90),
    Posture.STANDING: (5, 90),
}


@pytest.mark.parametrize("activity", Activity)
def test_the_trunk_suits_the_posture_and_nothing_sinks_into_the_floor(activity):
    rng = np.random.default_rng(0)
    low, high = TRUNK_ELEVATION[posture_of(activity)]
    for seat in seats_for(activity) * 20:
        body = pose_body(Build.random(rng), Poser(rng, seat, rng.uniform(0, 60)).pose(activity))
        trunk = body.points["neck"] - body.points["pelvis"]
        assert low <= np.degrees(np.arcsin(trunk[2] / np.linalg.norm(trunk))) <= high
        assert body.joints[:, 2].min() > 0


def test_the_right_hip_is_on_the_left_of_a_picture_taken_from_the_front():
    rng = np.random.default_rng(0)
    body = pose_body(Build.random(rng), Poser(rng, Seat.NONE, 0).pose(Activity.WALKING))
    pixels = Camera.aimed(vector(0, 4, 1.5), yaw=180, pitch=5).project(body.joints)
    joints = dict(zip(JOINT_NAMES, pixels, strict=True))
    assert joints["right_hip"][0] < joints["left_hip"][0]
    assert joints["head"][1] < joints["neck"][1] < joints["left_ankle"][1]


@pytest.mark.parametrize("activity", Activity)
def test_skeletons_vary_and_a_seed_repeats_them(activity):
    first, again, other = (
        random_skeleton(activity, np.random.default_rng(seed))[0] for seed in (1, 1, 2)
    )
    assert first.shape == (14, 2)
    assert np.array_equal(first, again)
    assert not np.allclose(first, other)


@pytest.mark.parametrize("activity", Activity)
def test_a_cutouts_joints_lie_on_the_drawing_and_inside_the_box(activity):
    rng = np.random.default_rng(0)
    for _ in range(4):
        cutout = random_cutout(activity, rng, size=200)
        left, top, right, bottom = cutout.box
        assert 160 < max(right - left, bottom - top) < 250
        assert (cutout.joints >= (left - 3, top - 3)).all()
        assert (cutout.joints <= (right + 3, bottom + 3)).all()
        alpha = np.asarray(cutout.image.getchannel("A"))
        assert alpha.min() == 0
        assert all(alpha[int(y), int(x)] > 128 for x, y in cutout.joints)


@pytest.mark.parametrize("activity", Activity)
def test_the_room_shows_the_whole_figure(activity):
    for seed in range(2):
        scene = room_scene(activity, 3.0, (320, 180), seed)
        assert ((scene.joints > 0) & (scene.joints < (320, 180))).all()


@pytest.mark.parametrize("interval", [0.5, 1, 2, 3, 5])
def test_only_walking_and_exercise_move_much_at_any_frame_interval(interval):
    def movement(activity):
        scenes = [room_scene(activity, step * interval, (160, 90)) for step in range(8)]
        joints = np.array([scene.joints for scene in scenes])
        height = np.median([scene.box[3] - scene.box[1] for scene in scenes])
        return np.median(np.linalg.norm(np.diff(joints, axis=0), axis=2).mean(1)) / height

    assert movement(Activity.WALKING) > 0.1
    assert movement(Activity.EXERCISING) > 0.08
    assert 0 < movement(Activity.TYPING) < 0.03


def test_an_empty_room_differs_between_frames_by_faint_noise_only():
    first, second = (np.asarray(room_frame(None, time, (160, 90)), int) for time in (0, 5))
    assert 0.5 < np.abs(first - second).mean() < 3
