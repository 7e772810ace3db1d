"""A room's rotation and ignore zones, as its options hold them."""

from dataclasses import dataclass
from typing import Self

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback

from ..config.settings import DEFAULTS
from ..const import CONF_IGNORE_ZONES, CONF_ROTATION

Zone = dict[str, float]
"""The edges of an ignore zone, in per cent of the upright picture."""


@dataclass(frozen=True, slots=True)
class Framing:
    """How a camera's picture is turned, and where in it nobody counts."""

    rotation: int
    zones: tuple[Zone, ...]

    @classmethod
    def from_entry(cls, entry: ConfigEntry) -> Self:
        """Read a room's options."""
        options = {**DEFAULTS, **entry.options}
        return cls(int(options[CONF_ROTATION]), tuple(options.get(CONF_IGNORE_ZONES, ())))

    def turned(self, degrees: int) -> "Framing":
        """Turn clockwise by quarters. The zones turn too, and so go on covering the same things."""
        zones = self.zones
        for _ in range(degrees // 90 % 4):
            zones = tuple(map(_quarter_turn, zones))
        return Framing((self.rotation + degrees) % 360, zones)

    def with_zone(self, zone: Zone) -> "Framing":
        """Add a zone, unless it is there."""
        return self if zone in self.zones else Framing(self.rotation, (*self.zones, zone))

    def without_zone(self, zone: Zone) -> "Framing":
        """Drop a zone by its edges, since its place in the list may have changed meanwhile."""
        return Framing(self.rotation, tuple(other for other in self.zones if other != zone))

    @callback
    def async_save(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        """Store this in a room's options, and reload the room if that changes anything."""
        if self != Framing.from_entry(entry):
            changed = {CONF_ROTATION: str(self.rotation), CONF_IGNORE_ZONES: list(self.zones)}
            hass.config_entries.async_update_entry(entry, options={**entry.options, **changed})
            hass.config_entries.async_schedule_reload(entry.entry_id)


def _quarter_turn(zone: Zone) -> Zone:
    return {
        "left": round(100 - zone["bottom"], 6),
        "top": zone["left"],
        "right": round(100 - zone["top"], 6),
        "bottom": zone["right"],
    }
