"""Real workers and a real camera stream, all on loopback."""

import pytest

from activity_comfort.observation import Activity
from models.figure import room_frame
from tests.remote.rtsp import RtspCamera
from tests.remote.support import allow_loopback


@pytest.fixture(autouse=True)
def loopback():
    allow_loopback()


@pytest.fixture(scope="session")
def typist():
    return room_frame(Activity.TYPING, 0)


@pytest.fixture
def stream(typist, loopback):
    camera = RtspCamera([typist] * 5)
    yield camera
    camera.stop()
