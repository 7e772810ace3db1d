"""The sensors that let the camera of an empty room rest."""

import math

from homeassistant.const import STATE_OFF
from homeassistant.core import HomeAssistant, State
from homeassistant.util import dt as dt_util

from ..config.settings import CameraSettings
from ..inputs.readings import as_number, tracks_home

AWAKE_FOR = 60.0
"""Seconds after the last detection in which an empty room is still watched."""

MOTION_CHECK_INTERVAL = 15 * 60.0
"""Seconds between pictures of an empty room, in case its motion sensor misses somebody."""


def longest_rest(hass: HomeAssistant, settings: CameraSettings) -> float:
    """Give the seconds for which a room that the camera found empty needs no picture.

    That is none unless every sensor agrees. Trackers have no say, since a guest carries none.
    """
    states = map(hass.states.get, settings.presence)
    presence = [state for state in states if state is None or not tracks_home(state)]
    motion = [hass.states.get(settings.motion)] if settings.motion else []
    if not (sensors := presence + motion) or not all(map(_has_been_clear, sensors)):
        return 0.0
    return math.inf if presence else MOTION_CHECK_INTERVAL


def _has_been_clear(state: State | None) -> bool:
    if state is None or not (state.state == STATE_OFF or as_number(state.state) == 0):
        return False
    return (dt_util.utcnow() - state.last_changed).total_seconds() >= AWAKE_FOR
