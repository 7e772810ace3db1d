"""The clock is set, or changes for daylight saving, while control runs."""

import time
from unittest.mock import patch

import pytest
from pytest_homeassistant.common import async_capture_events

from tests.integration.test_control import CLOTHES, control, wear

HOUR, DAY = 3600, 86400
either_way = pytest.mark.parametrize("seconds", [365 * DAY, -2 * HOUR])


@pytest.fixture
def set_clock(home):
    """Give a function that moves the time of day, and not the clock that timers go by."""
    home.hass.loop.set_debug(False)
    frozen, jumps = time.monotonic, []

    def set_clock(seconds):
        jumps.append(seconds)
        home.freezer.tick(seconds)
        home.report("sensor.temperature", 20.1, "°C")

    with patch("time.monotonic", lambda: frozen() - sum(jumps)):
        yield set_clock


@either_way
async def test_a_hold_keeps_its_length(home, set_clock, seconds):
    home.report("binary_sensor.someone", "off")
    await control(home, data={"presence": ["binary_sensor.someone"]})
    home.thermostat.set(native_target_temperature=23.0)
    await home.wait(minutes=60)
    set_clock(seconds)
    home.step = 600
    await home.wait(minutes=50)
    assert (home.state("control_status"), home.thermostat.writes) == ("manual_hold", [17])

    await home.wait(minutes=20)
    await home.call("turn_off", "switch.office_comfort_control")
    assert home.thermostat.writes == [17, 17, 19]


@either_way
async def test_the_interval_is_neither_cut_short_nor_prolonged(home, set_clock, seconds):
    await control(home, **CLOTHES)
    home.step = 600
    await wear(home, 1.5, 10)
    set_clock(seconds)
    await wear(home, 1.5, 10)
    assert (home.state("control_status"), len(home.thermostat.writes)) == ("settling", 1)

    await home.wait(minutes=20)
    assert len(home.thermostat.writes) == 2


@either_way
async def test_lying_down_is_not_taken_for_longer_or_shorter(home, vision, set_clock, seconds):
    vision.shows("sleeping")
    await home.add_room(interval=60)
    await home.wait(minutes=5)
    set_clock(seconds)
    await home.wait(minutes=5)
    assert home.state("activity") == "reclining"

    await home.wait(minutes=12)
    assert home.state("activity") == "sleeping"


@pytest.mark.parametrize(
    ("evening", "quiet", "night", "morning"),
    [
        ("2027-03-27 20:00", "22:00:00", "21:00", "05:00"),
        ("2027-10-30 19:00", "22:00:00", "20:00", "06:00"),
        # A time that is skipped that night.
        ("2027-03-27 23:00", "02:30:00", "01:00", "05:00"),
    ],
)
async def test_quiet_hours_follow_daylight_saving(home, evening, quiet, night, morning):
    home.hass.loop.set_debug(False)
    await home.hass.config.async_set_time_zone("Europe/Berlin")
    home.freezer.move_to(f"{evening}+00:00")
    events = async_capture_events(home.hass, "activity_comfort_adjusted")
    await control(home, quiet_start=quiet, night_heating=17.0, clothing_source="fixed", clothing=1)
    home.step = 1800
    for _ in range(24):
        home.report("sensor.temperature", 20, "°C")
        await home.wait()

    assert [f"{event.time_fired:%H:%M}" for event in events[-2:]] == [night, morning]
    assert home.thermostat.writes == [21, 17, 21]
