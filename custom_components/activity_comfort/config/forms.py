"""The forms of the config and options flows: their fields, and what is wrong with an answer."""

import math
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import probatio
from homeassistant.config_entries import ConfigEntry, ConfigEntryBaseFlow, ConfigFlowResult
from homeassistant.const import CONF_ADDRESS, CONF_NAME
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.schema_config_entry_flow import SchemaFlowError
from homeassistant.helpers.selector import selector

from .. import const as c
from ..core.activity import Method, Profile
from ..core.comfort import Standard
from ..core.comfort.clothing import Seat
from ..core.control.room import Strategy
from ..core.control.targets import GAP
from ..core.observation import Activity
from ..core.worker.backbone import BackboneError, find_backbone
from ..inputs import readings
from ..inputs.units import difference_from_celsius, from_celsius, to_celsius
from .settings import DEFAULTS, ClothingSource, is_empty, is_room

SETPOINT_RANGE = (5.0, 35.0)

TEMPERATURE_KEYS = (
    c.CONF_USUAL_WINTER,
    c.CONF_USUAL_SUMMER,
    c.CONF_HEATING_MIN,
    c.CONF_HEATING_MAX,
    c.CONF_COOLING_MIN,
    c.CONF_COOLING_MAX,
)
SETBACK_KEYS = (
    c.CONF_NIGHT_HEATING,
    c.CONF_NIGHT_COOLING,
    c.CONF_VACANT_HEATING,
    c.CONF_VACANT_COOLING,
    c.CONF_AWAY_HEATING,
    c.CONF_AWAY_COOLING,
)

NUMBERS = {"domain": ["sensor", "number", "input_number"]}
THERMOMETERS = {"domain": "sensor", "device_class": "temperature"}
SWITCHES = {"domain": ["binary_sensor", "input_boolean", "schedule", "switch"]}
MODES = {"domain": ["alarm_control_panel", "input_select", "select", "sensor"]}
SENSORS_OF_PRESENCE = {"domain": ["binary_sensor", "input_boolean"]}
WHEREABOUTS = {"domain": ["device_tracker", "group", "person", "zone"]}


class FormError(SchemaFlowError):
    """An answer that cannot be used, with the field and the translation key that say why."""

    def __init__(self, field: str, key: str, detail: str = "") -> None:
        super().__init__(key)
        self.errors = {field: key}
        self.placeholders = {"detail": detail}


@dataclass(frozen=True, slots=True)
class Form:
    """One screen. `clean` turns an answer into what is stored, or raises FormError."""

    fields: Callable[[HomeAssistant], dict[str, Any]]
    clean: Callable[[HomeAssistant, dict[str, Any]], Awaitable[dict[str, Any]]]

    def schema(self, hass: HomeAssistant, stored: Mapping[str, Any]) -> probatio.Schema:
        """Give the fields. Those that must have a value default to the stored one."""
        defaults = shown_values(hass, stored)
        return probatio.Schema(
            {_marker(key, defaults): value for key, value in self.fields(hass).items()}
        )


async def async_ask(
    flow: ConfigEntryBaseFlow,
    step_id: str,
    form: Form,
    stored: Mapping[str, Any],
    answer: dict[str, Any] | None,
    on_answer: Callable[[dict[str, Any]], Awaitable[ConfigFlowResult]],
    placeholders: Mapping[str, str] | None = None,
) -> ConfigFlowResult:
    """Show a form until its answer is usable, then pass that on."""
    errors, details = None, {}
    if answer is not None:
        try:
            return await on_answer(await form.clean(flow.hass, answer))
        except FormError as error:
            errors, details = error.errors, error.placeholders
    return flow.async_show_form(
        step_id=step_id,
        data_schema=flow.add_suggested_values_to_schema(
            form.schema(flow.hass, stored), answer or shown_values(flow.hass, stored)
        ),
        errors=errors,
        description_placeholders={**(placeholders or {}), **details},
        last_step=step_id not in ("user", "worker", "battery"),
    )


def worker_entries(hass: HomeAssistant) -> list[ConfigEntry]:
    """Give the workers that have been paired with."""
    entries = hass.config_entries.async_entries(c.DOMAIN, include_ignore=False)
    return [entry for entry in entries if not is_room(entry)]


def shown_values(hass: HomeAssistant, stored: Mapping[str, Any]) -> dict[str, Any]:
    """Give stored values and defaults as a form shows them, in the system's unit."""
    shown = {**DEFAULTS, **stored}
    for key in shown.keys() & (TEMPERATURE_KEYS + SETBACK_KEYS):
        shown[key] = from_celsius(hass, shown[key], digits=1 if key in stored else 0)
    return shown


def _marker(key: str, defaults: Mapping[str, Any]) -> probatio.Marker:
    if key in DEFAULTS:
        return probatio.Required(key, default=defaults[key])
    needed = key in (CONF_NAME, c.CONF_TEMPERATURE, CONF_ADDRESS)
    return probatio.Required(key) if needed else probatio.Optional(key)


def _entity(*filters: Mapping[str, Any], multiple: bool = False) -> Any:
    return selector({"entity": {"filter": list(filters), "multiple": multiple}})


def _number(low: float, high: float, unit: str) -> Any:
    config = {"min": low, "max": high, "step": "any", "mode": "box", "unit_of_measurement": unit}
    return selector({"number": config})


def _choice(key: str, options: Iterable[str]) -> Any:
    config = {"options": [str(option) for option in options], "translation_key": key}
    return selector({"select": config | {"mode": "dropdown"}})


async def _clean_entities(hass: HomeAssistant, answer: dict[str, Any]) -> dict[str, Any]:
    registry = er.async_get(hass)
    for key in answer.keys() & c.ENTITY_KEYS:
        for entity_id in cv.ensure_list(answer[key]):
            if (state := hass.states.get(entity_id)) is None:
                raise FormError(key, "unknown_entity", entity_id)
            thermometer = key in (c.CONF_TEMPERATURE, c.CONF_RADIANT, c.CONF_OUTDOOR)
            if thermometer and readings.temperature_unit(hass, state) is None:
                raise FormError(key, "not_a_temperature")
            known = registry.async_get(entity_id)
            if thermometer and known is not None and known.platform == c.DOMAIN:
                raise FormError(key, "not_measured")
            if key == c.CONF_MOTION and known is not None and known.platform == c.DOMAIN:
                raise FormError(key, "own_occupancy")
            if (
                key in (c.CONF_THERMOSTATS, c.CONF_PRESENCE)
                and known
                and known.platform == c.DOMAIN
            ):
                raise FormError(key, "own_entity")
            if key == c.CONF_AIR_SPEED_ENTITY and readings.speed_unit(state) is None:
                raise FormError(key, "not_a_speed")
    return answer


def _worker_choice(hass: HomeAssistant) -> Any:
    # The first and the last label are replaced by their translations.
    labels = {
        c.THIS_MACHINE: c.THIS_MACHINE,
        **{entry.entry_id: entry.title for entry in worker_entries(hass)},
        c.NEW_WORKER: c.NEW_WORKER,
    }
    options = [{"value": value, "label": label} for value, label in labels.items()]
    config = {"options": options, "translation_key": c.CONF_WORKER, "mode": "dropdown"}
    return selector({"select": config})


def _room_fields(hass: HomeAssistant) -> dict[str, Any]:
    return {
        CONF_NAME: selector({"text": {}}),
        c.CONF_TEMPERATURE: _entity(THERMOMETERS, {"domain": "climate"}),
        c.CONF_HUMIDITY: _entity(
            {"domain": "sensor", "device_class": "humidity"}, {"domain": "climate"}
        ),
        c.CONF_CAMERA: _entity({"domain": ["camera", "image"]}),
        c.CONF_WORKER: _worker_choice(hass),
        c.CONF_THERMOSTATS: _entity({"domain": "climate"}, multiple=True),
        c.CONF_PRESENCE: _entity(SENSORS_OF_PRESENCE, WHEREABOUTS, multiple=True),
        c.CONF_WEATHER: _entity({"domain": "weather"}),
    }


async def _clean_room(hass: HomeAssistant, answer: dict[str, Any]) -> dict[str, Any]:
    if not (name := answer[CONF_NAME].strip()):
        raise FormError(CONF_NAME, "no_name")
    await _clean_entities(hass, answer)
    source = hass.states.get(answer[c.CONF_TEMPERATURE])
    if source is not None and readings.lacks_thermometer(source):
        raise FormError(c.CONF_TEMPERATURE, "no_thermometer")
    room = answer | {CONF_NAME: name}
    if room[c.CONF_WORKER] == c.THIS_MACHINE:
        del room[c.CONF_WORKER]
    return room


def _setpoint(hass: HomeAssistant) -> Any:
    low, high = (from_celsius(hass, value) for value in SETPOINT_RANGE)
    return _number(low, high, hass.config.units.temperature_unit)


def _limit_fields(hass: HomeAssistant) -> dict[str, Any]:
    times = dict.fromkeys((c.CONF_QUIET_START, c.CONF_QUIET_END), selector({"time": {}}))
    return dict.fromkeys(TEMPERATURE_KEYS, _setpoint(hass)) | times


async def _clean_limits(hass: HomeAssistant, answer: dict[str, Any]) -> dict[str, Any]:
    for low, high, usual in (
        (c.CONF_HEATING_MIN, c.CONF_HEATING_MAX, c.CONF_USUAL_WINTER),
        (c.CONF_COOLING_MIN, c.CONF_COOLING_MAX, c.CONF_USUAL_SUMMER),
    ):
        if answer[low] > answer[high]:
            raise FormError(high, "limits_reversed")
        if not answer[low] <= answer.get(usual, answer[low]) <= answer[high]:
            limits = f"{answer[low]:g}–{answer[high]:g} {hass.config.units.temperature_unit}"
            raise FormError(usual, "usual_outside_limits", limits)
    temperatures = {key: to_celsius(hass, answer[key]) for key in answer.keys() & TEMPERATURE_KEYS}
    winter, summer = (temperatures.get(key) for key in TEMPERATURE_KEYS[:2])
    if winter is not None and summer is not None and summer - winter < GAP - 0.01:
        gap = f"{difference_from_celsius(hass, GAP):g} {hass.config.units.temperature_unit}"
        raise FormError(c.CONF_USUAL_SUMMER, "usual_too_close", gap)
    times = {
        key: cv.time(answer[key]).isoformat() for key in (c.CONF_QUIET_START, c.CONF_QUIET_END)
    }
    return temperatures | times


def _control_fields(hass: HomeAssistant) -> dict[str, Any]:
    return {
        c.CONF_STRATEGY: _choice(c.CONF_STRATEGY, Strategy),
        **dict.fromkeys(SETBACK_KEYS, _setpoint(hass)),
        c.CONF_AWAY_ENTITY: _entity(SWITCHES, MODES, WHEREABOUTS),
        c.CONF_SCHEDULE: _entity({"domain": "schedule"}),
        c.CONF_INFRARED: _entity({"domain": "climate"}, multiple=True),
    }


async def _clean_control(hass: HomeAssistant, answer: dict[str, Any]) -> dict[str, Any]:
    for heating, cooling in zip(SETBACK_KEYS[::2], SETBACK_KEYS[1::2], strict=True):
        if answer.get(heating, -math.inf) >= answer.get(cooling, math.inf):
            raise FormError(cooling, "setback_reversed")
    setbacks = {key: to_celsius(hass, answer[key]) for key in answer.keys() & SETBACK_KEYS}
    return await _clean_entities(hass, answer) | setbacks


def _people_fields(_hass: HomeAssistant) -> dict[str, Any]:
    awake = (activity for activity in Activity if activity is not Activity.SLEEPING)
    return {
        c.CONF_DEFAULT_ACTIVITY: _choice(c.CONF_DEFAULT_ACTIVITY, awake),
        c.CONF_MET_ENTITY: _entity(NUMBERS),
        c.CONF_SLEEP_ENTITY: _entity(SWITCHES, MODES),
        c.CONF_BAND: _number(0.2, 1.0, "PMV"),
    }


def _clothing_fields(_hass: HomeAssistant) -> dict[str, Any]:
    return {
        c.CONF_CLOTHING_SOURCE: _choice(c.CONF_CLOTHING_SOURCE, ClothingSource),
        c.CONF_OUTDOOR: _entity(THERMOMETERS, {"domain": "weather"}),
        c.CONF_CLOTHING: _number(*readings.CLO, "clo"),
        c.CONF_CLOTHING_ENTITY: _entity(NUMBERS),
        c.CONF_SEAT: _choice(c.CONF_SEAT, Seat),
    }


async def _clean_clothing(hass: HomeAssistant, answer: dict[str, Any]) -> dict[str, Any]:
    for source, field in (
        (ClothingSource.OUTDOOR, c.CONF_OUTDOOR),
        (ClothingSource.FIXED, c.CONF_CLOTHING),
        (ClothingSource.ENTITY, c.CONF_CLOTHING_ENTITY),
    ):
        chosen = answer[c.CONF_CLOTHING_SOURCE] == source
        if chosen != (field in answer):
            raise FormError(field, "needed_for_source" if chosen else "unused_by_source")
    return await _clean_entities(hass, answer)


def _air_fields(_hass: HomeAssistant) -> dict[str, Any]:
    return {
        c.CONF_STANDARD: _choice(c.CONF_STANDARD, Standard),
        c.CONF_RADIANT: _entity(THERMOMETERS),
        c.CONF_AIR_SPEED: _number(0, 2, "m/s"),
        c.CONF_AIR_SPEED_ENTITY: _entity(NUMBERS, {"domain": "fan"}),
        c.CONF_FAN_SPEED: _number(0.1, 2, "m/s"),
        c.CONF_WINDOWS: _entity({"domain": ["binary_sensor", "input_boolean"]}, multiple=True),
    }


def _polling_fields(_hass: HomeAssistant) -> dict[str, Any]:
    return {
        c.CONF_INTERVAL: _number(1, 300, "s"),
        c.CONF_MOTION: _entity({"domain": ["binary_sensor", "input_boolean"]}),
    }


def _camera_fields(hass: HomeAssistant) -> dict[str, Any]:
    edges = {edge: {"required": True, "selector": _number(0, 100, "%")} for edge in c.ZONE_EDGES}
    return _polling_fields(hass) | {
        c.CONF_USE_STREAM: selector({"boolean": {}}),
        c.CONF_ROTATION: _choice(c.CONF_ROTATION, ("0", "90", "180", "270")),
        c.CONF_PROFILE: _choice(c.CONF_PROFILE, Profile),
        c.CONF_METHOD: _choice(c.CONF_METHOD, Method),
        c.CONF_PERIOD: _number(5, 600, "s"),
        c.CONF_IGNORE_ZONES: selector(
            {"object": {"fields": edges, "multiple": True, "translation_key": c.CONF_IGNORE_ZONES}}
        ),
        c.CONF_BACKBONE_FOLDER: selector({"text": {}}),
    }


async def _clean_camera(hass: HomeAssistant, answer: dict[str, Any]) -> dict[str, Any]:
    zones = [
        {edge: float(zone[edge]) for edge in c.ZONE_EDGES}
        for zone in answer.get(c.CONF_IGNORE_ZONES, ())
    ]
    for position, zone in enumerate(zones, 1):
        if is_empty(zone):
            raise FormError(c.CONF_IGNORE_ZONES, "empty_zone", str(position))
    cleaned: dict[str, Any] = answer | {c.CONF_IGNORE_ZONES: zones}
    if typed := cleaned.pop(c.CONF_BACKBONE_FOLDER, "").strip().strip("\"'"):
        folder = Path(hass.config.path(typed))
        try:
            await hass.async_add_executor_job(find_backbone, folder)
        except BackboneError as error:
            raise FormError(c.CONF_BACKBONE_FOLDER, "bad_backbone", str(error)) from error
        cleaned[c.CONF_BACKBONE_FOLDER] = str(folder)
    return await _clean_entities(hass, cleaned)


ROOM = Form(_room_fields, _clean_room)
LIMITS = Form(_limit_fields, _clean_limits)
BATTERY = Form(_polling_fields, _clean_entities)
OPTIONS = {
    "limits": LIMITS,
    "control": Form(_control_fields, _clean_control),
    "people": Form(_people_fields, _clean_entities),
    "clothing": Form(_clothing_fields, _clean_clothing),
    "air": Form(_air_fields, _clean_entities),
    "camera": Form(_camera_fields, _clean_camera),
}
