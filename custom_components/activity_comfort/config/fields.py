"""The kinds of field that forms have: how each is shown, and how its answer is stored."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import UnitOfTemperature
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.schema_config_entry_flow import SchemaFlowError
from homeassistant.helpers.selector import selector

from .. import const as c
from ..core.worker.backbone import FILE_NAME, URL, BackboneError, find_backbone
from ..inputs.units import from_celsius, to_celsius
from .settings import is_empty, is_room

SETPOINT_RANGE = (5.0, 35.0)


class FormError(SchemaFlowError):
    """An answer that cannot be used: the field, the message's translation key, and its values."""

    def __init__(self, field: str, key: str, /, **placeholders: str) -> None:
        super().__init__(key)
        self.field = field
        self.key = key
        self.placeholders = placeholders


@dataclass(frozen=True, slots=True)
class Draft:
    """The room or worker that a form is about."""

    hass: HomeAssistant
    values: Mapping[str, Any]
    """Its data and options so far, as they are stored."""
    entry_id: str | None = None
    """None while it is being added."""


class Field:
    """A field whose answer is stored as it was given."""

    def __init__(self, **config: Mapping[str, Any]) -> None:
        self._config = config

    def selector(self, hass: HomeAssistant, key: str) -> Any:
        """Give the selector that asks for it."""
        return selector(self._config)

    def shown(self, hass: HomeAssistant, value: Any, *, chosen: bool) -> Any:
        """Give a stored value as the form shows it. One that was not chosen is a suggestion."""
        return value

    async def async_clean(self, draft: Draft, key: str, answer: Any) -> Any:
        """Give what is stored for an answer, or None for nothing. Raise FormError to refuse it."""
        return answer


class Text(Field):
    """A line of text, without the spaces around it."""

    def __init__(self, **config: str) -> None:
        super().__init__(text=config)

    async def async_clean(self, draft: Draft, key: str, answer: Any) -> Any:
        """Drop the spaces."""
        return answer.strip() or None


class Time(Field):
    """A time of day."""

    def __init__(self) -> None:
        super().__init__(time={})

    async def async_clean(self, draft: Draft, key: str, answer: Any) -> Any:
        """Write it with hours, minutes and seconds."""
        return cv.time(answer).isoformat()


class Choice(Field):
    """One of some options, which are translated under the field's key."""

    def __init__(self, options: Iterable[str]) -> None:
        self._options = [str(option) for option in options]

    def selector(self, hass: HomeAssistant, key: str) -> Any:
        """Give a drop-down list."""
        return _dropdown(key, self._options)


class WorkerChoice(Field):
    """This machine, a worker that has been paired with, or a new one."""

    def selector(self, hass: HomeAssistant, key: str) -> Any:
        """Give a drop-down list. The first and the last label are replaced by translations."""
        labels = {
            c.THIS_MACHINE: c.THIS_MACHINE,
            **{entry.entry_id: entry.title for entry in worker_entries(hass)},
            c.NEW_WORKER: c.NEW_WORKER,
        }
        return _dropdown(key, [{"value": value, "label": text} for value, text in labels.items()])

    async def async_clean(self, draft: Draft, key: str, answer: Any) -> Any:
        """Store nothing for this machine."""
        return None if answer == c.THIS_MACHINE else answer


class Number(Field):
    """A number in a range."""

    def __init__(self, low: float, high: float, unit: str) -> None:
        self._range = low, high, unit

    def range(self, hass: HomeAssistant) -> tuple[float, float, str]:
        """Give the lowest and highest value and the unit, as they are shown."""
        return self._range

    def selector(self, hass: HomeAssistant, key: str) -> Any:
        """Give a box without bounds, because a selector's own refusal names no range or unit."""
        unit = self.range(hass)[2]
        return selector({"number": {"step": "any", "mode": "box", "unit_of_measurement": unit}})

    async def async_clean(self, draft: Draft, key: str, answer: Any) -> Any:
        """Refuse a value outside the range."""
        (low, high, unit), value = self.range(draft.hass), float(answer)
        if not low <= value <= high:
            given, allowed = f"{value:g} {unit}", f"{low:g}–{high:g} {unit}"
            raise FormError(key, "out_of_range", value=given, range=allowed)
        return value


class Temperature(Number):
    """A setpoint, typed in the system's unit and stored in °C."""

    def __init__(self) -> None:
        super().__init__(*SETPOINT_RANGE, UnitOfTemperature.CELSIUS)

    def range(self, hass: HomeAssistant) -> tuple[float, float, str]:
        """Give it in the system's unit."""
        low, high = (from_celsius(hass, value) for value in SETPOINT_RANGE)
        return low, high, hass.config.units.temperature_unit

    def shown(self, hass: HomeAssistant, value: Any, *, chosen: bool) -> Any:
        """Convert it. Suggestions in °F are whole degrees."""
        whole = not chosen and hass.config.units.temperature_unit == UnitOfTemperature.FAHRENHEIT
        return from_celsius(hass, value, digits=0 if whole else 1)

    async def async_clean(self, draft: Draft, key: str, answer: Any) -> Any:
        """Convert it."""
        return to_celsius(draft.hass, await super().async_clean(draft, key, answer))


class Zones(Field):
    """Rectangles in a camera's picture."""

    EDGE = Number(0, 100, "%")

    def selector(self, hass: HomeAssistant, key: str) -> Any:
        """Give a list with four numbers in each item."""
        edge = {"required": True, "selector": self.EDGE.selector(hass, key)}
        fields = dict.fromkeys(c.ZONE_EDGES, edge)
        return selector({"object": {"fields": fields, "multiple": True, "translation_key": key}})

    async def async_clean(self, draft: Draft, key: str, answer: Any) -> Any:
        """Refuse a zone that leaves the picture or covers nothing."""
        zones = [
            {edge: await self.EDGE.async_clean(draft, key, zone[edge]) for edge in c.ZONE_EDGES}
            for zone in answer
        ]
        for position, zone in enumerate(zones, 1):
            if is_empty(zone):
                raise FormError(key, "empty_zone", number=str(position))
        return zones


class ModelFolder(Text):
    """A folder that holds the vision model. A relative path starts at the configuration folder."""

    async def async_clean(self, draft: Draft, key: str, answer: Any) -> Any:
        """Refuse a folder without the right file."""
        if not (typed := answer.strip().strip("\"'")):
            return None
        folder = Path(draft.hass.config.path(typed))
        try:
            await draft.hass.async_add_executor_job(find_backbone, folder)
        except BackboneError as error:
            details = {"folder": str(folder), "file": FILE_NAME, "url": URL}
            if isinstance(error.__cause__, OSError):
                raise FormError(key, "no_model", **details) from error
            raise FormError(key, "wrong_model", **details) from error
        return str(folder)


EntityCheck = Callable[[Draft, str, State], None]
"""Raises FormError for the field with this key if an entity cannot serve in it."""


class Entities(Field):
    """One entity, or several. Each has to exist, and must not be the room's own."""

    def __init__(
        self, *filters: Mapping[str, Any], checks: Iterable[EntityCheck] = (), several: bool = False
    ) -> None:
        super().__init__(entity={"filter": list(filters), "multiple": several})
        self._checks = tuple(checks)

    def check(self, draft: Draft, key: str, entity_id: str) -> None:
        """Raise FormError if an entity cannot serve."""
        if (state := draft.hass.states.get(entity_id)) is None:
            raise FormError(key, "unknown_entity", entity=entity_id)
        known = er.async_get(draft.hass).async_get(entity_id)
        if known and draft.entry_id and known.config_entry_id == draft.entry_id:
            raise FormError(key, "own_result", entity=state.name)
        for check in self._checks:
            check(draft, key, state)

    async def async_clean(self, draft: Draft, key: str, answer: Any) -> Any:
        """Check each entity, and name it once."""
        entity_ids = list(dict.fromkeys(cv.ensure_list(answer)))
        for entity_id in entity_ids:
            self.check(draft, key, entity_id)
        return entity_ids if isinstance(answer, list) else answer


def worker_entries(hass: HomeAssistant) -> list[ConfigEntry]:
    """Give the workers that have been paired with."""
    entries = hass.config_entries.async_entries(c.DOMAIN, include_ignore=False)
    return [entry for entry in entries if not is_room(entry)]


def _dropdown(key: str, options: list[Any]) -> Any:
    return selector({"select": {"options": options, "translation_key": key, "mode": "dropdown"}})
