"""A posed 3D figure, drawn from nothing, for training, the demo and tests.

No accuracy claim rests on it.
"""

from .cutout import Cutout, random_cutout, random_skeleton
from .room import room_frame, room_scene

__all__ = ["Cutout", "random_cutout", "random_skeleton", "room_frame", "room_scene"]
