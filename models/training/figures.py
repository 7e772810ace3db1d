"""A stock of drawn figures. Drawing one is too slow to do for each training picture."""

from multiprocessing import Pool

import numpy as np

from activity_comfort.observation import Activity
from activity_comfort.vision.outputs import ACTIVITIES

from ..figure import Cutout, random_cutout, room_frame, room_scene
from .scene import PLACED, Scene, Subject, octagon

# No data set shows people lying far off or end on, so the figure does so most often.
OFTEN = [Activity.SLEEPING] * 9 + [Activity.SEATED_QUIET] * 3 + [Activity.STANDING_RELAXED]
CUTOUT_SIZE = 160
CUTOUTS_A_ROOM = 20
FIRST_ROOM_SEED = 1000
"""The demo's room, seed 0, is not trained on."""


def _scene(drawn: Cutout) -> Scene:
    joints = np.column_stack([drawn.joints, np.full(len(drawn.joints), PLACED)])
    outline = octagon(np.array(drawn.box))
    labels = frozenset({drawn.posture}), frozenset({drawn.activity})
    return Scene(drawn.image, (Subject(outline, joints, *labels),))


def _cutout(seed: int) -> Scene:
    choices = [*ACTIVITIES, *OFTEN]
    rng = np.random.default_rng(seed)
    return _scene(random_cutout(choices[seed % len(choices)], rng, CUTOUT_SIZE))


def _room(seed: int) -> Scene:
    activity = [*ACTIVITIES, None, None, None][seed % (len(ACTIVITIES) + 3)]
    if activity is None:
        return Scene(room_frame(None, seed, (480, 270), FIRST_ROOM_SEED + seed))
    return _scene(room_scene(activity, seed * 1.7, (480, 270), FIRST_ROOM_SEED + seed))


def draw_figures(count: int) -> tuple[list[Scene], list[Scene]]:
    """Return this many cut-outs, and some whole drawn rooms."""
    with Pool() as pool:
        return pool.map(_cutout, range(count)), pool.map(_room, range(count // CUTOUTS_A_ROOM))
