"""Grids of patches, and decoding what the networks say about them."""

import numpy as np
import pytest
from PIL import Image

from activity_comfort.vision import decode, outputs
from activity_comfort.vision.geometry import around, share_inside, whole
from activity_comfort.vision.votes import Votes
from activity_comfort.vision.window import PATCH, Window, positions


def random_windows():
    rng = np.random.default_rng(0)
    for _ in range(100):
        size = tuple(rng.integers(64, 900, 2).tolist())
        corners = np.sort(rng.uniform(0, 1, (2, 2)), axis=0) * (np.array(size) - 8)
        box = corners.ravel() + np.array([0, 0, 8, 8])
        tokens = int(rng.integers(48, 200))
        yield rng, size, box, tokens, Window.on_person(box, size, tokens)


def test_a_window_holds_its_person_stays_in_the_picture_and_keeps_its_budget():
    for _, size, box, tokens, window in random_windows():
        assert share_inside(box, window.region) == pytest.approx(1)
        assert share_inside(window.region, whole(size)) == pytest.approx(1)
        assert 0.75 * tokens < window.columns * window.rows <= tokens


def test_a_patch_holds_the_pixels_under_its_centre():
    window = Window(whole((4 * PATCH, 3 * PATCH)), 4, 3)
    numbers = np.arange(12, dtype=np.uint8).reshape(3, 4).repeat(PATCH, 0).repeat(PATCH, 1)
    image = Image.fromarray(numbers).convert("RGB")

    patches = window.patches(window.cut(image))

    assert not patches[0].any()
    for patch, (x, y) in zip(patches[1:], window.centres.astype(int), strict=True):
        assert set(patch.tolist()) == {numbers[y, x]}


def test_positions_at_the_tables_own_size_are_the_table():
    table = np.random.default_rng(0).normal(size=(1 + 5 * 5, 8)).astype(np.float32)

    assert positions(table, 5, 5) == pytest.approx(table)
    assert positions(table, 3, 7).shape == (1 + 21, 8)


def test_joints_come_back_where_the_patches_point():
    for rng, _, box, _, window in random_windows():
        true = rng.uniform(box[:2], box[2:], (outputs.JOINTS, 2))
        offsets = (true - window.centres[:, None]) / window.step
        output = np.full((1 + len(offsets), outputs.JOINTS_WIDTH), 10.0)
        output[1:, outputs.HEAT] = -np.square(offsets).sum(2)
        output[1:, outputs.OFFSETS] = offsets.reshape(len(offsets), -1)

        joints = Votes.of(output, window).joints()

        assert joints[:, :2] == pytest.approx(true)
        assert joints[:, 2].min() > 0.99


def test_patches_that_agree_give_one_box_a_person():
    window = Window.over(whole((640, 360)), 336)
    people = around(np.array([[100.0, 200], [400, 300]]), np.array([[80.0, 240], [260, 90]]))
    output = np.full((1 + len(window.centres), outputs.FINDER_WIDTH), -9.0)
    for logit, box in zip((3, 2), people, strict=True):
        reach = (box - np.tile(window.centres, 2)) * (-1, -1, 1, 1)
        inside = (reach > 0).all(1)
        output[1:][inside, outputs.FINDER_SCORE] = logit
        sides = reach / np.tile(window.step, 2) / outputs.REACH
        output[1:][inside, outputs.FINDER_SIDES] = sides[inside]

    found = decode.boxes(output, window, 0.2)

    assert np.array([box for box, _ in found]) == pytest.approx(people)
