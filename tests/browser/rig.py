"""A booted Home Assistant with the real worker, rooms to stage, and pages on its dashboard."""

import io
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import aiohttp
from PIL import Image

from activity_comfort.observation import Activity
from models.figure import room_frame, room_scene
from scripts.demo_support.api import Api
from scripts.demo_support.browser import PATIENCE_MS, new_profile
from scripts.demo_support.dashboard import CARDS, DASHBOARD, add_dashboard, show_view
from scripts.demo_support.film import FIGURE_SEED
from scripts.demo_support.instance import claim_port, home_assistant
from scripts.demo_support.integration import DOMAIN as DEMO_DOMAIN
from scripts.demo_support.room import ENTRIES, THERMOSTAT, add_room

COMFORT, CHART, SETUP = CARDS
GUEST = "guest"
MOMENT = 3.0


def scene(activity):
    """Draw the demo's room, with the figure doing something or with nobody."""
    return room_frame(activity and Activity(activity), MOMENT, seed=FIGURE_SEED)


def figure_box(activity):
    """Give where the figure is in that scene, in fractions of the picture."""
    drawn = room_scene(Activity(activity), MOMENT, seed=FIGURE_SEED)
    return tuple(edge / side for edge, side in zip(drawn.box, 2 * drawn.image.size, strict=True))


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


@asynccontextmanager
async def american_units(home):
    await home.api.command("config/core/update", unit_system="us_customary")
    try:
        yield
    finally:
        await home.api.command("config/core/update", unit_system="metric")


@dataclass
class StagedRoom:
    """A room whose camera shows a file, and whose thermometer is set by hand."""

    api: Api
    key: str
    file: Path
    entry_id: str = ""
    device_id: str = ""

    @property
    def name(self):
        return self.key.replace("_", " ").title()

    def show(self, picture: Image.Image, **options):
        encoded = io.BytesIO()
        picture.save(encoded, "JPEG", quality=90, **options)
        draft = self.file.with_suffix(".new")
        draft.write_bytes(encoded.getvalue())
        draft.replace(self.file)

    async def measure(self, celsius):
        attributes = {"unit_of_measurement": "°C", "device_class": "temperature"}
        state = {"state": celsius, "attributes": attributes}
        await self.api.post(f"/api/states/sensor.{self.key}_air", state)

    async def until(self, sensor, state):
        entity_id = f"sensor.{self.key}_{sensor}"
        await self.api.wait_for(
            f"{entity_id} to be {state}",
            lambda states: states[entity_id]["state"] == state,
            PATIENCE_MS / 1000,
        )

    async def switch(self, key, position):
        entity_id = f"switch.{self.key}_{key}"
        await self.api.post(f"/api/services/switch/turn_{position}", {"entity_id": entity_id})

    async def delete(self):
        if self.entry_id:
            await self.api.delete(f"{ENTRIES}/entry/{self.entry_id}")
        self.entry_id = ""


class Home:
    def __init__(self, api, url, folder):
        self.api = api
        self.url = url
        self.browser = None
        self.pages = []
        self.rooms = []
        self.errors = []
        """What the cards have thrown."""
        self.requests = []
        self._folder = folder
        self._numbers = count(1)

    async def add_user(self, name, group):
        """Add one with the owner's password, and give their id."""
        made = await self.api.command("config/auth/create", name=name, group_ids=[group])
        await self.api.command(
            "config/auth_provider/homeassistant/create",
            user_id=made["user"]["id"],
            username=name,
            password=self.api.password,
        )
        return made["user"]["id"]

    async def add_devices(self, picture=None, **saving):
        """Add a thermometer at 20 °C, and a camera if there is a picture."""
        key = f"room_{next(self._numbers)}"
        room = StagedRoom(self.api, key, self._folder / f"{key}.jpg")
        await room.measure(20)
        if picture:
            room.show(picture, **saving)
            await self.api.complete_flow(
                f"{ENTRIES}/flow", "local_file", {"file_path": str(room.file)}
            )
        self.rooms.append(room)
        return room

    async def add_room(self, picture=None, *, heated=False, answers=None, **saving):
        room = await self.add_devices(picture, **saving)
        added = await add_room(
            self.api,
            name=room.name,
            temperature=f"sensor.{room.key}_air",
            **({"camera": f"camera.{room.key}"} if picture else {}),
            **({"thermostats": [THERMOSTAT], "usual": 21} if heated else {}) | (answers or {}),
        )
        room.entry_id, room.device_id = added.entry_id, added.device_id
        return room

    async def add_closed_loop(self, worker):
        """Add a room that a worker watches through a camera of its own."""
        room = await self.add_devices()
        pairing = {"address": worker.url, "token": worker.token}
        added = await add_room(
            self.api,
            pairing,
            name=room.name,
            temperature=f"sensor.{room.key}_air",
            worker="new_worker",
        )
        room.entry_id, room.device_id = added.entry_id, added.device_id
        return room

    async def lay_out(self, room, *cards):
        """Give each card, named or with options of its own, a section of the dashboard."""
        named = ({"type": card} if isinstance(card, str) else card for card in cards)
        configs = [
            {"device_id": room.device_id, **card, "type": f"custom:{card['type']}"}
            for card in named
        ]
        sections = [{"cards": [config]} for config in configs] or [{"cards": []}]
        await show_view(self.api, {"type": "sections", "sections": sections})

    async def open(self, path=DASHBOARD, *, user=None, brandless=False, **options):
        """Sign in with a new profile. Brands' icons are what Home Assistant would fetch outside."""
        page = await new_profile(self.browser, **options)
        self.pages.append(page)
        page.on("pageerror", self._on_error)
        page.on("request", lambda request: self.requests.append(request.url))
        if brandless:
            await page.route("**/api/brands/**", lambda route: route.abort())
        await page.goto(await self.api.sign_in_link(path, user), wait_until="commit")
        return page

    async def show(self, room, *cards, **options):
        await self.lay_out(room, *cards)
        return await self.open(**options)

    async def close_pages(self):
        while self.pages:
            await self.pages.pop().close()

    async def tidy(self):
        await self.close_pages()
        self.requests.clear()
        while self.rooms:
            await self.rooms.pop().delete()

    def _on_error(self, error):
        if "/activity_comfort/" in (error.stack or ""):
            self.errors.append(error.stack)


def without_the_film(configuration: Path):
    """Load the demo's integration, but not its camera, which needs the checkout on the path."""
    (configuration / "camera.yaml").write_text("[]")
    with (configuration / "configuration.yaml").open("a") as file:
        file.write(f"\n{DEMO_DOMAIN}:\n")


@asynccontextmanager
async def booted(folder: Path, backbone: Path):
    port = claim_port(0)
    url = f"http://127.0.0.1:{port}"
    async with (
        home_assistant(
            port, None, backbone, folder / "home-assistant.log", adjust=without_the_film
        ),
        aiohttp.ClientSession(url) as session,
    ):
        home = Home(Api(session, url), url, folder)
        await home.api.onboard()
        await add_dashboard(home.api)
        await home.add_user(GUEST, "system-users")
        yield home
