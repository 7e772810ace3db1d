"""Adding, changing and deleting rooms in Chromium, on a real Home Assistant."""

import re
from contextlib import AsyncExitStack, suppress

import pytest
from playwright.async_api import TimeoutError as PlaywrightTimeoutError
from playwright.async_api import expect

from scripts.demo_support.room import ENTRIES
from tests.browser.rig import american_units, button, scene
from tests.remote.support import Serve

pytestmark = pytest.mark.asyncio(loop_scope="module")

PAGE = "config/integrations/integration/activity_comfort"
FLOWS = f"{ENTRIES}/flow"


class Dialog:
    """The dialog in which Home Assistant shows a flow."""

    def __init__(self, page):
        self.page = page
        self.form = page.locator("dialog-data-entry-flow")

    def field(self, label):
        """Find a field by its label, also inside a section."""
        named = self.page.get_by_text(re.compile(rf"^\s*{label}\s*\*?\s*$"))
        return self.form.locator("ha-selector").filter(has=named)

    async def pick(self, label, name):
        picker = self.field(label).locator("ha-generic-picker").last
        options = picker.get_by_role("option")
        # On a busy machine, a click on a form that is still being drawn may open nothing.
        for _ in range(5):
            if not await options.count():
                await picker.click()
            with suppress(PlaywrightTimeoutError):
                await options.first.wait_for(timeout=5000)
                break
        await options.filter(has_text=name).first.click()
        await expect(self.field(label).get_by_role("option")).to_have_count(0)
        await expect(self.field(label)).to_contain_text(name)

    def box(self, label):
        return self.field(label).locator("input")

    async def type(self, label, value):
        await self.box(label).fill(str(value))

    async def press(self, name, *then):
        await button(self.form, name).click()
        for words in then:
            await expect(self.form).to_contain_text(words)


async def add_helper(home, kind, **answers):
    await home.api.complete_flow(FLOWS, "template", {"next_step_id": kind}, answers)


async def entry_named(home, title):
    entries = await home.api.get(f"{ENTRIES}/entry?domain=activity_comfort")
    return next(entry for entry in entries if entry["title"] == title)


async def start_adding(home):
    page = await home.open(PAGE, brandless=True, reduced_motion="reduce")
    await page.get_by_role("button", name="Add service").click()
    return Dialog(page)


async def choose_in_menu(page, room, item):
    row = page.locator("ha-config-entry-row").filter(has_text=room.name)
    await row.get_by_role("button", name="Menu").first.click()
    await row.get_by_role("menuitem", name=item).click()


async def option(home, room, group, key):
    """Give an option as its form would show it."""
    path = f"{ENTRIES}/options/flow"
    flow = (await home.api.post(path, {"handler": room.entry_id}))["flow_id"]
    form = await home.api.post(f"{path}/{flow}", {"next_step_id": group})
    await home.api.delete(f"{path}/{flow}")
    (field,) = (each for each in form["data_schema"] if each["name"] == key)
    return field["description"]["suggested_value"]


async def test_a_room_is_added_from_an_area_in_two_screens(home):
    room, api = await home.add_devices(scene("typing")), home.api
    measuring = {"device_class": "temperature", "unit_of_measurement": "°C"}
    await add_helper(home, "sensor", name="Wall thermometer", state="20", **measuring)
    await add_helper(home, "binary_sensor", name="Radar", state="on", device_class="occupancy")
    await add_helper(home, "binary_sensor", name="Skylight", state="off", device_class="window")
    await add_helper(home, "switch", name="Boiler")
    heater = {"heater": "switch.boiler", "target_sensor": "sensor.wall_thermometer"}
    await api.complete_flow(
        FLOWS, "generic_thermostat", heater | {"name": "Valve", "ac_mode": False}, {}
    )
    await api.act("set_hvac_mode", "climate.valve", hvac_mode="heat")
    await api.act("set_temperature", "climate.valve", temperature=21.5)
    area = await api.command("config/area_registry/create", name=room.name)
    found = ("sensor.wall_thermometer", "binary_sensor.radar", "binary_sensor.skylight")
    for entity_id in (*found, "climate.valve", f"camera.{room.key}"):
        await api.command(
            "config/entity_registry/update", entity_id=entity_id, area_id=area["area_id"]
        )

    dialog = await start_adding(home)
    await dialog.pick("Area", room.name)
    await expect(dialog.field("Thermostats")).to_have_count(0)
    await dialog.press("Next", "heated to about 21.5 °C", "repeats the same picture")
    await expect(dialog.box("Usual temperature in winter")).to_have_value("21.5")
    await expect(dialog.form.locator("ha-markdown img")).to_have_js_property(
        "naturalWidth", scene(None).width
    )
    for label, name in {
        "Temperature": "Wall thermometer",
        "Thermostats": "Valve",
        "Presence": "Radar",
        "Windows": "Skylight",
        "Camera": room.key,
    }.items():
        await expect(dialog.field(label)).to_contain_text(name)
    await expect(dialog.field("Seats")).to_be_hidden()
    await dialog.form.get_by_text("Advanced", exact=True).click()
    await expect(dialog.field("Seats")).to_be_visible()
    await dialog.type("Usual temperature in winter", 21)
    await dialog.press("Submit")
    await dialog.form.get_by_role("button", name=re.compile("finish", re.IGNORECASE)).click()

    room.entry_id = (await entry_named(home, room.name))["entry_id"]
    await room.until("activity", "typing")
    assert await option(home, room, "limits", "usual_winter") == 21
    assert await option(home, room, "air", "windows") == ["binary_sensor.skylight"]


async def test_a_wrong_token_a_failing_camera_and_slips_get_plain_words(home, tmp_path, backbone):
    room = await home.add_devices(scene(None))
    room.file.unlink()
    async with american_units(home), AsyncExitStack() as stack:
        worker = stack.enter_context(Serve(tmp_path, backbone, "--host", "127.0.0.1"))
        dialog = await start_adding(home)
        await dialog.type("Name", room.name)
        await dialog.pick("Temperature", room.name.lower())
        await dialog.pick("Camera", room.key)
        await dialog.field("Analyse on").click()
        await dialog.form.get_by_text("Add a worker…").click()
        await dialog.press("Next", "activity-comfort serve")
        await dialog.type("Address", worker.url)
        await dialog.type("Token", "mistyped")
        await dialog.press("Next", "This token is wrong")
        await dialog.type("Token", worker.token)
        await dialog.press("Next", "gives no picture at the moment")
        await expect(dialog.form.locator("ha-markdown img")).to_have_count(0)

        await dialog.type("Usual temperature in winter", 20)
        await dialog.press("Submit", "20 °F is outside the range that this field takes, 41–95 °F")
        await dialog.type("Usual temperature in winter", 70)
        for side, limits in {"Heating": (80, 85), "Cooling": (60, 65)}.items():
            for end, value in zip(("lowest", "highest"), limits, strict=True):
                await dialog.type(f"{side}: {end} setpoint", value)
        await dialog.press("Submit", "Heating (80–85 °F) would fight cooling (60–65 °F)")


async def test_a_room_changes_cameras_refuses_a_hygrometer_and_is_missed(home, tmp_path, backbone):
    api = home.api
    icon = f"{home.url}/static/icons/favicon-192x192.png"
    await api.complete_flow(
        FLOWS, "mjpeg", {"name": "Porch", "mjpeg_url": icon, "still_image_url": icon}
    )
    entities = await api.command("config/entity_registry/list")
    (porch,) = (each for each in entities if each["platform"] == "mjpeg")
    charge = {
        "device_class": "battery",
        "unit_of_measurement": "%",
        "device_id": porch["device_id"],
    }
    await add_helper(home, "sensor", name="Charge", state="80", **charge)
    damp = {"device_class": "humidity", "unit_of_measurement": "%"}
    await add_helper(home, "sensor", name="Hygrometer", state="45", **damp)
    room = await home.add_devices(scene(None))
    with Serve(tmp_path, backbone, "--host", "127.0.0.1") as worker:
        devices = {"temperature": f"sensor.{room.key}_air", "camera": f"camera.{room.key}"}
        entry = await api.complete_flow(
            FLOWS,
            "activity_comfort",
            devices | {"name": room.name, "worker": "new_worker"},
            {"address": worker.url, "token": worker.token},
            {},
        )
    room.entry_id = entry["entry_id"]
    await api.complete_flow(
        f"{ENTRIES}/options/flow", room.entry_id, {"next_step_id": "camera"}, {"rotation": "90"}
    )
    watching = {"trigger": "state", "entity_id": f"sensor.{room.key}_pmv"}
    await api.post(
        "/api/config/automation/config/watch",
        {"alias": "Watch", "triggers": [watching], "actions": []},
    )
    page = await home.open(PAGE, brandless=True, reduced_motion="reduce")
    dialog = Dialog(page)

    await choose_in_menu(page, room, "Reconfigure")
    await dialog.pick("Camera", "Porch")
    await dialog.press("Submit", "Porch has a battery")
    await expect(dialog.form.locator("ha-markdown img")).to_have_js_property("naturalWidth", 192)
    await dialog.press("Submit", "successful")
    await button(dialog.form, "Close").last.click()
    assert await option(home, room, "camera", "interval") == 120
    assert await option(home, room, "camera", "rotation") == "0"

    # The room's worker has stopped by now.
    await choose_in_menu(page, room, "Reconfigure")
    await dialog.field("Camera").get_by_role("button", name="Clear").click()
    await dialog.press("Submit", "successful")
    await button(dialog.form, "Close").last.click()
    await api.wait_for(
        "the camera's entities to go",
        lambda states: f"sensor.{room.key}_camera_status" not in states,
        60,
    )

    row = page.locator("ha-config-entry-row").filter(has_text=room.name)
    await row.get_by_role("button", name="Configure").click()
    await dialog.form.get_by_text("Activity, sleep and comfort band").click()
    await dialog.pick("Metabolic rate entity", "Hygrometer")
    await dialog.press("Submit", "Hygrometer is in %", "This field takes: met")

    await room.delete()
    await page.goto(f"{home.url}/config/repairs")
    await page.get_by_text(f"Automations still use the deleted room {room.name}").click()
    await expect(dialog.form).to_contain_text("automation.watch")
