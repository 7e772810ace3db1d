"""A room's forms: the two that add or reconfigure it, and one for each group of its options."""

from collections.abc import Mapping
from typing import Any

from homeassistant.const import CONF_NAME
from homeassistant.helpers.field_visibility import ConditionOperator, FieldCondition

from .. import const as c
from ..core.activity import Method, Profile
from ..core.comfort import Standard
from ..core.comfort.clothing import Seat
from ..core.control.room import Strategy
from ..core.observation import Activity
from ..inputs.readings import CLO
from .checks import RESTING, check_clothing, check_limits, check_name, check_resting
from .entity_fields import ENTITY_FIELDS
from .fields import (
    Choice,
    Draft,
    Field,
    ModelFolder,
    Number,
    Temperature,
    Text,
    Time,
    WorkerChoice,
    Zones,
)
from .forms import Form, Section
from .settings import ClothingSource
from .usual import usual_options

CONF_AREA = "area"

BATTERY_INTERVAL = 120
"""Seconds between pictures that are offered for a battery camera."""

DEVICES = (
    c.CONF_TEMPERATURE,
    c.CONF_HUMIDITY,
    c.CONF_THERMOSTATS,
    c.CONF_FANS,
    c.CONF_PRESENCE,
    c.CONF_WEATHER,
    c.CONF_CAMERA,
)
"""With the worker, these are a config entry's data. All other settings are its options."""

USUAL = (c.CONF_USUAL_WINTER, c.CONF_USUAL_SUMMER)
QUIET_HOURS = (c.CONF_QUIET_START, c.CONF_QUIET_END)
LIMITS = (c.CONF_HEATING_MIN, c.CONF_HEATING_MAX, c.CONF_COOLING_MIN, c.CONF_COOLING_MAX)
SETBACKS = tuple(key for pair in RESTING.items() for key in pair)
POLLING = (c.CONF_INTERVAL, c.CONF_MOTION)
RECOGNITION = (c.CONF_PROFILE, c.CONF_METHOD, c.CONF_PERIOD)

FIELDS: Mapping[str, Field] = {
    **ENTITY_FIELDS,
    **dict.fromkeys((*USUAL, *LIMITS, *SETBACKS), Temperature()),
    **dict.fromkeys(QUIET_HOURS, Time()),
    CONF_AREA: Field(area={}),
    CONF_NAME: Text(),
    c.CONF_WORKER: WorkerChoice(),
    c.CONF_STRATEGY: Choice(Strategy),
    c.CONF_DEFAULT_ACTIVITY: Choice(each for each in Activity if each is not Activity.SLEEPING),
    c.CONF_BAND: Number(0.2, 1.0, "PMV"),
    c.CONF_CLOTHING_SOURCE: Choice(ClothingSource),
    c.CONF_CLOTHING: Number(*CLO, "clo"),
    c.CONF_SEAT: Choice(Seat),
    c.CONF_STANDARD: Choice(Standard),
    c.CONF_AIR_SPEED: Number(0, 2, "m/s"),
    c.CONF_FAN_SPEED: Number(0.1, 2, "m/s"),
    c.CONF_INTERVAL: Number(1, 300, "s"),
    c.CONF_USE_STREAM: Field(boolean={}),
    c.CONF_ROTATION: Choice(("0", "90", "180", "270")),
    c.CONF_PROFILE: Choice(Profile),
    c.CONF_METHOD: Choice(Method),
    c.CONF_PERIOD: Number(5, 600, "s"),
    c.CONF_IGNORE_ZONES: Zones(),
    c.CONF_BACKBONE_FOLDER: ModelFolder(),
}


def _fields(*keys: str) -> dict[str, Field]:
    return {key: FIELDS[key] for key in keys}


def new_room_form(suggested: Mapping[str, Any]) -> Form:
    """Give the first screen for a new room. Choosing an area hides the devices."""
    no_area = FieldCondition(field=CONF_AREA, operator=ConditionOperator.NOT_EXISTS)
    devices = (*DEVICES, c.CONF_WINDOWS)
    return Form(
        fields=_fields(CONF_AREA, CONF_NAME, *devices, c.CONF_WORKER),
        required=[c.CONF_TEMPERATURE],
        suggested=suggested,
        visible=dict.fromkeys(devices, no_area),
    )


RECONFIGURE = Form(
    fields=_fields(CONF_NAME, *DEVICES, c.CONF_WORKER),
    required=[CONF_NAME, c.CONF_TEMPERATURE],
    checks=(check_name,),
)


def limits_form(draft: Draft, between: Mapping[str, Field | Section] | None = None) -> Form:
    """Give the usual temperatures, which a room with thermostats needs, then the limits."""
    thermostats = draft.values.get(c.CONF_THERMOSTATS, ())
    return Form(
        fields={**_fields(*USUAL), **(between or {}), **_fields(*QUIET_HOURS, *LIMITS)},
        required=[c.CONF_TEMPERATURE, *(USUAL if thermostats else ())],
        suggested=usual_options(draft.hass, thermostats),
        checks=(check_limits, check_resting),
    )


def confirm_form(draft: Draft, *, from_area: bool, watched: bool, battery: bool) -> Form:
    """Give the second screen: the temperatures, and whatever else this room calls for."""
    extra: dict[str, Field | Section] = {**_fields(*POLLING)} if battery else {}
    if from_area:
        extra["devices"] = Section(_fields(*DEVICES, c.CONF_WINDOWS))
    advanced = _fields(c.CONF_STANDARD, c.CONF_SEAT, *(RECOGNITION if watched else ()))
    form = limits_form(draft, extra)
    return Form(
        fields={**form.fields, "advanced": Section(advanced, collapsed=True)},
        required=form.required,
        suggested={**form.suggested, c.CONF_INTERVAL: BATTERY_INTERVAL},
        checks=form.checks,
    )


OPTION_FORMS = {
    "control": Form(
        fields=_fields(
            c.CONF_STRATEGY,
            *SETBACKS,
            c.CONF_AWAY_ENTITY,
            c.CONF_SCHEDULE,
            c.CONF_PRICE,
            c.CONF_INFRARED,
            c.CONF_SWITCHABLE,
        ),
        checks=(check_resting,),
    ),
    "people": Form(
        fields=_fields(c.CONF_DEFAULT_ACTIVITY, c.CONF_MET_ENTITY, c.CONF_SLEEP_ENTITY, c.CONF_BAND)
    ),
    "clothing": Form(
        fields=_fields(
            c.CONF_CLOTHING_SOURCE,
            c.CONF_OUTDOOR,
            c.CONF_CLOTHING,
            c.CONF_CLOTHING_ENTITY,
            c.CONF_SEAT,
        ),
        checks=(check_clothing,),
    ),
    "air": Form(
        fields=_fields(
            c.CONF_WINDOWS,
            c.CONF_FAN_SPEED,
            c.CONF_AIR_SPEED,
            c.CONF_AIR_SPEED_ENTITY,
            c.CONF_RADIANT,
            c.CONF_STANDARD,
        )
    ),
    "camera": Form(
        fields=_fields(
            *POLLING,
            c.CONF_USE_STREAM,
            c.CONF_ROTATION,
            c.CONF_IGNORE_ZONES,
            *RECOGNITION,
            c.CONF_BACKBONE_FOLDER,
        )
    ),
}
"""The groups of options after the first, which is `limits_form`."""
