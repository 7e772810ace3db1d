"""Names shared across the integration."""

import logging
from typing import Final

from homeassistant.util.signal_type import SignalTypeFormat

DOMAIN: Final = "activity_comfort"
LOGGER = logging.getLogger(__package__)

EVENT_CHANGED: Final = f"{DOMAIN}_changed"
EVENT_ADJUSTED: Final = f"{DOMAIN}_adjusted"

SIGNAL_LOOK: Final[SignalTypeFormat[()]] = SignalTypeFormat(f"{DOMAIN}_look_{{}}")
"""By config entry: a room's camera has been looked through, or its examples have changed."""

SIGNAL_WORKER: Final[SignalTypeFormat[()]] = SignalTypeFormat(f"{DOMAIN}_worker_{{}}")
"""By config entry: contact with a worker has been made or lost."""

ATTR_VERDICT: Final = "verdict"

# A room's data: the entities that it cannot do without or is built around.
CONF_TEMPERATURE: Final = "temperature"
CONF_HUMIDITY: Final = "humidity"
CONF_CAMERA: Final = "camera"
CONF_THERMOSTATS: Final = "thermostats"
CONF_PRESENCE: Final = "presence"
CONF_WEATHER: Final = "weather"
CONF_FANS: Final = "fans"
CONF_WORKER: Final = "worker"
"""The id of a worker's config entry. Absent if the hub does the analysis."""

# What a form offers beside the workers.
THIS_MACHINE: Final = "this_machine"
NEW_WORKER: Final = "new_worker"

# A worker's data, beside its URL and its token.
CONF_FINGERPRINT: Final = "fingerprint"

# A room's options. Temperatures are stored in °C.
CONF_HEATING_MIN: Final = "heating_min"
CONF_HEATING_MAX: Final = "heating_max"
CONF_COOLING_MIN: Final = "cooling_min"
CONF_COOLING_MAX: Final = "cooling_max"
CONF_USUAL_WINTER: Final = "usual_winter"
CONF_USUAL_SUMMER: Final = "usual_summer"
CONF_QUIET_START: Final = "quiet_start"
CONF_QUIET_END: Final = "quiet_end"

CONF_STRATEGY: Final = "strategy"
CONF_NIGHT_HEATING: Final = "night_heating"
CONF_NIGHT_COOLING: Final = "night_cooling"
CONF_VACANT_HEATING: Final = "vacant_heating"
CONF_VACANT_COOLING: Final = "vacant_cooling"
CONF_AWAY_HEATING: Final = "away_heating"
CONF_AWAY_COOLING: Final = "away_cooling"
CONF_AWAY_ENTITY: Final = "away_entity"
CONF_SCHEDULE: Final = "schedule"
CONF_INFRARED: Final = "infrared"
CONF_SWITCHABLE: Final = "switchable"
CONF_PRICE: Final = "price"

CONF_DEFAULT_ACTIVITY: Final = "default_activity"
CONF_MET_ENTITY: Final = "met_entity"
CONF_SLEEP_ENTITY: Final = "sleep_entity"
CONF_BAND: Final = "band"

CONF_CLOTHING_SOURCE: Final = "clothing_source"
CONF_CLOTHING: Final = "clothing"
CONF_CLOTHING_ENTITY: Final = "clothing_entity"
CONF_OUTDOOR: Final = "outdoor"
CONF_SEAT: Final = "seat"

CONF_RADIANT: Final = "radiant"
CONF_AIR_SPEED: Final = "air_speed"
CONF_AIR_SPEED_ENTITY: Final = "air_speed_entity"
CONF_FAN_SPEED: Final = "fan_speed"
CONF_STANDARD: Final = "standard"
CONF_WINDOWS: Final = "windows"

CONF_INTERVAL: Final = "interval"
CONF_MOTION: Final = "motion"
CONF_USE_STREAM: Final = "use_stream"
CONF_ROTATION: Final = "rotation"
CONF_PROFILE: Final = "profile"
CONF_METHOD: Final = "method"
CONF_PERIOD: Final = "period"
CONF_IGNORE_ZONES: Final = "ignore_zones"
CONF_BACKBONE_FOLDER: Final = "backbone_folder"

ENTITY_KEYS: Final = (
    CONF_TEMPERATURE,
    CONF_HUMIDITY,
    CONF_CAMERA,
    CONF_THERMOSTATS,
    CONF_PRESENCE,
    CONF_WEATHER,
    CONF_SCHEDULE,
    CONF_INFRARED,
    CONF_SWITCHABLE,
    CONF_FANS,
    CONF_PRICE,
    CONF_MET_ENTITY,
    CONF_SLEEP_ENTITY,
    CONF_CLOTHING_ENTITY,
    CONF_OUTDOOR,
    CONF_RADIANT,
    CONF_AIR_SPEED_ENTITY,
    CONF_WINDOWS,
    CONF_AWAY_ENTITY,
    CONF_MOTION,
)
"""The settings that name an entity, or a list of them."""

ZONE_EDGES: Final = ("left", "top", "right", "bottom")
"""An ignore zone's fields, in per cent of the upright picture."""
