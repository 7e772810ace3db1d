"""The demo's check, in a Home Assistant that has nothing of this project but its archive."""

import asyncio
import shutil
import sys
from pathlib import Path

import aiohttp

from scripts.demo_support import DemoError
from scripts.demo_support.api import START_SECONDS, Api
from scripts.demo_support.check import check, check_log, check_lounge, expected_steps
from scripts.demo_support.configuration import ROOT
from scripts.demo_support.instance import claim_port, home_assistant
from scripts.demo_support.room import add_lounge, add_studio

from .archive import install
from .camera import Camera, add_camera


def _start_clean(folder: Path) -> None:
    """Take the checkout, the demo's camera and the backbone out of a configuration folder."""
    for made in ("custom_components", ".cache"):
        shutil.rmtree(folder / made)
    (folder / "camera.yaml").write_text("[]")
    install(ROOT, folder / "custom_components")


async def rehearse(python: str) -> None:
    """Have the integration install its engine and fetch its backbone, and drive a thermostat."""
    port, unused = claim_port(0), Path("backbone")
    url = f"http://127.0.0.1:{port}"
    camera = Camera()
    async with (
        camera.server,
        home_assistant(port, None, unused, python=python, adjust=_start_clean),
        aiohttp.ClientSession(url) as session,
    ):
        api = Api(session, url)
        await api.onboard()
        await add_camera(api, camera)
        await add_studio(api)
        # Installing takes minutes, and a scene that is missed comes round only with the next film.
        await api.wait_for(
            "the first picture",
            lambda states: states["sensor.studio_camera_status"]["state"] == "ok",
            START_SECONDS,
        )
        camera.play()
        await check(api, expected_steps(None, unused))
        await check_lounge(api, await add_lounge(api))
        check_log()


if __name__ == "__main__":
    try:
        asyncio.run(rehearse(sys.argv[1]))
    except DemoError as error:
        sys.exit(f"scripts/rehearse: {error}")
