"""The cards in Chromium, on a real Home Assistant with the real worker and models."""

import asyncio
import re

import pytest
from PIL import ExifTags, Image
from playwright.async_api import expect

from scripts.demo_support import lounge
from scripts.demo_support.browser import PATIENCE_MS, PHONE
from scripts.demo_support.dashboard import CARDS, DASHBOARD, GAINS
from scripts.demo_support.room import THERMOSTAT, add_lounge, make_up_a_past
from tests.browser.rig import (
    CHART,
    COMFORT,
    GUEST,
    SETUP,
    StagedRoom,
    american_units,
    button,
    figure_box,
    scene,
)
from tests.remote.support import Serve

pytestmark = pytest.mark.asyncio(loop_scope="module")

HASS = "document.querySelector('home-assistant').hass"
PICKER_NAMES = {
    COMFORT: "Activity Comfort",
    CHART: "Activity Comfort chart",
    SETUP: "Activity Comfort camera set-up",
}


async def share_of(inner, outer):
    """Give an element's edges as fractions of another's."""
    a, b = await inner.bounding_box(), await outer.bounding_box()
    left, top = (a["x"] - b["x"]) / b["width"], (a["y"] - b["y"]) / b["height"]
    return left, top, left + a["width"] / b["width"], top + a["height"] / b["height"]


async def pick(picker, name):
    await picker.click()
    await picker.get_by_role("option").filter(has_text=name).first.click()


async def test_each_card_is_picked_and_given_its_room_in_its_editor(home):
    room = await home.add_room(scene("typing"))
    await home.lay_out(room)
    page = await home.open(brandless=True, reduced_motion="reduce")
    await button(page, "Edit dashboard").click()
    editor = page.locator("hui-dialog-edit-card")
    for card, name in PICKER_NAMES.items():
        await button(page, "Add card").click()
        await page.get_by_role("tab", name="By card").click()
        picker = page.locator("hui-card-picker")
        await picker.get_by_role("textbox").fill(name)
        offer = picker.locator(".card").filter(has=page.get_by_text(name, exact=True))
        await offer.locator(".overlay").click()
        await pick(editor.locator("ha-device-picker"), room.name)
        await expect(editor.locator(card).locator("h2")).to_have_text(room.name)
        if card == COMFORT:
            await expect(button(editor, "Too cold")).to_be_visible()
            await editor.locator("ha-switch").last.click()
            await expect(button(editor, "Too cold")).to_be_hidden()
        await button(editor, "Save").click()
        await expect(editor.locator(card)).to_be_hidden()

    saved = await home.api.command("lovelace/config", url_path=DASHBOARD)
    expected = [{"type": f"custom:{card}", "device_id": room.device_id} for card in CARDS]
    expected[0]["hide_feedback"] = True
    assert saved["views"][0]["sections"][0]["cards"] == expected


async def test_the_cards_load_on_twelve_of_twelve_cold_profiles_and_from_nowhere_else(home):
    room = await home.add_room(scene("typing"))
    await home.lay_out(room, *CARDS)
    for _ in range(12):
        page = await home.open()
        await expect(page.locator(COMFORT).locator("figure")).to_have_text("Typing")
        await expect(page.locator(CHART).locator(".point")).to_contain_text("20.0 °C")
        await expect(page.locator(SETUP).locator("canvas")).to_be_visible()
        await expect(page.locator("hui-error-card")).to_have_count(0)
        await home.close_pages()
    own = (home.url, f"blob:{home.url}", "data:")
    assert [url for url in home.requests if not url.startswith(own)] == []


async def test_control_says_its_target_and_why_whether_it_is_off_on_or_held(home):
    room = await home.add_room(heated=True)
    page = await home.show(room, COMFORT, viewport=PHONE, has_touch=True)
    card = page.locator(COMFORT)
    control, plan = card.locator(".control"), r"Heating to 2\d\.\d\s°C\. Nothing tells whether"
    await expect(card).to_contain_text("No camera or presence sensor")
    for position in ("on", "off", "on"):
        if position == "on":
            await expect(control).to_contain_text(
                re.compile(f"Control is offIf it were on: {plan}")
            )
            await button(card, "Turn on").tap()
            await expect(control).to_contain_text(re.compile(f"Set for comfort{plan}"))
        else:
            await room.switch("comfort_control", "off")
        # A write that is still on its way would overwrite the change by hand below.
        await home.api.wait_for(
            f"the thermostat to follow control being {position}",
            lambda states, on=position == "on": (
                (states[THERMOSTAT]["attributes"]["temperature"] > 19) == on
            ),
            PATIENCE_MS / 1000,
        )

    await home.api.act("set_temperature", THERMOSTAT, temperature=12.5)
    await expect(control).to_contain_text("Heating to 12.5 °C, as it was set by hand")
    await expect(control).to_contain_text("That lasts until it is changed again.")
    await home.add_user("viewer", "system-read-only")
    viewer = await home.open(user="viewer")
    for label, action in (("Too warm", "give_feedback"), ("End hold", "end_hold")):
        await button(viewer, label).click()
        await expect(
            viewer.get_by_text(re.compile(f"{action}.*Unauthorized")).first
        ).to_be_visible()
    await expect(card.locator(".feedback p")).to_have_count(0)
    await button(card, "End hold").tap()
    await expect(control).to_contain_text(re.compile(plan))


async def test_feedback_stops_at_the_limit_says_so_and_does_not_pile_up(home):
    room = await home.add_room(heated=True)
    page = await home.show(room, COMFORT, viewport=PHONE, brandless=True)
    card = page.locator(COMFORT)
    where = await button(card, "Too cold").bounding_box()
    for _ in range(6):
        await button(card, "Too cold").click()
    await expect(card).to_contain_text("Your limit stops that")
    await expect(card).to_contain_text("The highest setpoint for heating is 23.0 °C.")
    await expect(card).to_contain_text("Your feedback has made it 2.0 °C warmer.")
    assert await button(card, "Too cold").bounding_box() == where
    assert await page.locator("ha-toast").count() <= 1

    await button(card, "Too warm").press("Enter")
    await expect(card).to_contain_text("Your feedback has made it 1.5 °C warmer.")
    await expect(card.locator(".stop")).to_have_count(0)
    for _ in range(9):
        await home.api.act("press", f"button.{room.key}_too_warm")
    await expect(card).to_contain_text("Feedback goes no further")
    await card.locator(".stop").get_by_role("link").click()
    await expect(page).to_have_url(re.compile(f"activity_comfort#config_entry={room.entry_id}$"))
    await expect(page.locator("ha-config-integration-page")).to_contain_text(room.name)


async def test_the_chart_names_each_thermostat_each_activity_and_vacancy(home):
    # The room is really vacant, so that it agrees whenever it writes its own sensor again.
    nobody = {"state": "off", "attributes": {"device_class": "occupancy"}}
    await home.api.post("/api/states/binary_sensor.nobody", nobody)
    room = await home.add_room(
        answers={
            "thermostats": [THERMOSTAT, lounge.THERMOSTAT],
            "presence": ["binary_sensor.nobody"],
        }
    )
    await room.until("activity", "vacant")
    done = [
        "reading",
        "writing",
        "typing",
        "walking",
        "cooking",
        "cleaning",
        "exercising",
        "vacant",
    ]
    for activity in done:
        await home.api.post(f"/api/states/sensor.{room.key}_activity", {"state": activity})
        await asyncio.sleep(0.5)
    day = (await home.show(room, CHART)).locator(".day")
    for name in (*done, "Studio thermostat", "Lounge thermostat"):
        await expect(day.locator(".legend")).to_contain_text(name, ignore_case=True)
    await expect(day.get_by_role("slider")).to_have_attribute(
        "aria-valuetext", re.compile(r"Vacant · Setpoint Studio thermostat .* · Lounge thermostat ")
    )


async def test_a_room_with_a_presence_sensor_shows_its_plan_and_its_week_before_control_is_on(home):
    await make_up_a_past(home.api)
    added = await add_lounge(home.api)
    room = StagedRoom(home.api, "lounge", None, added.entry_id, added.device_id)
    home.rooms.append(room)
    page = await home.show(room, COMFORT, CHART, GAINS)
    comfort, plan, gains = page.locator(COMFORT), page.locator(".plan"), page.locator(GAINS)
    await expect(comfort.locator(".people")).to_have_text("Nobody is here")
    await expect(plan).to_contain_text(re.compile(r"Next use \d\d:\d\d"))
    await expect(plan).to_contain_text("Control is off. This is what it would do.")
    await expect(plan.locator(".legend li")).to_have_text(
        ["Planned setpoint", "Predicted temperature"]
    )
    # Three hours ahead is the middle of the made-up evening.
    for _ in range(7):
        await plan.get_by_role("slider").press("ArrowRight")
    warm_and_in_use = r"Temperature 2[01]\.\d.°C · Setpoint 2\d\.\d.°C · Expected use (9\d|100)%"
    await expect(plan.get_by_role("slider")).to_have_attribute(
        "aria-valuetext", re.compile(warm_and_in_use)
    )
    await expect(gains).to_contain_text("This is what it would have done.")
    await expect(gains.locator(".value")).to_have_text([re.compile(r"≈ [−+]?\d+%")] * 2 + ["–"])
    # Only reacting, control would have been late every day.
    await expect(gains.locator(".value").first).to_have_text(re.compile(r"≈ (9[5-9]|100)%"))

    await button(comfort, "Turn on").click()
    await expect(comfort.locator(".control")).to_contain_text(re.compile(r"Warming for \d\d:\d\d"))
    await expect(plan.locator(".note")).to_have_count(0)
    await expect(gains.locator(".value").first).to_have_text(re.compile(r"^\d+%"))
    await home.api.act("turn_on", lounge.VISITOR)
    await expect(comfort.locator(".people")).to_contain_text("Somebody is here")


async def test_a_card_keeps_its_size_names_a_mistyped_room_and_stops_asking_when_refused(home):
    room = await home.add_room(scene("typing"))
    short = [{"type": card, "grid_options": {"rows": 4}} for card in (COMFORT, SETUP)]
    deputy = await home.add_user("deputy", "system-admin")
    page = await home.show(room, *short, {"type": CHART, "device_id": "typo"}, user="deputy")
    await expect(page.locator(CHART)).to_contain_text("Room not found")
    await expect(page.locator(SETUP).locator("canvas")).to_be_visible()
    for card, last in ((COMFORT, ".control"), (SETUP, ".teach")):
        *_, bottom = await share_of(page.locator(card).locator(last), page.locator(card))
        assert bottom < 1

    await home.api.command("config/auth/update", user_id=deputy, group_ids=["system-users"])
    await expect(page.locator(SETUP)).to_contain_text("Administrators only")
    home.requests.clear()
    room.show(scene(None))
    await expect(page.locator(COMFORT).locator("figure")).to_have_count(0)
    assert not [url for url in home.requests if "/snapshot/" in url]


async def test_nobody_counts_in_a_drawn_zone_until_it_is_deleted(home):
    room = await home.add_room(scene("typing"))
    page = await home.show(room, SETUP)
    card = page.locator(SETUP)
    await expect(card.locator("canvas")).to_be_visible()
    box = await card.locator(".person").bounding_box()
    await button(card, "Ignore an area").click()
    await page.mouse.move(box["x"] + box["width"] + 20, box["y"] + box["height"] + 10)
    await page.mouse.down()
    await page.mouse.move(box["x"] - 20, box["y"] - 20, steps=3)
    await page.mouse.up()
    await button(card, "Save zone").click()
    await expect(button(card, "Delete zone 1")).to_be_visible()
    await expect(card).to_contain_text("Sees nobody")
    await room.until("activity", "vacant")
    drawn = await card.locator(".ignored").bounding_box()
    assert (drawn["x"], drawn["y"]) == pytest.approx((box["x"] - 20, box["y"] - 20), abs=2)

    await button(card, "Delete zone 1").click()
    await room.until("activity", "typing")

    await button(card, "Ignore an area").press("Enter")
    for key in ("ArrowRight", "ArrowUp", "Shift+ArrowDown", "Enter"):
        await page.keyboard.press(key)
    await expect(button(card, "Ignore an area")).to_be_focused()
    await expect(button(card, "Delete zone 1")).to_be_visible()
    typed = await share_of(card.locator(".ignored"), card.locator(".stage"))
    assert typed == pytest.approx((0.37, 0.28, 0.67, 0.70), abs=0.005)


async def test_a_taught_activity_shows_until_it_is_forgotten_and_so_does_nobody(home):
    room = await home.add_room(scene("typing"))
    page = await home.show(room, SETUP, COMFORT)
    card = page.locator(SETUP)
    await expect(card.locator(".person")).to_have_text("Typing")
    await card.get_by_role("combobox").select_option(label="Writing")
    await button(card, "Teach").click()
    await expect(card.locator(".person")).to_have_text("Writing")
    await expect(page.locator(COMFORT).locator("figure")).to_have_text("Writing")
    await room.until("activity", "writing")

    await button(card, "Forget Writing (1)").click()
    await button(card, "Forget").click()
    await expect(card.locator(".person")).to_have_text("Typing")

    await card.get_by_role("combobox").select_option(label="Walking")
    await expect(card).to_contain_text("Walking needs movement")

    await button(card, "Nobody is here").click()
    await expect(button(card, "Cancel")).to_be_focused()
    await button(card, "Stop counting it").click()
    await expect(button(card, "Forget Nobody (1)")).to_be_visible()
    await expect(card).to_contain_text("Sees nobody")


def two_people():
    picture = scene("typing")
    picture.paste(scene("cooking").crop((320, 0, 640, 360)), (320, 0))
    return picture


async def test_the_number_on_the_card_is_the_one_that_the_action_takes(home):
    room = await home.add_room(scene("walking"))
    card = (await home.show(room, SETUP)).locator(SETUP)
    await expect(card).to_contain_text("Sees 1 person")
    room.show(scene(None))
    await expect(card).to_contain_text("Sees nobody")
    room.show(two_people())
    await expect(card.locator(".person b")).to_have_count(2)

    number = await card.locator(".person", has_text="Typing").locator("b").inner_text()
    lesson = {"device_id": room.device_id, "activity": "writing", "person": number}
    await home.api.post("/api/services/activity_comfort/teach", lesson)

    await expect(card.locator(".person", has_text="Writing").locator("b")).to_have_text(number)
    await expect(button(card, f"Person {number}")).to_be_visible()


async def test_one_of_two_is_taught_on_figures_alone_until_the_worker_goes_away(
    home, backbone, tmp_path
):
    two_people().save(tmp_path / "still.png")
    with Serve(tmp_path / "state", backbone, "--camera", tmp_path / "still.png") as worker:
        page = await home.show(await home.add_closed_loop(worker), SETUP, COMFORT)
        card = page.locator(SETUP)
        await expect(card.locator(".person")).to_have_count(2)
        await expect(card).to_contain_text("Figures only")
        await card.get_by_role("combobox").select_option(label="Writing")
        await expect(button(card, "Teach")).to_be_disabled()
        await card.locator(".person", has_text="Typing").click()
        await button(card, "Teach").click()
        await expect(card.locator(".person.chosen")).to_contain_text("Writing")
        await expect(card.locator(".person:not(.chosen)")).not_to_contain_text("Writing")
        await expect(page.locator(COMFORT).locator("figure")).to_have_count(2)
    await expect(card).to_contain_text("The worker that analyses the pictures is away")
    assert not [url for url in home.requests if "/snapshot/" in url]


async def test_a_guest_sees_figures_but_is_refused_the_snapshot_and_the_set_up(home):
    room = await home.add_room(scene("typing"))
    page = await home.show(room, COMFORT, SETUP, user=GUEST)
    await expect(page.locator(COMFORT).locator("figure .head")).to_be_visible()
    await expect(page.locator(SETUP)).to_contain_text("Administrators only")
    assert not [url for url in home.requests if "/snapshot/" in url or "camera_proxy" in url]

    path = f"/api/activity_comfort/snapshot/{room.device_id}"
    assert await page.evaluate(f"{HASS}.fetchWithAuth('{path}').then(got => got.status)") == 401
    device = {"device_id": room.device_id}
    zone = {"left": 0, "top": 0, "right": 50, "bottom": 50}
    action = {"type": "call_service", "domain": "activity_comfort"}
    lesson = {"service_data": device | {"activity": "reading"}}
    for message in (
        device | {"type": "activity_comfort/subscribe", "topics": ["setup"]},
        device | {"type": "activity_comfort/rotate", "degrees": 90},
        device | {"type": "activity_comfort/add_zone", "zone": zone},
        device | {"type": "activity_comfort/remove_zone", "zone": zone},
        action | lesson | {"service": "teach"},
        action | lesson | {"service": "forget_examples"},
    ):
        refusal = f"message => {HASS}.callWS(message).then(() => 'done', error => error.message)"
        assert await page.evaluate(refusal, message) == "Unauthorized"


async def test_picture_and_boxes_line_up_through_exif_and_rotation(home):
    upright = scene("typing")
    upright.paste((255, 0, 0), (0, 0, 40, 40))
    # Stored upside down: EXIF turns it a quarter clockwise, and the room has to do the rest.
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    room = await home.add_room(upright.rotate(180), exif=exif)
    page = await home.show(room, SETUP)
    card = page.locator(SETUP)
    await expect(card.locator("canvas")).to_have_attribute("height", "640")
    buttons = [button(card, name) for name in ("Rotate right", "Nobody is here")]
    places = [await each.bounding_box() for each in buttons]
    await button(card, "Rotate right").click()
    await expect(card).to_contain_text("Sees 1 person · Rotated 90°")
    await expect(card.locator("canvas")).to_have_attribute("width", "640")
    assert [await each.bounding_box() for each in buttons] == places

    corner = "canvas => [...canvas.getContext('2d').getImageData(20, 20, 1, 1).data]"
    assert await card.locator("canvas").evaluate(corner) == pytest.approx([255, 0, 0, 255], abs=8)
    drawn = await share_of(card.locator(".person"), card.locator("canvas"))
    assert drawn == pytest.approx(figure_box("typing"), abs=0.06)


async def test_each_trouble_has_its_look_and_a_name_stays_text(home):
    room = await home.add_room(scene(None))
    name = "<img src=x onerror=alert(1)> & <b>Den</b>"
    await home.api.command(
        "config/device_registry/update", device_id=room.device_id, name_by_user=name
    )
    page = await home.show(room, *CARDS, color_scheme="dark")
    comfort, chart, setup = (page.locator(card) for card in CARDS)
    await expect(page.locator("ha-card h2")).to_have_text([name] * 3)
    await expect(comfort).to_contain_text("Nobody is here")
    await expect(chart).to_contain_text("Comfort zone if occupied")

    room.show(scene("typing").point(lambda level: level // 40))
    await expect(setup).to_contain_text("night vision")
    await expect(comfort).to_contain_text("Too dark")
    room.show(Image.new("RGB", (640, 360), "grey"))
    await expect(setup).to_contain_text("has stopped changing")
    for card in (comfort, setup):
        await expect(card).to_contain_text("Placeholder: cannot show the room")
    room.file.unlink()
    await expect(setup).to_contain_text("The camera does not answer")

    room.show(scene("typing"))
    await expect(setup.locator("canvas")).to_be_visible()
    await room.switch("camera_analysis", "off")
    await expect(comfort).to_contain_text("Camera analysis is off")
    await expect(setup.locator("canvas")).to_have_count(0)
    await button(setup, "Turn on").click()
    await expect(setup.locator("canvas")).to_be_visible()

    await room.delete()
    await expect(page.locator("ha-card h2")).to_have_text(["Room deleted"] * 3)
    await expect(setup.locator("canvas")).to_have_count(0)


async def test_language_and_units_are_followed_and_the_day_is_read_by_keyboard(home):
    async with american_units(home):
        room = await home.add_room(answers={"thermostats": [THERMOSTAT], "usual": 70})
        page = await home.show(room, COMFORT, {"type": CHART, "hide_plan": True}, locale="de-DE")
        await expect(page.locator(".control")).to_contain_text(re.compile(r"Heizt auf 7\d,\d.°F"))
        await expect(page.locator(COMFORT).locator(".climate")).to_have_text("68,0 °F")
        await expect(button(page, "Zu kalt")).to_be_visible()
        await expect(page.locator(CHART).locator(".point")).to_contain_text("68,0 °F")
        await page.locator(CHART).get_by_role("slider").press("Home")
        await page.keyboard.press("ArrowRight")
        await expect(page.get_by_role("slider")).to_have_attribute("aria-valuenow", "1")
        await expect(page.locator(CHART).locator(".cursor")).to_have_text(re.compile(r"\d\d:\d\d"))


async def test_a_card_is_drawn_only_for_its_own_news_and_outlives_a_lost_connection(home):
    room, other = await home.add_room(), await home.add_room()
    page = await home.show(room, COMFORT)
    card = page.locator(COMFORT)
    await expect(card.locator(".climate")).to_have_text("20.0 °C")
    await card.evaluate("""card => {
        const contents = card.contents.bind(card);
        card.contents = () => (card.drawings++, contents());
    }""")

    async def drawings_for(change):
        """Count a card's drawings, from a change to when the page has seen the other room's."""
        await card.evaluate("card => card.drawings = 0")
        await other.measure(change)
        await page.wait_for_function(f"{HASS}.states['sensor.{other.key}_air'].state == {change}")
        return await card.evaluate("card => card.drawings")

    # Home Assistant's own late loading may redraw once or twice, but not for each new state.
    assert 0 in [await drawings_for(change) for change in (21, 22, 23, 24)]

    await page.evaluate(f"{HASS}.connection.reconnect(true)")
    await room.measure(25)
    await expect(card.locator(".climate")).to_have_text("25.0 °C")
