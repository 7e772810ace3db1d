"""The outer edge: devices behind Home Assistant's real components, and the worker process."""

import asyncio

from homeassistant.components.camera import Camera
from homeassistant.components.climate import ClimateEntity, ClimateEntityFeature, HVACMode
from homeassistant.components.image import ImageEntity
from homeassistant.const import UnitOfTemperature

from custom_components.activity_comfort.core.observation import (
    Activity,
    Observation,
    Person,
    Posture,
    Status,
)


class FakeCamera(Camera):
    _attr_name = "Office"
    _attr_unique_id = "camera"

    def __init__(self):
        super().__init__()
        self.picture = b"a picture"
        self.error = None
        self.hangs = False
        self.requests = 0

    async def async_camera_image(self, width=None, height=None):
        assert (width, height) == (None, None)
        self.requests += 1
        if self.hangs:
            await asyncio.Event().wait()
        if self.error:
            raise self.error
        return self.picture


class FakeImage(ImageEntity):
    _attr_name = "Office"

    async def async_image(self):
        return b"a still"


class FakeThermostat(ClimateEntity):
    _attr_should_poll = False
    _attr_hvac_modes = list(HVACMode)  # noqa: RUF012
    _attr_hvac_mode = HVACMode.HEAT
    _attr_supported_features = (
        ClimateEntityFeature.TARGET_TEMPERATURE | ClimateEntityFeature.TARGET_TEMPERATURE_RANGE
    )
    _attr_native_temperature_unit = UnitOfTemperature.CELSIUS
    _attr_native_current_temperature = 20.0
    _attr_native_target_temperature = 19.0
    _attr_native_target_temperature_low = None
    _attr_native_target_temperature_high = None

    def __init__(self, name):
        self._attr_name = self._attr_unique_id = name
        self.writes = []
        self.attempts = 0
        self.reports_back = True
        self.error = None

    def set(self, **attributes):
        for name, value in attributes.items():
            setattr(self, f"_attr_{name}", value)
        self.async_write_ha_state()

    async def async_set_hvac_mode(self, hvac_mode):
        self.set(hvac_mode=hvac_mode)

    async def async_set_temperature(self, **kwargs):
        self.attempts += 1
        if self.error:
            raise self.error
        kwargs.pop("entity_id")
        values = tuple(round(kwargs[key], 2) for key in sorted(kwargs, reverse=True))
        self.writes.append(values if len(values) > 1 else values[0])
        if not self.reports_back:
            return
        if len(values) > 1:
            self.set(
                native_target_temperature_low=values[0], native_target_temperature_high=values[1]
            )
        else:
            step = self.target_temperature_step or 0.01
            self.set(native_target_temperature=round(values[0] / step) * step)


class FakeVision:
    """Stands in for the worker's class, and for each process made from it."""

    def __init__(self):
        self.observation = Observation(Status.OK)
        self.error = self.start_error = None
        self.running = 0
        self.created = []
        self.seen = []
        self.forgotten = []

    def __call__(self, engine, backbone, _mend):
        self.created.append((engine, backbone))
        return self

    def shows(self, *activities, clo=None, status=Status.OK):
        people = tuple(
            Person(n, (100.0 * n, 0, 100.0 * n + 80, 200), (), Posture.SEATED, Activity(name), clo)
            for n, name in enumerate(activities)
        )
        self.observation = Observation(Status(status), people, (640, 480))

    async def start(self):
        if self.start_error:
            raise self.start_error
        self.running += 1

    async def stop(self):
        self.running -= 1

    async def observe(self, room, picture, time, view):
        if self.error:
            raise self.error
        self.seen.append((picture, view))
        return self.observation

    async def forget(self, room):
        self.forgotten.append(room)
