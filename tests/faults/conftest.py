"""The integration tests' home, with real files for its stores."""

import io
from pathlib import Path

import pytest

from activity_comfort.observation import Activity
from models.figure import room_frame
from tests.integration.conftest import (  # noqa: F401
    devices,
    download,
    hass_config_dir,
    home,
    no_complaints,
    vision,
    winter_morning,
)
from tests.remote.support import allow_loopback


@pytest.fixture
def hass_storage():
    """Leave Home Assistant's storage as it is, which its test plugin would replace."""
    return {}


@pytest.fixture
def storage(hass):
    folder = Path(hass.config.path(".storage"))
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def typist():
    return room_frame(Activity.TYPING, 0)


@pytest.fixture
def live_home(devices, typist):  # noqa: F811
    """Give a home whose clock runs, and whose camera and workers are real enough to analyse."""
    allow_loopback()
    devices.hass.loop.set_debug(False)
    typist.save(jpeg := io.BytesIO(), "JPEG", quality=90)
    devices.camera.picture = jpeg.getvalue()
    devices.report("sensor.temperature", 20, "°C")
    devices.report("sensor.humidity", 50, "%")
    return devices
