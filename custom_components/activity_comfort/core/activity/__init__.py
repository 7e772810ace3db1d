"""Labels over time to activity and metabolic rate."""

from .decision import Method
from .occupant import OccupantState
from .room import RoomActivity, RoomState
from .tables import MET, PROFILES, SEATED, Profile

__all__ = [
    "MET",
    "PROFILES",
    "SEATED",
    "Method",
    "OccupantState",
    "Profile",
    "RoomActivity",
    "RoomState",
]
