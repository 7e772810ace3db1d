"""A room's sensors."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from homeassistant.components.sensor import (
    SensorDeviceClass,
    SensorEntity,
    SensorEntityDescription,
    SensorStateClass,
)
from homeassistant.const import PERCENTAGE, EntityCategory, Platform, UnitOfTemperature, UnitOfTime
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.helpers.typing import StateType
from homeassistant.util import dt as dt_util

from .analysis.health import CameraStatus
from .coordinator import RoomConfigEntry, RoomCoordinator
from .core.activity.room import VACANT
from .core.comfort import Comfort, Sensation, Standard
from .core.comfort.model import effective_temperature
from .core.observation import Activity
from .devices import status
from .entity import RoomEntity, async_remove_other_entities
from .inputs.units import (
    difference_as_shown,
    difference_from_celsius,
    from_celsius,
    rounded_as_shown,
)

PARALLEL_UPDATES = 0


@dataclass(frozen=True, kw_only=True)
class RoomSensorDescription(SensorEntityDescription):
    """Describes a sensor of a room."""

    value_fn: Callable[[RoomCoordinator], StateType | datetime]
    attributes_fn: Callable[[RoomCoordinator], dict[str, Any]] | None = None
    needs_temperature: bool = False
    needs_camera: bool = False


def _pmv(vote: Comfort | None) -> float | None:
    # Adding zero turns −0.0 into 0.0.
    return None if vote is None else round(vote.pmv, 2) + 0.0


def _activity(room: RoomCoordinator) -> str | None:
    report = room.data
    if report.assessment.asleep:
        return Activity.SLEEPING
    # Without a camera the default is the room's activity. With one, not knowing has to show.
    known = report.room.label is not None or (report.camera and not report.outcome.occupied)
    return report.room.label if known or report.room.occupants else report.assessment.assumed


def _sensation(room: RoomCoordinator) -> str | None:
    report = room.data
    if report.assessment.asleep:
        return Activity.SLEEPING
    return worst.sensation if (worst := report.assessment.worst) else None


def _source(room: RoomCoordinator) -> dict[str, Any]:
    return {"source": room.data.assessment.source}


def _activity_attributes(room: RoomCoordinator) -> dict[str, Any]:
    return _source(room) | {"assumed_activity": room.data.assessment.assumed}


def _ashrae_attributes(room: RoomCoordinator) -> dict[str, Any]:
    environment, assessment = room.data.conditions.environment, room.data.assessment
    body, vote = assessment.worst_off, assessment.standard
    if not (environment and body and vote) or environment.standard is not Standard.ASHRAE_55:
        return {}
    effective = effective_temperature(environment, body)
    return {
        "standard_effective_temperature": from_celsius(room.hass, effective),
        "cooling_effect": difference_from_celsius(room.hass, vote.cooling_effect),
    }


def _pmv_inputs(room: RoomCoordinator) -> dict[str, Any] | None:
    """Give the options with which `activity-comfort pmv` prints the sensor's value."""
    air, assessment = room.data.conditions.environment, room.data.assessment
    if air is None or (body := assessment.worst_off) is None:
        return None
    numbers = {
        "temperature": air.temperature,
        "radiant": air.temperature if air.radiant is None else air.radiant,
        "humidity": air.humidity,
        "air_speed": air.air_speed,
        "met": body.met,
        "clo": body.clo,
        "seat": body.seat,
        "offset": assessment.offset,
    }
    return {key: round(value, 3) for key, value in numbers.items()} | {"standard": air.standard}


def _pmv_attributes(room: RoomCoordinator) -> dict[str, Any]:
    assessment = room.data.assessment
    return _ashrae_attributes(room) | {
        "standard_pmv": _pmv(assessment.standard),
        "per_person": [_pmv(vote) for vote in assessment.votes],
        "personal_offset": difference_from_celsius(room.hass, assessment.offset),
        "within_standard": assessment.standard and assessment.standard.in_range,
        "humidity_assumed": room.data.humidity_assumed,
        "inputs": _pmv_inputs(room),
    }


def _recommendation_attributes(room: RoomCoordinator) -> dict[str, Any]:
    if (wanted := room.data.outcome.recommendation) is None:
        return {}
    return {
        "heating": from_celsius(room.hass, wanted.heating),
        "cooling": from_celsius(room.hass, wanted.cooling),
    }


def _next_use(room: RoomCoordinator) -> datetime | None:
    plan = room.planning.plan
    return dt_util.utc_from_timestamp(plan.next_use) if plan and plan.next_use else None


def _comfortable_share(room: RoomCoordinator) -> int | None:
    share = gains.actual.comfortable if (gains := room.planning.gains) else None
    return None if share is None else round(100 * share)


SENSORS = (
    RoomSensorDescription(
        key="activity",
        device_class=SensorDeviceClass.ENUM,
        options=[*Activity, VACANT],
        value_fn=_activity,
        attributes_fn=_activity_attributes,
    ),
    RoomSensorDescription(
        key="metabolic_rate",
        native_unit_of_measurement="met",
        state_class=SensorStateClass.MEASUREMENT,
        suggested_display_precision=1,
        value_fn=lambda room: round(lead.met, 2) if (lead := room.data.assessment.lead) else None,
        attributes_fn=_source,
    ),
    RoomSensorDescription(
        key="clothing",
        native_unit_of_measurement="clo",
        state_class=SensorStateClass.MEASUREMENT,
        suggested_display_precision=2,
        value_fn=lambda room: round(lead.clo, 2) if (lead := room.data.assessment.lead) else None,
    ),
    RoomSensorDescription(
        key="occupants",
        state_class=SensorStateClass.MEASUREMENT,
        needs_camera=True,
        value_fn=lambda room: (
            None if room.data.room.occupied is None else len(room.data.room.occupants)
        ),
    ),
    RoomSensorDescription(
        key="pmv",
        state_class=SensorStateClass.MEASUREMENT,
        suggested_display_precision=2,
        needs_temperature=True,
        value_fn=lambda room: _pmv(room.data.assessment.worst),
        attributes_fn=_pmv_attributes,
    ),
    RoomSensorDescription(
        key="ppd",
        native_unit_of_measurement=PERCENTAGE,
        state_class=SensorStateClass.MEASUREMENT,
        suggested_display_precision=0,
        needs_temperature=True,
        value_fn=lambda room: round(vote.ppd) if (vote := room.data.assessment.worst) else None,
    ),
    RoomSensorDescription(
        key="thermal_sensation",
        device_class=SensorDeviceClass.ENUM,
        options=[*Sensation, Activity.SLEEPING],
        needs_temperature=True,
        value_fn=_sensation,
    ),
    RoomSensorDescription(
        key="pmv_if_occupied",
        state_class=SensorStateClass.MEASUREMENT,
        suggested_display_precision=2,
        needs_temperature=True,
        value_fn=lambda room: _pmv(room.data.assessment.if_occupied),
    ),
    RoomSensorDescription(
        key="recommended_temperature",
        device_class=SensorDeviceClass.TEMPERATURE,
        state_class=SensorStateClass.MEASUREMENT,
        suggested_display_precision=1,
        needs_temperature=True,
        native_unit_of_measurement=UnitOfTemperature.CELSIUS,
        value_fn=lambda room: (
            None if (value := room.data.recommended) is None else rounded_as_shown(room.hass, value)
        ),
        attributes_fn=_recommendation_attributes,
    ),
    RoomSensorDescription(
        key="adjustment",
        device_class=SensorDeviceClass.TEMPERATURE_DELTA,
        native_unit_of_measurement=UnitOfTemperature.CELSIUS,
        state_class=SensorStateClass.MEASUREMENT,
        suggested_display_precision=1,
        needs_temperature=True,
        value_fn=lambda room: difference_as_shown(room.hass, room.data.outcome.adjustment),
    ),
    RoomSensorDescription(
        key="next_use", device_class=SensorDeviceClass.TIMESTAMP, value_fn=_next_use
    ),
    RoomSensorDescription(
        key="comfortable_share",
        native_unit_of_measurement=PERCENTAGE,
        state_class=SensorStateClass.MEASUREMENT,
        value_fn=_comfortable_share,
    ),
    RoomSensorDescription(
        key="control_status",
        device_class=SensorDeviceClass.ENUM,
        options=status.STATES,
        value_fn=lambda room: status.state(room.control.outcomes),
        attributes_fn=status.attributes,
    ),
    RoomSensorDescription(
        key="personal_offset",
        device_class=SensorDeviceClass.TEMPERATURE_DELTA,
        suggested_display_precision=1,
        native_unit_of_measurement=UnitOfTemperature.CELSIUS,
        value_fn=lambda room: difference_as_shown(room.hass, room.data.assessment.offset),
        attributes_fn=lambda room: {
            "from_feedback": difference_from_celsius(room.hass, room.data.conditions.taught)
        },
    ),
    RoomSensorDescription(
        key="time_per_frame",
        device_class=SensorDeviceClass.DURATION,
        entity_registry_enabled_default=False,
        entity_category=EntityCategory.DIAGNOSTIC,
        native_unit_of_measurement=UnitOfTime.MILLISECONDS,
        state_class=SensorStateClass.MEASUREMENT,
        suggested_display_precision=0,
        needs_camera=True,
        value_fn=lambda room: (
            round(1000 * cost.seconds_per_frame, 1) if (cost := room.data.cost) else None
        ),
        attributes_fn=lambda room: {
            "interval": round(cost.interval, 1) if (cost := room.data.cost) else None
        },
    ),
    RoomSensorDescription(
        key="frames_skipped",
        entity_registry_enabled_default=False,
        entity_category=EntityCategory.DIAGNOSTIC,
        native_unit_of_measurement=PERCENTAGE,
        state_class=SensorStateClass.MEASUREMENT,
        needs_camera=True,
        value_fn=lambda room: round(100 * cost.skipped_share) if (cost := room.data.cost) else None,
    ),
    RoomSensorDescription(
        key="camera_status",
        device_class=SensorDeviceClass.ENUM,
        entity_category=EntityCategory.DIAGNOSTIC,
        options=list(CameraStatus),
        needs_camera=True,
        attributes_fn=lambda room: {"kind": room.data.camera_kind},
        value_fn=lambda room: room.data.camera,
    ),
)


async def async_setup_entry(
    hass: HomeAssistant, entry: RoomConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add a room's sensors."""
    room = entry.runtime_data
    sensors = [RoomSensor(room, item) for item in SENSORS if room.poller or not item.needs_camera]
    async_remove_other_entities(hass, entry, Platform.SENSOR, sensors)
    async_add_entities(sensors)


class RoomSensor(RoomEntity, SensorEntity):
    """A sensor of a room."""

    entity_description: RoomSensorDescription
    _unrecorded_attributes = frozenset({"inputs"})

    @property
    def suggested_unit_of_measurement(self) -> str | None:
        """The system's for a difference, which unlike a temperature is not converted unasked."""
        difference = self.device_class is SensorDeviceClass.TEMPERATURE_DELTA
        return self.hass.config.units.temperature_unit if difference else None

    @property
    def available(self) -> bool:
        """Whether what it is computed from is there."""
        measured = self.coordinator.data.conditions.environment is not None
        return measured or not self.entity_description.needs_temperature

    @property
    def native_value(self) -> StateType | datetime:
        """The value."""
        return self.entity_description.value_fn(self.coordinator)

    @property
    def extra_state_attributes(self) -> dict[str, Any] | None:
        """What explains the value."""
        attributes_fn = self.entity_description.attributes_fn
        return attributes_fn(self.coordinator) if attributes_fn else None
