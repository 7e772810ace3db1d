"""What else changes in a room's settings when its devices do."""

from collections.abc import Mapping
from typing import Any

from .. import const as c

CAMERA_SETTINGS = (
    c.CONF_ROTATION,
    c.CONF_IGNORE_ZONES,
    c.CONF_INTERVAL,
    c.CONF_MOTION,
    c.CONF_USE_STREAM,
)
"""These describe one camera and its place, and would mislead about another."""
THERMOSTAT_LISTS = (c.CONF_INFRARED, c.CONF_SWITCHABLE)


def camera_of(values: Mapping[str, Any]) -> str | None:
    """Identify a room's camera: by its entity, or else by the worker that has it."""
    return values.get(c.CONF_CAMERA) or values.get(c.CONF_WORKER)


def in_use(values: Mapping[str, Any]) -> dict[str, Any]:
    """Leave out the settings of devices that a room does not have."""
    unused = () if camera_of(values) else CAMERA_SETTINGS
    kept = {key: value for key, value in values.items() if key not in unused}
    for key in kept.keys() & THERMOSTAT_LISTS:
        kept[key] = [each for each in kept[key] if each in values.get(c.CONF_THERMOSTATS, ())]
    return kept


def carried_over(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    """Give a room's new settings, without those that belonged to the devices it had before."""
    replaced = CAMERA_SETTINGS if camera_of(after) != camera_of(before) else ()
    return in_use({key: value for key, value in after.items() if key not in replaced})


def needs_confirming(before: Mapping[str, Any], after: Mapping[str, Any]) -> bool:
    """Tell whether a room has a new camera to show, or thermostats without a usual temperature."""
    new_camera = camera_of(after) not in (None, camera_of(before))
    return new_camera or (bool(after.get(c.CONF_THERMOSTATS)) and c.CONF_USUAL_WINTER not in after)
