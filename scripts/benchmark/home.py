"""A real Home Assistant with one Generic camera and, unless it is the control, one room."""

import json
import sqlite3
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

import aiohttp

from models.folders import ROOT
from scripts.demo_support.api import Api
from scripts.demo_support.configuration import DOMAIN
from scripts.demo_support.instance import claim_port, home_assistant
from scripts.demo_support.room import ENTRIES

from . import BenchError
from .footage import CACHE

RELEASE = "d704da8"
"""Version 0.1.0."""
THERMOMETER = "sensor.thermometer"
CONFIGURATION = {
    "homeassistant": {"latitude": 48, "longitude": 0, "time_zone": "UTC", "country": "FR"},
    "history": {},
    "template": {
        "triggers": [
            {"trigger": "time_pattern", "minutes": "/1"},
            {"trigger": "homeassistant", "event": "start"},
        ],
        "sensor": {
            "name": "Thermometer",
            "device_class": "temperature",
            "unit_of_measurement": "°C",
            "state": "{{ 21 + (now().minute % 6 - 3) | abs / 10 }}",
        },
    },
}
"""The recorder, and a thermometer that moves by a tenth of a degree every minute."""
MOST_FORMS = 5
READY_SECONDS = 300


@dataclass(frozen=True)
class Home:
    """A Home Assistant that is running."""

    pid: int
    api: Api
    folder: Path

    async def add_room(self, camera_address: str) -> None:
        """Add a camera and a room at their default settings, and wait for the first picture."""
        key = "stream_source" if camera_address.startswith("rtsp") else "still_image_url"
        camera = {key: camera_address, "advanced": {"framerate": 2, "verify_ssl": True}}
        await self.api.complete_flow(f"{ENTRIES}/flow", "generic", camera, {"confirmed_ok": True})
        step = await self.api.post(f"{ENTRIES}/flow", {"handler": DOMAIN})
        room = {"name": "Room", "temperature": THERMOMETER, "camera": "camera.127_0_0_1"}
        for answer in (room, *[{}] * MOST_FORMS):
            step = await self.api.post(f"{ENTRIES}/flow/{step['flow_id']}", answer)
            if step["type"] == "create_entry":
                break
        else:
            raise BenchError(f"The room's set-up stopped at {step.get('step_id')}")
        await self.api.wait_for(
            "the first picture",
            lambda states: states["sensor.room_camera_status"]["state"] == "ok",
            READY_SECONDS,
        )

    def recorded(self, start: float, end: float) -> list[tuple[float, str, str]]:
        """Return the time, entity and state of the room's rows in the recorder, between times."""
        query = (
            "SELECT last_updated_ts, states_meta.entity_id, state FROM states "
            "JOIN states_meta USING (metadata_id) WHERE last_updated_ts BETWEEN ? AND ? "
            "AND states_meta.entity_id LIKE '%.room%' ORDER BY last_updated_ts"
        )
        with closing(sqlite3.connect(self.folder / "home-assistant_v2.db")) as database:
            return database.execute(query, (start, end)).fetchall()


@asynccontextmanager
async def booted(name: str, backbone: Path, *, released: bool) -> AsyncIterator[Home]:
    """Boot with a copy of the working tree's integration, or with the released one."""
    port, folders = claim_port(0), []

    def adjust(folder: Path) -> None:
        folders.append(folder)
        (folder / "configuration.yaml").write_text(json.dumps(CONFIGURATION))
        (folder / "custom_components" / DOMAIN).unlink()
        path = f"custom_components/{DOMAIN}"
        pack = ["git", "archive", RELEASE, path] if released else ["tar", "c", path]
        subprocess.run(
            ["tar", "x"], input=subprocess.check_output(pack, cwd=ROOT), cwd=folder, check=True
        )

    url, log = f"http://127.0.0.1:{port}", CACHE / f"{name}.log"
    async with (
        home_assistant(port, None, backbone, log, adjust=adjust) as pid,
        aiohttp.ClientSession(url) as session,
    ):
        api = Api(session, url)
        await api.onboard()
        yield Home(pid, api, folders[0])
