"""A room's config entry, typed and with its defaults filled in."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import time
from enum import StrEnum
from typing import Any, Self

from homeassistant.config_entries import ConfigEntry

from .. import const as c
from ..core.activity import PROFILES, Method, Profile
from ..core.activity.occupancy import QuietHours
from ..core.activity.room import PERIOD
from ..core.comfort.clothing import Seat
from ..core.comfort.model import STILL_AIR, Standard
from ..core.comfort.room import Habits
from ..core.control.room import Preferences, Strategy
from ..core.control.targets import (
    AWAY,
    USUAL,
    Limits,
    Span,
    Targets,
    Temperatures,
    default_night,
    default_vacant,
)
from ..core.observation import Activity, View


class ClothingSource(StrEnum):
    """Where a room's clo comes from."""

    CAMERA = "camera"
    SEASON = "season"
    OUTDOOR = "outdoor"
    FIXED = "fixed"
    ENTITY = "entity"


DEFAULTS: Mapping[str, Any] = {
    c.CONF_WORKER: c.THIS_MACHINE,
    c.CONF_HEATING_MIN: Limits().heating.low,
    c.CONF_HEATING_MAX: Limits().heating.high,
    c.CONF_COOLING_MIN: Limits().cooling.low,
    c.CONF_COOLING_MAX: Limits().cooling.high,
    c.CONF_AWAY_HEATING: AWAY.heating,
    c.CONF_AWAY_COOLING: AWAY.cooling,
    c.CONF_QUIET_START: QuietHours().start.isoformat(),
    c.CONF_QUIET_END: QuietHours().end.isoformat(),
    c.CONF_DEFAULT_ACTIVITY: Habits().default_activity.value,
    c.CONF_BAND: Habits().band,
    c.CONF_CLOTHING_SOURCE: ClothingSource.CAMERA.value,
    c.CONF_SEAT: Habits().seat.value,
    c.CONF_AIR_SPEED: STILL_AIR,
    c.CONF_FAN_SPEED: 0.8,
    c.CONF_STANDARD: Standard.ISO_7730.value,
    c.CONF_STRATEGY: Strategy.COMFORT.value,
    c.CONF_INTERVAL: 5,
    c.CONF_USE_STREAM: True,
    c.CONF_ROTATION: "0",
    c.CONF_PROFILE: Profile.ALL.value,
    c.CONF_METHOD: Method.FREQUENCY.value,
    c.CONF_PERIOD: PERIOD,
}


def is_room(entry: ConfigEntry) -> bool:
    """Tell a room from a worker, which has no thermometer."""
    return c.CONF_TEMPERATURE in entry.data


def is_watched(room: ConfigEntry) -> bool:
    """Tell whether a room has a camera: an entity, or its worker's own."""
    return bool(room.data.get(c.CONF_CAMERA) or room.data.get(c.CONF_WORKER))


def is_empty(zone: Mapping[str, float]) -> bool:
    """Tell whether an ignore zone covers nothing."""
    return not (zone["left"] < zone["right"] and zone["top"] < zone["bottom"])


@dataclass(frozen=True, kw_only=True, slots=True)
class CameraSettings:
    """How a room is watched."""

    entity_id: str | None
    """None if the worker looks through a camera of its own."""
    worker: str | None
    """The id of a worker's config entry, or None for the hub's own."""
    interval: float
    stream: bool
    """Whether the entity's stream may be used."""
    motion: str | None
    presence: tuple[str, ...]
    view: View
    backbone_folder: str | None


@dataclass(frozen=True, kw_only=True, slots=True)
class Settings:
    """Everything that a room's users have chosen. Strings are entity ids."""

    temperature: str
    humidity: str | None
    radiant: str | None
    air_speed: float
    air_speed_entity: str | None
    fan_speed: float
    standard: Standard
    away_entity: str | None
    met_entity: str | None
    sleep_entity: str | None
    clothing_source: ClothingSource
    clothing: float | None
    clothing_entity: str | None
    outdoor: str | None
    windows: tuple[str, ...]
    thermostats: tuple[str, ...]
    infrared: tuple[str, ...]
    switchable: tuple[str, ...]
    """The thermostats that control may switch on and off."""
    fans: tuple[str, ...]
    price: str | None
    presence: tuple[str, ...]
    schedule: str | None
    weather: str | None
    camera: CameraSettings | None
    method: Method
    period: float
    preferences: Preferences

    @property
    def controls_devices(self) -> bool:
        """Whether the room has anything for its control switch to act on."""
        return bool(self.thermostats or self.fans)

    @classmethod
    def from_entry(cls, entry: ConfigEntry) -> Self:
        """Read a config entry."""
        values = {**DEFAULTS, **entry.data, **entry.options}
        return cls(
            temperature=values[c.CONF_TEMPERATURE],
            humidity=values.get(c.CONF_HUMIDITY),
            radiant=values.get(c.CONF_RADIANT),
            air_speed=values[c.CONF_AIR_SPEED],
            air_speed_entity=values.get(c.CONF_AIR_SPEED_ENTITY),
            fan_speed=values[c.CONF_FAN_SPEED],
            standard=Standard(values[c.CONF_STANDARD]),
            away_entity=values.get(c.CONF_AWAY_ENTITY),
            met_entity=values.get(c.CONF_MET_ENTITY),
            sleep_entity=values.get(c.CONF_SLEEP_ENTITY),
            clothing_source=ClothingSource(values[c.CONF_CLOTHING_SOURCE]),
            clothing=values.get(c.CONF_CLOTHING),
            clothing_entity=values.get(c.CONF_CLOTHING_ENTITY),
            outdoor=values.get(c.CONF_OUTDOOR),
            windows=tuple(values.get(c.CONF_WINDOWS, ())),
            thermostats=tuple(values.get(c.CONF_THERMOSTATS, ())),
            infrared=tuple(values.get(c.CONF_INFRARED, ())),
            switchable=tuple(values.get(c.CONF_SWITCHABLE, ())),
            fans=tuple(values.get(c.CONF_FANS, ())),
            price=values.get(c.CONF_PRICE),
            presence=tuple(values.get(c.CONF_PRESENCE, ())),
            schedule=values.get(c.CONF_SCHEDULE),
            weather=values.get(c.CONF_WEATHER),
            camera=_camera(values) if is_watched(entry) else None,
            method=Method(values[c.CONF_METHOD]),
            period=values[c.CONF_PERIOD],
            preferences=preferences_from(values),
        )


def preferences_from(values: Mapping[str, Any]) -> Preferences:
    """Read what the core needs from a room's settings, which have their defaults filled in."""

    def pair(heating: str, cooling: str, default: Targets) -> Targets:
        return Targets(values.get(heating, default.heating), values.get(cooling, default.cooling))

    usual = pair(c.CONF_USUAL_WINTER, c.CONF_USUAL_SUMMER, USUAL)
    # PMV is 0 at the temperature that thermostats are set to. Without any, it is the standard's.
    controlled = bool(values.get(c.CONF_THERMOSTATS))
    return Preferences(
        habits=Habits(
            default_activity=Activity(values[c.CONF_DEFAULT_ACTIVITY]),
            seat=Seat(values[c.CONF_SEAT]),
            clothing_from_camera=values[c.CONF_CLOTHING_SOURCE] == ClothingSource.CAMERA,
            band=values[c.CONF_BAND],
            usual_winter=usual.heating if controlled else values.get(c.CONF_USUAL_WINTER),
            usual_summer=usual.cooling if controlled else values.get(c.CONF_USUAL_SUMMER),
            air_speed=values[c.CONF_AIR_SPEED],
        ),
        limits=Limits(
            heating=Span(values[c.CONF_HEATING_MIN], values[c.CONF_HEATING_MAX]),
            cooling=Span(values[c.CONF_COOLING_MIN], values[c.CONF_COOLING_MAX]),
        ),
        temperatures=Temperatures(
            usual=usual,
            vacant=pair(c.CONF_VACANT_HEATING, c.CONF_VACANT_COOLING, default_vacant(usual)),
            night=pair(c.CONF_NIGHT_HEATING, c.CONF_NIGHT_COOLING, default_night(usual)),
            away=pair(c.CONF_AWAY_HEATING, c.CONF_AWAY_COOLING, AWAY),
        ),
        quiet_hours=QuietHours(
            time.fromisoformat(values[c.CONF_QUIET_START]),
            time.fromisoformat(values[c.CONF_QUIET_END]),
        ),
        strategy=Strategy(values[c.CONF_STRATEGY]),
    )


def _camera(values: Mapping[str, Any]) -> CameraSettings:
    zones = (
        [zone[edge] / 100 for edge in c.ZONE_EDGES] for zone in values.get(c.CONF_IGNORE_ZONES, ())
    )
    return CameraSettings(
        entity_id=values.get(c.CONF_CAMERA) or None,
        worker=None if values[c.CONF_WORKER] == c.THIS_MACHINE else values[c.CONF_WORKER],
        interval=values[c.CONF_INTERVAL],
        stream=values[c.CONF_USE_STREAM],
        motion=values.get(c.CONF_MOTION),
        presence=tuple(values.get(c.CONF_PRESENCE, ())),
        view=View(
            rotation=int(values[c.CONF_ROTATION]),
            activities=PROFILES[Profile(values[c.CONF_PROFILE])],
            ignore_zones=tuple((left, top, right, bottom) for left, top, right, bottom in zones),
        ),
        backbone_folder=values.get(c.CONF_BACKBONE_FOLDER),
    )
