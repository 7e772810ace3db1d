"""With debug logging, the real recorder and real workers, secrets stay where they belong."""

import asyncio
import json
import logging
import os
import signal
import tempfile
from base64 import b64encode
from pathlib import Path
from urllib.parse import quote

import pytest
from homeassistant.helpers import issue_registry as ir
from pytest_homeassistant.common import flush_store
from pytest_homeassistant.components.diagnostics import get_diagnostics_for_config_entry
from pytest_homeassistant.components.recorder.common import async_wait_recording_done

from custom_components.activity_comfort.analysis import health
from custom_components.activity_comfort.core.worker import process
from tests.integration.test_config_flow import ROOM, answer
from tests.remote.rtsp import PASSWORD, RtspCamera
from tests.remote.support import Serve, until
from tests.remote.test_hub import add_room, sees_the_typist, status, teach_writing

PICTURE_STARTS = (b"\xff\xd8\xff\xe0", b"\x89PNG\r\n", b"/9j/4AAQ", b"iVBORw0K", rb"\xff\xd8\xff")


@pytest.fixture
def persistent_database():
    return True


@pytest.fixture
def hass_config_dir(recorder_db_url, hass_tmp_config_dir):
    return hass_tmp_config_dir


@pytest.fixture
def elsewhere(monkeypatch):
    """Give the one folder in which any process finds its home and its temporary files."""
    # Not under pytest's own, whose path is too long for a socket.
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setattr(tempfile, "tempdir", folder)
        for name in ("HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_STATE_HOME"):
            monkeypatch.setenv(name, folder)
        yield Path(folder)


@pytest.fixture
def home(recorder_mock, live_home, monkeypatch):
    monkeypatch.setattr(process, "FIRST_PAUSE_SECONDS", 0.05)
    monkeypatch.setattr(health, "ISSUE_AFTER", 0)
    return live_home


@pytest.fixture
def stream(home, typist):
    camera = RtspCamera([typist] * 5)
    yield camera
    camera.stop()


def spellings(secret):
    """Give a secret as it is, as Python and a URL write it, and in hexadecimal and base 64."""
    shifted = (b64encode(secret[skip:])[:-4] for skip in range(3))
    texts = (repr(secret)[2:-1], quote(secret, safe=""), secret.hex())
    return [secret, *shifted, *map(str.encode, texts)]


def holders(places, secrets):
    return {name for name, content in places.items() if any(each in content for each in secrets)}


async def test_no_picture_token_password_or_example_strays(
    home, elsewhere, stream, backbone, recorder_db_url, hass_client, caplog
):
    caplog.set_level(logging.DEBUG)
    hass, shown = home.hass, []
    picture, camera = home.camera.picture, home.camera

    async def look_at_everything():
        shown.append(repr(list(ir.async_get(hass).issues.values())))
        for entry in hass.config_entries.async_entries("activity_comfort"):
            diagnostics = await get_diagnostics_for_config_entry(hass, hass_client, entry)
            shown.append(json.dumps(diagnostics))

    async def passes_through(trouble):
        await status(home, trouble)
        await look_at_everything()

    await home.add_room(backbone_folder=str(backbone.parent), interval=0.05)
    await sees_the_typist(home)
    await teach_writing(home)
    (example,) = home.entry.runtime_data.teaching.examples
    camera.error = OSError(f"Cannot open {stream.url}")
    await passes_through("no_picture")
    camera.error, camera.picture = None, picture[:-2000]
    await passes_through("unreadable")
    os.kill(home.entry.runtime_data.poller.worker.process.pid, signal.SIGKILL)
    await passes_through("no_worker")
    camera.picture = picture
    await hass.config_entries.async_remove(home.entry.entry_id)

    with Serve(elsewhere / "state", backbone, ACTIVITY_COMFORT_CAMERA=stream.url) as worker:
        token = worker.token.strip()
        mistyped = {"address": f"127.0.0.1:{worker.port}", "token": f"{token}0"}
        assert (await answer(home, ROOM | {"worker": "new_worker"}, mistyped))["errors"]
        await add_room(home, worker)
        await sees_the_typist(home)
        await teach_writing(home)
        (streamed,) = home.entry.runtime_data.teaching.examples
        await look_at_everything()
        await asyncio.to_thread(stream.stop)
        await passes_through("no_picture")
        worker.kill()
        await passes_through("no_worker")
    await until(lambda: home.issues)
    await async_wait_recording_done(hass)
    await flush_store(hass.config_entries._store)

    database = Path(recorder_db_url.removeprefix("sqlite:///"))
    folders = (Path(hass.config.config_dir), elsewhere, database.parent)
    files = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    places = {path.name: path.read_bytes() for path in files} | {
        "log": caplog.text.encode(),
        "worker's log": worker.log.encode(),
        "diagnostics and repairs": "".join(shown).encode(),
    }
    assert any(name.startswith(database.name) for name in holders(places, [b"no_picture"]))
    assert b"DEBUG" in places["log"]
    packet = stream._packets[0]
    pixels = [*spellings(picture[5000:5024]), *spellings(packet[5000:5024]), *PICTURE_STARTS]
    assert holders(places, pixels) == set()
    assert holders(places, spellings(PASSWORD.encode())) == set()
    assert holders(places, spellings(token.encode())) == {"core.config_entries", "token"}
    assert holders(places, spellings(example.features.values[:48])) == set()
    assert holders(places, spellings(streamed.features.values[:48])) == {
        f"activity_comfort.{home.entry.entry_id}.examples"
    }
