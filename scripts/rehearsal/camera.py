"""A camera of Home Assistant's own MJPEG integration, which shows the demo's drawn figure."""

import asyncio
from time import monotonic

from aiohttp import web
from aiohttp.test_utils import BaseTestServer, RawTestServer

from activity_comfort.observation import Activity
from scripts.demo_support.api import Api
from scripts.demo_support.film import SCENES, FigureFilm
from scripts.demo_support.room import ENTRIES


def serve_camera(*, first_scene_only: bool = False) -> RawTestServer:
    """Give a server for the film's snapshots."""
    film, start = FigureFilm(), monotonic()

    async def snapshot(_request: web.BaseRequest) -> web.Response:
        time = monotonic() - start
        if first_scene_only:
            time %= SCENES[Activity.TYPING]
        picture = await asyncio.to_thread(film.frame, time)
        return web.Response(body=picture, content_type="image/jpeg")

    return RawTestServer(snapshot)


async def add_camera(api: Api, server: BaseTestServer) -> None:
    """Add it, and give it the demo's entity id. Only some versions ask for a name."""
    form, url = await api.post(f"{ENTRIES}/flow", {"handler": "mjpeg"}), str(server.make_url("/"))
    answers = {"name": "Studio", "mjpeg_url": url, "still_image_url": url}
    asked = answers.keys() & {field["name"] for field in form["data_schema"]}
    await api.post(f"{ENTRIES}/flow/{form['flow_id']}", {key: answers[key] for key in asked})
    entities = await api.command("config/entity_registry/list")
    (camera,) = (each["entity_id"] for each in entities if each["platform"] == "mjpeg")
    await api.command(
        "config/entity_registry/update", entity_id=camera, new_entity_id="camera.studio"
    )
