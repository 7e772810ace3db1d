"""Settings that contradict each other. Each check sees the room as it would be saved."""

import math

from homeassistant.const import CONF_NAME

from .. import const as c
from ..core.control.targets import GAP
from ..inputs.units import difference_from_celsius, format_temperatures
from .fields import Draft, FormError
from .settings import DEFAULTS, ClothingSource, is_room

ROUNDING = 0.03
"""K. A stored temperature comes back from a form in tenths of a degree Fahrenheit."""

LIMITS = {
    c.CONF_USUAL_WINTER: (c.CONF_HEATING_MIN, c.CONF_HEATING_MAX),
    c.CONF_USUAL_SUMMER: (c.CONF_COOLING_MIN, c.CONF_COOLING_MAX),
}
RESTING = {
    c.CONF_NIGHT_HEATING: c.CONF_NIGHT_COOLING,
    c.CONF_VACANT_HEATING: c.CONF_VACANT_COOLING,
    c.CONF_AWAY_HEATING: c.CONF_AWAY_COOLING,
}
SOURCE_FIELDS = {
    ClothingSource.OUTDOOR: c.CONF_OUTDOOR,
    ClothingSource.FIXED: c.CONF_CLOTHING,
    ClothingSource.ENTITY: c.CONF_CLOTHING_ENTITY,
}


def check_name(draft: Draft) -> None:
    """Refuse a room without a name, or with another room's."""
    if not (name := draft.values.get(CONF_NAME)):
        raise FormError(CONF_NAME, "no_name")
    for entry in filter(is_room, draft.hass.config_entries.async_entries(c.DOMAIN)):
        if entry.entry_id != draft.entry_id and entry.title.casefold() == name.casefold():
            raise FormError(CONF_NAME, "name_taken", room=entry.title)


def check_limits(draft: Draft) -> None:
    """Refuse limits that leave no room, and usual temperatures that do not fit them."""
    values = {**DEFAULTS, **draft.values}
    unit = draft.hass.config.units.temperature_unit
    gap = f"{difference_from_celsius(draft.hass, GAP):g} {unit}"

    def show(*keys: str) -> str:
        return format_temperatures(draft.hass, (values[key] for key in keys))

    def above(key: str, other: str, by: float = 0.0) -> bool:
        known = key in values and other in values
        return known and values[key] > values[other] + by + ROUNDING

    for low, high in LIMITS.values():
        if above(low, high):
            raise FormError(high, "limits_reversed", low=show(low), high=show(high))
    if above(c.CONF_HEATING_MIN, c.CONF_COOLING_MAX, -GAP):
        heating, cooling = (show(*keys) for keys in LIMITS.values())
        raise FormError(
            c.CONF_HEATING_MIN, "limits_crossed", heating=heating, cooling=cooling, gap=gap
        )
    for usual, (low, high) in LIMITS.items():
        if above(low, usual) or above(usual, high):
            raise FormError(usual, "usual_outside_limits", value=show(usual), range=show(low, high))
    if above(c.CONF_USUAL_WINTER, c.CONF_USUAL_SUMMER, -GAP):
        winter = show(c.CONF_USUAL_WINTER)
        raise FormError(c.CONF_USUAL_SUMMER, "usual_too_close", gap=gap, winter=winter)


def check_resting(draft: Draft) -> None:
    """Refuse night, vacant and away temperatures that look swapped or mistyped."""
    values = draft.values

    def show(celsius: float) -> str:
        return format_temperatures(draft.hass, [celsius])

    for heating, cooling in RESTING.items():
        if values.get(heating, -math.inf) >= values.get(cooling, math.inf):
            shown = {"heating": show(values[heating]), "cooling": show(values[cooling])}
            raise FormError(cooling, "setback_reversed", **shown)
    winter = values.get(c.CONF_USUAL_WINTER, math.inf)
    summer = values.get(c.CONF_USUAL_SUMMER, -math.inf)
    for key in (c.CONF_VACANT_HEATING, c.CONF_AWAY_HEATING):
        if key in values and values[key] > winter + ROUNDING:
            raise FormError(key, "rests_too_warm", value=show(values[key]), usual=show(winter))
    for key in (c.CONF_VACANT_COOLING, c.CONF_AWAY_COOLING):
        if key in values and values[key] < summer - ROUNDING:
            raise FormError(key, "rests_too_cool", value=show(values[key]), usual=show(summer))
    # Some people do want a night that is warmer or cooler than the day, so it has more freedom.
    highest = {**DEFAULTS, **values}[c.CONF_HEATING_MAX]
    if (night := values.get(c.CONF_NIGHT_HEATING, -math.inf)) > highest + ROUNDING:
        key = c.CONF_NIGHT_HEATING
        raise FormError(key, "night_too_warm", value=show(night), limit=show(highest))


def check_clothing(draft: Draft) -> None:
    """Refuse a source of clothing without its field, and a field that the source would ignore."""
    for source, key in SOURCE_FIELDS.items():
        chosen = draft.values[c.CONF_CLOTHING_SOURCE] == source
        if chosen != (key in draft.values):
            raise FormError(key, "needed_for_source" if chosen else "unused_by_source")
