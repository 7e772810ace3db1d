"""Built-in control against Home Assistant's own climate component, in both unit systems."""

import asyncio
import logging

import pytest
from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from homeassistant.util.unit_system import METRIC_SYSTEM, US_CUSTOMARY_SYSTEM
from pytest_homeassistant.common import MockConfigEntry, async_capture_events

SWITCH = "switch.office_comfort_control"
USUAL = {"usual_winter": 21.0, "vacant_heating": 17.0, "night_heating": 17.0}
CLOTHES = {"clothing_source": "entity", "clothing_entity": "input_number.clo"}


@pytest.fixture(autouse=True, params=[METRIC_SYSTEM, US_CUSTOMARY_SYSTEM], ids=["metric", "us"])
async def system(request, home):
    home.hass.loop.set_debug(False)
    home.hass.config.units = request.param
    home.thermostat.set(native_current_temperature=None)
    home.second_thermostat.set(native_current_temperature=None)
    return request.param


def about(*celsius):
    """Match writes in °C, allowing for a system that sends whole °F."""
    return [pytest.approx(value, abs=0.45) for value in celsius]


async def control(home, *, camera=False, **options):
    await home.add_room(camera=camera, interval=60, **USUAL | options)
    await home.call("turn_on", SWITCH)


async def live(home, vision, *spells):
    for activities, minutes in spells:
        vision.shows(*activities.split())
        await home.wait(minutes=minutes)


async def wear(home, clo, minutes):
    home.report("input_number.clo", clo)
    home.report("sensor.temperature", 20, "°C")
    await home.settle()
    await home.wait(minutes=minutes)


async def test_status_shows_what_would_be_done_until_the_switch_is_on(home, system):
    await home.add_room(camera=False, **USUAL)
    await home.wait(minutes=1)
    assert (home.state(SWITCH), home.state("control_status")) == ("off", "would_adjust")
    assert home.attributes("control_status")["temperature"] == (
        21 if system is METRIC_SYSTEM else 70
    )
    assert home.thermostat.writes == []

    await home.call("turn_on", SWITCH)
    assert home.thermostat.writes == about(21)
    assert home.state("control_status") == "comfort"


async def test_an_event_says_what_was_done_and_why(home, system):
    events = async_capture_events(home.hass, "activity_comfort_adjusted")
    await control(home)

    said = {
        "room": "Office",
        "reason": "comfort",
        "setpoint": [21 if system is METRIC_SYSTEM else 70],
    }
    assert events[0].data.items() >= said.items()
    assert home.hass.states.get("climate.radiator").context == events[0].context


async def test_t1_a_fahrenheit_device_gets_72_for_22(home):
    home.thermostat.set(
        native_temperature_unit="°F", native_target_temperature=65, min_temp=45, max_temp=95
    )
    await control(home, usual_winter=22.0)

    assert home.thermostat.writes == about(72)


async def test_t2_wobbling_between_two_whole_degrees_writes_once(home):
    home.thermostat.set(target_temperature_step=1, hvac_mode="cool", native_target_temperature=27.0)
    home.report("input_number.clo", 1.0)
    await control(home, usual_summer=23.6, **CLOTHES)
    ideals = set()
    for clo in (1.0, 1.035) * 4:
        await wear(home, clo, 40)
        ideals.add(round(home.entry.runtime_data.data.recommended))

    assert ideals == {23, 24}
    assert len(home.thermostat.writes) == 1


async def test_t3_range_keeps_its_gap(home):
    home.thermostat.set(
        hvac_mode="heat_cool",
        native_target_temperature_low=19.0,
        native_target_temperature_high=23.0,
    )
    await control(home, usual_summer=23.0)

    assert home.thermostat.writes == about((21, 24.2))


async def test_t4_refusals_back_off_are_logged_once_and_survive_a_restart(home, caplog):
    home.thermostat.error = OSError("rate limited")
    await control(home)
    assert home.state("control_status") == "refused"
    await home.wait(minutes=8)
    await home.restart()
    await home.wait(minutes=5)
    assert home.thermostat.attempts == 2
    await home.wait(minutes=120)
    assert home.thermostat.attempts == 5
    ours = [r for r in caplog.records if r.levelno >= logging.WARNING and "rate" in r.getMessage()]
    assert len(ours) == 1

    home.thermostat.error = None
    await home.wait(minutes=30)
    assert home.thermostat.writes == about(21)
    assert home.state("control_status") == "comfort"


async def test_t5_turning_the_dial_holds_until_the_night_and_shows_that(home):
    home.freezer.move_to("2027-01-20 19:00:00+00:00")
    await wear(home, 1, 1)
    await control(home)
    home.thermostat.set(native_target_temperature=24.0)
    await home.wait(minutes=175)
    assert home.state("control_status") == "manual_hold"
    assert home.attributes("control_status")["until"] == "2027-01-20T22:00:00+00:00"
    assert home.thermostat.writes == about(21)

    await home.wait(minutes=6)
    assert home.thermostat.writes == about(21, 17)


async def test_switching_off_and_on_ends_a_hold(home):
    await control(home)
    home.thermostat.set(native_target_temperature=24.0)
    await home.wait(minutes=20)
    await home.call("turn_off", SWITCH)
    await home.call("turn_on", SWITCH)

    assert home.thermostat.writes == about(21, 21)


async def test_t5_t16_a_late_and_rounded_echo_is_no_hold(home):
    home.thermostat.reports_back = False
    home.thermostat.set(target_temperature_step=0.5)
    await control(home)
    await home.wait(minutes=2)
    home.thermostat.set(native_target_temperature=round(home.thermostat.writes[0] * 2) / 2)
    await home.wait(minutes=30)

    assert home.state("control_status") == "comfort"
    assert len(home.thermostat.writes) == 1


async def test_t6_a_schedules_setback_stands_until_its_next_step(home):
    home.freezer.move_to("2027-01-20 20:00:00+00:00")
    await wear(home, 1, 1)
    await control(home)
    home.thermostat.set(native_target_temperature=16.0)
    home.step = 1800
    for _ in range(4):
        await wear(home, 1, 240)
    assert (home.state("control_status"), home.thermostat.writes) == ("manual_hold", about(21))

    home.thermostat.set(native_target_temperature=home.thermostat.writes[0])
    await home.wait()
    assert (home.state("control_status"), home.thermostat.writes) == ("comfort", about(21))


async def test_t7_t12_only_a_running_unit_gets_only_a_setpoint(home):
    calls = async_capture_events(home.hass, EVENT_CALL_SERVICE)
    home.thermostat.set(hvac_mode="off")
    await control(home)
    await home.wait(minutes=5)
    assert (home.state("control_status"), home.thermostat.writes) == ("off", [])

    home.thermostat.set(hvac_mode="heat")
    await home.wait()
    (call,) = (event.data for event in calls if event.data["domain"] != "switch")
    assert call["service"] == "set_temperature"
    assert set(call["service_data"]) == {"entity_id", "temperature"}


@pytest.mark.parametrize("error", [None, OSError()])
async def test_t8_infrared_unit_gets_no_repeat_and_nothing_in_an_empty_room(home, vision, error):
    home.thermostat.reports_back, home.thermostat.error = False, error
    vision.shows("reading")
    await control(home, camera=True, infrared=["climate.radiator"])
    await home.wait(minutes=30)
    await home.restart()
    await live(home, vision, ("reading", 5), ("", 60))
    await home.call("turn_off", SWITCH)

    assert home.thermostat.attempts == 1


async def test_t8_a_restart_sends_an_empty_room_nothing_that_was_held_back(home, vision):
    home.thermostat.set(assumed_state=True)
    vision.shows("reading")
    await control(home, camera=True)
    await live(home, vision, ("reading", 2), ("", 10))
    await home.call("turn_off", SWITCH)
    assert (home.state("activity"), len(home.thermostat.writes)) == ("vacant", 1)
    await home.restart()
    await home.wait(minutes=2)
    assert home.thermostat.writes == about(21)

    await live(home, vision, ("reading", 20))
    assert home.thermostat.writes == about(21, 19)


async def test_t9_t17_a_restless_day_keeps_the_budget_and_still_rests_at_night(home):
    home.freezer.move_to("2027-01-20 07:00:00+00:00")
    events = async_capture_events(home.hass, "activity_comfort_adjusted")
    await control(home, **CLOTHES)
    home.step = 300
    for clo in (1.0, 1.5) * 22:
        await wear(home, clo, 20)
    await home.wait(minutes=60)

    times = [event.time_fired_timestamp for event in events]
    assert 2 <= len(times) <= 12
    assert all(third - first >= 3600 for first, third in zip(times, times[2:], strict=False))
    assert home.thermostat.writes[-1:] == about(17)


async def test_t10_no_reversal_within_a_quarter_of_an_hour(home):
    await control(home, **CLOTHES)
    for clo in (1.5, 1.0) * 3:
        await wear(home, clo, 2)
    await wear(home, 1.5, 2)
    assert len(home.thermostat.writes) == 1

    await wear(home, 1.5, 60)
    assert len(home.thermostat.writes) == 2


async def test_t11_room_reaches_the_target_though_its_valve_reads_3_k_high(home):
    room = 19.0
    await control(home, heating_max=28.0)
    home.step = 300
    for _ in range(12 * 8):
        # Two hours of a cold boiler first, which would wind up an integrator.
        if dt_util.utcnow().hour >= 12:
            room += 0.2 * (home.thermostat.native_target_temperature - 3 - room)
        home.report("sensor.temperature", round(room, 1), "°C")
        home.thermostat.set(native_current_temperature=room + 3)
        await home.wait()

    assert room == pytest.approx(home.entry.runtime_data.data.recommended, abs=0.5)
    assert max(home.thermostat.writes) < 26.2
    assert len(home.thermostat.writes) <= 3


async def test_t12_a_generic_thermostat_gets_a_setpoint_and_runs_its_own_heater(home, system):
    hass, own = home.hass, 19 if system is METRIC_SYSTEM else 66
    assert await async_setup_component(hass, "input_boolean", {"input_boolean": {"heater": {}}})
    home.report("sensor.probe", own + 1)
    options = {"name": "Virtual", "heater": "input_boolean.heater", "target_sensor": "sensor.probe"}
    options |= {"ac_mode": False, "cold_tolerance": 0.3, "hot_tolerance": 0.3}
    virtual = MockConfigEntry(domain="generic_thermostat", title="Virtual", options=options)
    virtual.add_to_hass(hass)
    assert await async_setup_component(hass, "homeassistant", {})
    assert await hass.config_entries.async_setup(virtual.entry_id)
    target = {"entity_id": "climate.virtual"}
    for action, value in (("temperature", own), ("hvac_mode", "heat")):
        await hass.services.async_call("climate", f"set_{action}", target | {action: value}, True)
    calls = async_capture_events(hass, EVENT_CALL_SERVICE)
    await control(home, data={"thermostats": ["climate.virtual"]})

    (call,) = (event.data for event in calls if event.data["domain"] == "climate")
    assert call["service_data"] == target | {"temperature": 21 if own == 19 else 70}
    assert (home.state("climate.virtual"), home.state("input_boolean.heater")) == ("heat", "on")


async def test_t13_restart_keeps_the_hold_and_the_snapshot(home):
    await control(home)
    home.thermostat.set(native_target_temperature=18.0)
    await home.wait(minutes=30)
    await home.restart()
    assert home.state("control_status") == "manual_hold"

    room = {"device_id": home.device_id}
    await home.hass.services.async_call("activity_comfort", "end_hold", room, blocking=True)
    await home.restart()
    await home.call("turn_off", SWITCH)
    assert home.thermostat.writes == about(21, 21, 19)


async def test_t13_restart_in_the_dark_keeps_the_sleeper_asleep(home, vision):
    home.freezer.move_to("2027-01-21 06:00:00+00:00")
    home.report("sensor.temperature", 18, "°C")
    vision.shows("sleeping")
    await control(home, camera=True)
    await home.wait(minutes=25)
    vision.shows(status="too_dark")
    await home.restart()
    await home.wait(minutes=60)

    assert home.state("activity") == home.state("control_status") == "sleeping"
    assert home.thermostat.writes[:1] == about(17)


async def test_t13_a_camera_that_is_slow_to_come_up_causes_no_write_before_it_has(home):
    home.camera.error = OSError()
    await control(home, camera=True)
    await home.wait(minutes=1)
    assert home.state("control_status") == "starting"

    home.camera.error = None
    await home.wait(minutes=5)
    assert (home.state("control_status"), home.thermostat.writes) == ("vacant", about(17))


@pytest.mark.parametrize("ours", [True, False])
@pytest.mark.parametrize("how", ["switch", "remove", "disable"])
async def test_t14_stopping_returns_the_snapshot_if_the_setpoint_is_still_ours(home, how, ours):
    await control(home)
    if not ours:
        home.thermostat.set(native_target_temperature=23.0)
    entries, entry_id = home.hass.config_entries, home.entry.entry_id
    if how == "switch":
        await home.call("turn_off", SWITCH)
    elif how == "remove":
        await entries.async_remove(entry_id)
    else:
        await entries.async_set_disabled_by(entry_id, ConfigEntryDisabler.USER)
    await home.wait(minutes=30)

    assert home.thermostat.writes == (about(21, 19) if ours else about(21))


async def test_t14_a_thermostat_that_was_unreachable_is_returned_later(home):
    await control(home)
    home.thermostat.set(available=False)
    await home.call("turn_off", SWITCH)
    await home.restart()
    home.thermostat.set(available=True)
    await home.wait()

    assert home.thermostat.writes == about(21, 19)


async def test_t14_a_return_that_is_refused_slowly_is_tried_again(home):
    async def refuse_slowly(**_setpoint):
        home.report("sensor.temperature", 20.5, "°C")
        await asyncio.sleep(0)
        raise OSError

    await control(home)
    home.thermostat.async_set_temperature = refuse_slowly
    await home.call("turn_off", SWITCH)
    del home.thermostat.async_set_temperature
    await home.wait(minutes=11)

    assert home.thermostat.writes == about(21, 19)


async def test_t15_two_rooms_share_one_thermostat_without_a_fight(home):
    await home.add_room("Hall", camera=False, usual_winter=20.0)
    await control(home)
    await home.call("turn_on", "switch.hall_comfort_control")
    await home.wait(minutes=90)
    assert home.thermostat.writes == about(21)
    assert home.state("sensor.hall_control_status") == "comfort"

    await home.call("turn_off", SWITCH)
    await home.wait(minutes=30)
    assert len(home.thermostat.writes) == 2
    assert home.thermostat.writes[1:] == about(20)


async def test_several_thermostats_each_get_their_own_kind(home):
    home.second_thermostat.set(hvac_mode="cool", native_target_temperature=27.0)
    await control(home, data={"thermostats": ["climate.radiator", "climate.split"]})

    assert home.thermostat.writes + home.second_thermostat.writes == about(21, 25)


async def test_t17_status_says_when_the_limit_is_in_the_way(home):
    await control(home, heating_max=20.0)

    assert home.thermostat.writes == [20.0]
    assert home.state("control_status") == "at_limit"


async def test_s4_an_old_temperature_is_valid_and_a_silent_one_stops_control(home):
    await control(home, **CLOTHES)
    home.step = 1800
    await home.wait(minutes=90)
    assert home.state("control_status") == "comfort"
    await home.wait(minutes=270)
    home.report("input_number.clo", 1.3)
    await home.wait()
    assert (home.state("control_status"), len(home.thermostat.writes)) == ("no_temperature", 1)

    await wear(home, 1.3, 30)
    assert home.thermostat.writes == about(21, 19.3)


async def test_p1_fetching_coffee_writes_nothing_in_either_room(home, vision):
    await control(home, camera=True)
    await live(home, vision, ("", 2), ("walking", 1), ("", 12))
    assert home.thermostat.writes == about(17)

    await live(home, vision, ("reading", 30))
    writes = list(home.thermostat.writes)
    await live(home, vision, ("walking", 1), ("", 3), ("walking", 1), ("reading", 25))
    assert home.thermostat.writes == writes != about(17)


async def test_p2_exercise_lowers_the_setpoint_and_rest_brings_it_back(home, vision):
    vision.shows("reading")
    await control(home, camera=True)
    await live(home, vision, ("reading", 70), ("exercising", 40))
    assert 2 <= len(home.thermostat.writes) <= 3
    assert home.thermostat.writes[-1] < 19

    await live(home, vision, ("reading", 60))
    assert home.thermostat.writes[-1] > 20


async def test_p3_no_night_writes_for_a_sleeper_or_a_bathroom_trip(home, vision):
    home.freezer.move_to("2027-01-21 02:00:00+00:00")
    home.report("sensor.temperature", 18, "°C")
    vision.shows("sleeping")
    await control(home, camera=True, vacant_heating=15.0, night_heating=18.0)
    trip = (("walking", 1), ("", 25), ("walking", 1))
    await live(home, vision, ("sleeping", 60), *trip, ("sleeping", 60))

    assert home.state("control_status") == "sleeping"
    assert home.thermostat.writes == about(18)


async def test_p4_film_on_the_sofa_gets_the_setpoint_for_sitting(home, vision):
    vision.shows("seated_quiet")
    await control(home, camera=True)
    await live(home, vision, ("seated_quiet", 10), ("reclining", 45), ("sleeping", 45))

    assert home.thermostat.writes == about(21)


async def test_p5_heating_keeps_a_seated_person_in_the_band_among_active_ones(home, vision):
    await control(home, camera=True)
    await live(home, vision, ("seated_quiet exercising exercising", 70))
    home.report("sensor.temperature", home.thermostat.writes[-1], "°C")
    await home.wait()

    assert -0.5 <= home.attributes("pmv")["per_person"][0] < -0.1


@pytest.mark.parametrize("camera", [True, False])
async def test_p6_quiet_hours_heat_for_no_assumed_occupant(home, vision, camera):
    home.freezer.move_to("2027-01-20 21:00:00+00:00")
    home.report("sensor.temperature", 19, "°C")
    vision.shows("reading")
    home.report("input_boolean.asleep", "off")
    await control(home, camera=camera, sleep_entity="input_boolean.asleep")
    await home.wait(minutes=120)
    assert home.thermostat.writes == (about(21) if camera else about(21, 17))

    vision.shows(status="too_dark")
    await home.wait(minutes=30)
    assert home.thermostat.writes == about(21, 17)
    assert home.state("control_status") == "quiet_hours"


@pytest.mark.parametrize("usual", [17.5, 20.0])
async def test_p7_the_usual_temperature_is_neutral_and_aimed_at_and_feedback_moves_it(home, usual):
    home.report("sensor.temperature", usual, "°C")
    await control(home, usual_winter=usual, heating_min=15.0, vacant_heating=15.0)
    assert home.number("pmv") == pytest.approx(0, abs=0.02)

    for button in ("too_cold", "too_warm", "too_warm"):
        await home.call("press", f"button.office_{button}")
    first, *_, last = writes = home.thermostat.writes
    assert [first, max(writes)] == about(usual, usual + 0.5)
    assert [last] == about(usual - 0.5)


async def test_vacancy_temperature_applies_after_half_an_hour(home, vision):
    vision.shows("reading")
    await control(home, camera=True)
    await live(home, vision, ("reading", 10), ("", 36))
    assert home.thermostat.writes == about(21)

    await home.wait(minutes=4)
    assert home.thermostat.writes == about(21, 17)


@pytest.mark.parametrize(
    ("entity_id", "at_home", "away"),
    [
        ("input_boolean.holiday", "off", "on"),
        ("person.someone", "home", "Work"),
        ("zone.home", "2", "0"),
        ("input_select.mode", "Home", "Away"),
    ],
)
async def test_away_rests_at_once_until_somebody_returns(home, entity_id, at_home, away):
    home.report(entity_id, at_home)
    await control(home, away_entity=entity_id)
    home.report(entity_id, away)
    await home.wait()
    assert (home.state("control_status"), home.thermostat.writes) == ("away", about(21, 17))

    home.report(entity_id, at_home)
    await home.wait()
    assert home.thermostat.writes == about(21, 17, 21)


async def test_feedback_is_bounded_kept_per_season_saved_and_can_be_forgotten(home, system):
    degrees = 1 if system is METRIC_SYSTEM else 1.8
    await home.add_room(camera=False, data={"thermostats": []})
    before = home.number("pmv")
    for button in ["too_warm"] * 8 + ["too_cold"]:
        await home.call("press", f"button.office_{button}")
    await home.restart()
    assert home.number("personal_offset") == pytest.approx(-2.5 * degrees)
    assert home.number("pmv") > home.attributes("pmv")["standard_pmv"] == before

    home.freezer.move_to("2027-07-20 10:00:00+00:00")
    await home.call("press", "button.office_too_cold")
    assert home.number("personal_offset") == pytest.approx(0.5 * degrees)
    await home.call("press", "button.office_forget_feedback")
    assert home.number("personal_offset") == 0
