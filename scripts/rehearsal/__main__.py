"""The demo's check, in a Home Assistant that has nothing of this project but its archive."""

import asyncio
import shutil
import sys
from pathlib import Path
from time import monotonic

import aiohttp
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from scripts.demo_support import DemoError
from scripts.demo_support.api import Api
from scripts.demo_support.check import check, check_log, check_lounge, expected_steps
from scripts.demo_support.configuration import ROOT
from scripts.demo_support.film import FigureFilm
from scripts.demo_support.instance import claim_port, home_assistant
from scripts.demo_support.room import ENTRIES, add_lounge, add_studio

from .archive import install


def _start_clean(folder: Path) -> None:
    """Take the checkout, the demo's camera and the backbone out of a configuration folder."""
    for made in ("custom_components", ".cache"):
        shutil.rmtree(folder / made)
    (folder / "camera.yaml").write_text("[]")
    install(ROOT, folder / "custom_components")


def _camera() -> RawTestServer:
    film, start = FigureFilm(), monotonic()

    async def snapshot(_request: web.BaseRequest) -> web.Response:
        picture = await asyncio.to_thread(film.frame, monotonic() - start)
        return web.Response(body=picture, content_type="image/jpeg")

    return RawTestServer(snapshot)


async def _add_camera(api: Api, url: str) -> None:
    """Add it, and give it the demo's entity id. Only some versions ask for a name."""
    form = await api.post(f"{ENTRIES}/flow", {"handler": "mjpeg"})
    answers = {"name": "Studio", "mjpeg_url": url, "still_image_url": url}
    asked = answers.keys() & {field["name"] for field in form["data_schema"]}
    await api.post(f"{ENTRIES}/flow/{form['flow_id']}", {key: answers[key] for key in asked})
    entities = await api.command("config/entity_registry/list")
    (camera,) = (each["entity_id"] for each in entities if each["platform"] == "mjpeg")
    await api.command(
        "config/entity_registry/update", entity_id=camera, new_entity_id="camera.studio"
    )


async def rehearse(python: str) -> None:
    """Have the integration install its engine and fetch its backbone, and drive a thermostat."""
    port, unused = claim_port(0), Path("backbone")
    url = f"http://127.0.0.1:{port}"
    async with (
        _camera() as camera,
        home_assistant(port, None, unused, python=python, adjust=_start_clean),
        aiohttp.ClientSession(url) as session,
    ):
        api = Api(session, url)
        await api.onboard()
        await _add_camera(api, str(camera.make_url("/")))
        await add_studio(api)
        await check(api, expected_steps(None, unused))
        await check_lounge(api, await add_lounge(api))
        check_log()


if __name__ == "__main__":
    try:
        asyncio.run(rehearse(sys.argv[1]))
    except DemoError as error:
        sys.exit(f"scripts/rehearse: {error}")
