"""A camera of Home Assistant's own MJPEG integration, which shows the demo's drawn figure."""

import asyncio
from time import monotonic

from aiohttp import web
from aiohttp.test_utils import RawTestServer

from activity_comfort.observation import Activity
from scripts.demo_support.api import Api
from scripts.demo_support.film import SCENES, FigureFilm
from scripts.demo_support.room import ENTRIES


class Camera:
    """Serves the film's snapshots. It repeats the first scene until it is told to play."""

    def __init__(self) -> None:
        self._film = FigureFilm()
        self._start: float | None = None
        self.server = RawTestServer(self._snapshot)

    def play(self) -> None:
        """Go through all the scenes, from the beginning."""
        self._start = monotonic()

    async def _snapshot(self, _request: web.BaseRequest) -> web.Response:
        now = monotonic()
        time = now % SCENES[Activity.TYPING] if self._start is None else now - self._start
        picture = await asyncio.to_thread(self._film.frame, time)
        return web.Response(body=picture, content_type="image/jpeg")


async def add_camera(api: Api, camera: Camera) -> None:
    """Add it, and give it the demo's entity id. Only some versions ask for a name."""
    url = str(camera.server.make_url("/"))
    form = await api.post(f"{ENTRIES}/flow", {"handler": "mjpeg"})
    answers = {"name": "Studio", "mjpeg_url": url, "still_image_url": url}
    asked = answers.keys() & {field["name"] for field in form["data_schema"]}
    await api.post(f"{ENTRIES}/flow/{form['flow_id']}", {key: answers[key] for key in asked})
    entities = await api.command("config/entity_registry/list")
    (added,) = (each["entity_id"] for each in entities if each["platform"] == "mjpeg")
    await api.command(
        "config/entity_registry/update", entity_id=added, new_entity_id="camera.studio"
    )
