"""A home with an office, at ten in the morning in the depth of a northern winter."""

import asyncio
from pathlib import Path
from unittest.mock import patch

import pytest
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import issue_registry as ir
from homeassistant.setup import async_setup_component
from pytest_homeassistant.common import (
    MockConfigEntry,
    async_fire_time_changed,
    setup_test_component_platform,
)

from custom_components.activity_comfort.analysis import local_worker
from custom_components.activity_comfort.analysis.camera_kind import CameraKind
from custom_components.activity_comfort.config import preview
from custom_components.activity_comfort.const import DOMAIN
from custom_components.activity_comfort.devices.registry import DEVICES
from tests.integration.card import Card
from tests.integration.fakes import FakeCamera, FakeImage, FakeThermostat, FakeVision


class Home:
    def __init__(self, hass, freezer):
        self.hass = hass
        self.freezer = freezer
        self.camera = FakeCamera()
        self.thermostat = FakeThermostat("Radiator")
        self.second_thermostat = FakeThermostat("Split")
        self.thermostats = ["climate.radiator"]
        self.entry = None
        self.step = 5

    def report(self, entity_id, value, unit=None):
        self.hass.states.async_set(entity_id, value, {"unit_of_measurement": unit} if unit else {})

    async def add_room(self, title="Office", *, camera=True, data=None, entry_id=None, **options):
        data = {
            "temperature": "sensor.temperature",
            "humidity": "sensor.humidity",
            "thermostats": self.thermostats,
            **({"camera": "camera.office"} if camera else {}),
            **(data or {}),
        }
        self.step = options.get("interval", 5)
        if data["thermostats"]:
            # About what the standard expects of someone who sits in winter clothes.
            options = {"usual_winter": 22.5} | options
        self.entry = MockConfigEntry(
            domain=DOMAIN, title=title, data=data, options=options, entry_id=entry_id, version=2
        )
        self.entry.add_to_hass(self.hass)
        assert await self.hass.config_entries.async_setup(self.entry.entry_id)
        await self.settle()
        return self.entry

    async def settle(self):
        # The watch never ends, so of the background work only that in threads can be waited for.
        for _ in range(10):
            await self.hass.async_block_till_done()
            background = self.hass._background_tasks
            jobs = [job for job in background if not isinstance(job, asyncio.Task)]
            await asyncio.gather(*jobs, return_exceptions=True)
            await asyncio.sleep(0)

    async def wait(self, seconds=0, *, minutes=0):
        for _ in range(max(1, round((seconds + 60 * minutes) / self.step))):
            self.freezer.tick(self.step)
            async_fire_time_changed(self.hass)
            for _ in range(3):
                await asyncio.sleep(0)
            await self.hass.async_block_till_done()

    async def reload(self):
        assert await self.hass.config_entries.async_reload(self.entry.entry_id)
        await self.settle()

    async def restart(self):
        """Reload the room with nothing but what was saved."""
        await self.wait()
        assert await self.hass.config_entries.async_unload(self.entry.entry_id)
        await self.hass.data[DEVICES].store.async_load()
        assert await self.hass.config_entries.async_setup(self.entry.entry_id)
        await self.settle()

    async def call(self, action, entity_id, **data):
        domain = entity_id.partition(".")[0]
        await self.hass.services.async_call(domain, action, {"entity_id": entity_id, **data}, True)
        await self.settle()

    async def automate(self, *configs):
        loaded = {"automation": list(configs)}
        with patch("homeassistant.config.load_yaml_config_file", return_value=loaded):
            await self.hass.services.async_call("automation", "reload", blocking=True)
        states = self.hass.states.async_all("automation")
        assert [state.state for state in states] == ["on"] * len(configs)

    def state(self, name):
        return self.hass.states.get(self._entity_id(name)).state

    def number(self, name):
        return float(self.state(name))

    def attributes(self, name):
        return self.hass.states.get(self._entity_id(name)).attributes

    @property
    def feedback(self):
        return self.attributes("personal_offset")["from_feedback"]

    def _entity_id(self, name):
        domain = "binary_sensor" if name in ("occupancy", "comfortable") else "sensor"
        return name if "." in name else f"{domain}.office_{name}"

    @property
    def device_id(self):
        return dr.async_entries_for_config_entry(dr.async_get(self.hass), self.entry.entry_id)[0].id

    @property
    def issues(self):
        return {
            issue.translation_key: issue.translation_placeholders["detail"]
            for (domain, _), issue in ir.async_get(self.hass).issues.items()
            if domain == DOMAIN
        }

    async def apply(self, **data):
        response = await self.hass.services.async_call(
            DOMAIN, "apply", {"device_id": self.device_id, **data}, True, return_response=True
        )
        return next(iter(response.values()))

    async def switch_analysis(self, service):
        await self.call(service, "switch.office_camera_analysis")


@pytest.fixture(autouse=True)
def no_complaints(caplog):
    """Fail if Home Assistant logs a deprecated or blocking call of ours."""
    yield
    messages = [record.getMessage() for record in caplog.get_records("call")]
    assert not [text for text in messages if "OWNER/activity-comfort/issues" in text]


@pytest.fixture
def hass_config_dir(hass_tmp_config_dir):
    return hass_tmp_config_dir


@pytest.fixture
def all_entities():
    with patch("homeassistant.helpers.entity.Entity.entity_registry_enabled_default", True):
        yield


@pytest.fixture
def download():
    with patch.object(local_worker, "ensure_backbone", return_value=Path("backbone")) as mock:
        yield mock


@pytest.fixture
def vision(download):
    fake = FakeVision()
    with (
        patch.object(local_worker, "LocalWorker", fake),
        # Set-up's trial of a camera takes seconds, which a frozen clock never gives.
        patch.object(preview, "async_probe_camera", return_value=CameraKind.STILLS) as fake.probe,
    ):
        yield fake


@pytest.fixture
async def devices(hass):
    home = Home(hass, None)
    await hass.config.async_set_time_zone("UTC")
    hass.config.latitude = 52.0
    for domain, entities in {
        "camera": [home.camera],
        "image": [FakeImage(hass)],
        "climate": [home.thermostat, home.second_thermostat],
    }.items():
        setup_test_component_platform(hass, domain, entities)
        assert await async_setup_component(hass, domain, {domain: {"platform": "test"}})
    await hass.async_block_till_done()
    return home


@pytest.fixture
def winter_morning(freezer):
    freezer.move_to("2027-01-20 10:00:00+00:00")
    return freezer


@pytest.fixture
async def home(winter_morning, devices, vision):
    devices.freezer = winter_morning
    devices.report("sensor.temperature", 20, "°C")
    devices.report("sensor.humidity", 50, "%")
    return devices


@pytest.fixture
def connect(home, hass_ws_client, hass_access_token):
    async def connect(token=hass_access_token):
        return Card(home, await hass_ws_client(home.hass, token))

    return connect
