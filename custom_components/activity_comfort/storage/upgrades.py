"""From what version 1 of the stores held to version 2. What is damaged is passed on as it is."""

from typing import Any

ROOM_FIELDS = ("camera_analysis", "comfort_control", "driven", "taught", "asleep_since")
DROPPED = ("command", "raised", "for_comfort", "echoed", "refusals", "baseline", "hold_until")

OLD_HOLD = 2 * 3600.0
"""Seconds that a hold lasted in version 1, which stored only its end."""


def upgrade_room(blank: dict[str, Any], old: Any) -> Any:
    """Add the new fields. The old look-ahead's statistics have no use in the thermal model."""
    if not isinstance(old, dict):
        return old
    kept = {key: value for key, value in old.items() if key != "experience"}
    return {key: value for key, value in blank.items() if key not in ROOM_FIELDS} | kept


def upgrade_thermostats(blank: dict[str, Any], old: Any) -> Any:
    """Turn each remembered setpoint into a snapshot."""
    if not isinstance(old, dict):
        return old
    return {key: _thermostat(blank, each) for key, each in old.items()}


def _thermostat(blank: dict[str, Any], old: Any) -> Any:
    if not isinstance(old, dict):
        return old
    new = blank | {key: value for key, value in old.items() if key not in DROPPED}
    command, reported, until = old.get("command"), old.get("reported"), old.get("hold_until")
    new["expected"] = command or reported
    new["echoes"] = bool(old.get("echoed"))
    new["refused"] = bool(old.get("refusals"))
    new["attempts"] = int(new["refused"])
    if command:
        new["reason"] = "comfort" if old.get("for_comfort") else "vacant"
        new["resting"] = not old.get("for_comfort")
    own = old.get("baseline")
    if until and isinstance(until, int | float) and not command:
        # The setpoint of a hold had become the user's own.
        new["hold"], own = {"setpoint": reported, "since": until - OLD_HOLD}, reported
    if own:
        new["snapshots"] = {str(old.get("mode")): {"setpoint": own, "replaced_by": command or []}}
    return new
