"""What the cards are told about control, feedback, fans, the plan and the week."""

import pytest
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM

from tests.integration.test_fans import FAN, fan  # noqa: F401

SWITCH = "switch.office_comfort_control"
TWO = {"thermostats": ["climate.split", "climate.radiator"]}


async def test_control_is_followed_from_a_wish_to_a_hold(home, connect):
    await home.add_room(camera=False, interval=30)
    card = await connect()
    wish = (await card.follow("control"))["control"]
    assert (wish["status"], wish["active"]) == ("would_adjust", False)
    assert wish["explanation"]["hypothetical"]
    assert wish["thermostat"]["setpoint"] == [19]

    await home.call("turn_on", SWITCH)
    control = (await card.after(minutes=1))["control"]
    assert control["thermostat"]["setpoint"] == wish["explanation"]["target"]
    assert control["explanation"] == wish["explanation"] | {"hypothetical": False}

    home.thermostat.set(native_target_temperature=24.0)
    control = (await card.latest())["control"]
    assert (control["status"], control["held"]) == ("manual_hold", True)
    assert control["explanation"]["target"] == [24]
    assert control["explanation"]["until"] == "2027-01-20T22:00:00+00:00"


async def test_switching_on_and_off_never_hides_the_target_and_its_reason(home, connect):
    await home.add_room(camera=False, interval=30)
    card = await connect()
    await card.follow("control")
    for _ in range(8):
        for action in ("turn_on", "turn_off"):
            await home.call(action, SWITCH)
            told = (await card.latest())["control"]["explanation"]
            assert (told["sentences"][0], told["target"]) == ("status_assumed", [22.5])
            assert told["hypothetical"] == (action == "turn_off")
        assert told["sentences"] == ["status_assumed", "status_until"]


async def test_a_hold_with_no_end_in_sight_says_what_ends_it(home, connect):
    await home.add_room(camera=False, interval=30)
    await home.call("turn_on", SWITCH)
    await home.wait(minutes=10)
    home.thermostat.set(native_target_temperature=16.0)
    control = (await (await connect()).follow("control"))["control"]
    assert (control["held"], control["explanation"]["until"]) == (True, None)
    assert home.attributes("control_status")["summary"].endswith("until it is changed again.")


async def test_a_valve_is_named_among_several_with_how_far_out_it_reads(home, connect):
    home.thermostat.set(native_current_temperature=23.0)
    home.second_thermostat.set(hvac_mode="auto")
    await home.add_room(camera=False, interval=30, data=TWO)
    await home.call("turn_on", SWITCH)
    await home.wait(minutes=25)
    await home.call("turn_on", SWITCH)
    control = (await (await connect()).follow("control"))["control"]
    assert (control["status"], control["explanation"]["thermostat"]) == ("at_limit", "Radiator")
    assert control["thermostat"]["bias"] == 3
    assert control["others"] == [{"name": "Split", "status": "unsupported"}]


async def test_a_hold_shows_behind_another_thermostats_fault(home, connect):
    await home.add_room(camera=False, interval=30, data=TWO)
    await home.call("turn_on", SWITCH)
    await home.wait(minutes=10)
    home.thermostat.set(native_target_temperature=18.0)
    home.second_thermostat.set(available=False)
    control = (await (await connect()).follow("control"))["control"]
    assert (control["status"], control["held"]) == ("unavailable_thermostat", True)
    assert control["others"] == [{"name": "Radiator", "status": "manual_hold"}]


@pytest.mark.parametrize(
    ("mode", "feeling", "stop"),
    [
        ("heat", "too_cold", {"limit": 23}),
        ("heat", "too_warm", {"limit": None}),
        ("cool", "too_warm", {"limit": 23}),
        ("cool", "too_cold", {"limit": 28}),
    ],
)
async def test_the_card_knows_what_stops_feedback(home, connect, mode, feeling, stop):
    home.thermostat.set(hvac_mode=mode)
    await home.add_room(camera=False)
    card = await connect()
    assert (await card.follow("control"))["control"]["stops"][feeling] is None
    for _ in range(6):
        await home.call("press", f"button.office_{feeling}")
    stops = (await card.latest())["control"]["stops"]
    assert stops == {"too_cold": None, "too_warm": None, feeling: stop}


async def test_a_fan_is_followed_from_a_wish_to_a_hold(home, vision, connect, fan):  # noqa: F811
    vision.shows("exercising")
    await home.add_room(interval=30, usual_winter=21.0, data=FAN)
    await home.wait(minutes=3)
    card = await connect()
    await card.follow("control")

    async def shown():
        (each,) = (await card.latest())["control"]["fans"]
        return each["reason"], each["percentage"]

    assert await shown() == ("would_run", 0)
    await home.call("turn_on", SWITCH)
    await card.after(minutes=1)
    assert await shown() == ("cooling", fan.commands[-1])
    fan.by_hand(0)
    assert await shown() == ("held", 0)


async def test_a_running_fan_moves_the_zone_as_it_moves_pmv(home, connect, fan):  # noqa: F811
    await home.add_room(camera=False, data=FAN)
    card = await connect()
    still = (await card.follow("comfort", "zone"))["zone"]["neutral"][2]
    fan.by_hand(100)
    neutral = (await card.latest())["zone"]["neutral"][2]
    assert neutral > still + 1
    home.report("sensor.temperature", neutral, "°C")
    assert (await card.latest())["comfort"]["pmv"] == pytest.approx(0, abs=0.1)


async def test_the_plan_shows_in_the_systems_unit_and_says_when_it_is_not_followed(home, connect):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    await home.add_room(camera=False, interval=30, usual_winter=20.0)
    card = await connect()
    plan = (await card.follow("plan"))["plan"]
    assert (plan["end"] - plan["start"], plan["unfollowed"]) == (12 * 3600, "off")
    assert (plan["chances"], plan["can_learn"]) == (None, False)
    assert plan["course"]["setpoints"][0] == pytest.approx(68, abs=2)
    assert plan["course"]["temperatures"][0] == 68
    await home.call("turn_on", SWITCH)
    assert (await card.after(minutes=1))["plan"]["unfollowed"] is None
    await home.call("set_temperature", "climate.office", temperature=72)
    assert (await card.latest())["plan"]["unfollowed"] == "held"


@pytest.mark.parametrize(("thermostats", "off"), [([], False), (["climate.radiator"], True)])
async def test_the_week_is_hypothetical_only_where_control_could_be_on(
    home, connect, hass_access_token, thermostats, off
):
    home.report("binary_sensor.someone", "on")
    home.report("sensor.temperature", 22.5, "°C")
    data = {"thermostats": thermostats, "presence": ["binary_sensor.someone"]}
    await home.add_room(camera=False, interval=600, data=data)
    login = home.hass.auth.async_validate_access_token(hass_access_token)
    await home.wait(minutes=100)
    card = await connect(home.hass.auth.async_create_access_token(login))
    gains = (await card.follow("gains"))["gains"]
    assert (gains["hypothetical"], gains["measured"], gains["cost"]) == (off, 1, None)
