"""The demo's lounge, and a made-up fortnight in it, so that there is a routine to plan for."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

THERMOMETER = "sensor.lounge_temperature"
THERMOSTAT = "climate.lounge_thermostat"
PRESENCE = "binary_sensor.lounge_presence"
VISITOR = "input_boolean.somebody_in_the_lounge"
WEATHER = "weather.outdoors"

OUTDOORS = 6.0
USUAL = 21.0
RESTING = 18.0
"""In °C."""
HEATING_RATE = 2.5
"""K an hour that the heater adds."""
LOSS_HOURS = 16.0
SWING = 0.3
"""K on each side of the setpoint at which Home Assistant's generic thermostat switches."""

DAYS = 14
STEP = timedelta(minutes=5)
STAYS = ((1.75, 6.25), (14.5, 15.75))
"""Hours after the time of day at which the demo starts, so that there is always a stay ahead."""
JITTER = 0.2
"""The standard deviation of their hours."""
PROGRAMME = ((0.5, 7.0), (13.0, 17.0))
"""When a timer, counted in the same way, has had the thermostat at the usual temperature."""


@dataclass(frozen=True)
class Moment:
    """The lounge at one time."""

    time: datetime
    occupied: bool
    temperature: float
    setpoint: float
    heating: bool


def made_up_past(end: datetime) -> Iterator[Moment]:
    """Give the days before a time, oldest first."""
    chance, step = random.Random(0), STEP / timedelta(hours=1)
    temperature, heating = RESTING, False
    for day in range(-DAYS, 0):
        stays = [[chance.gauss(hour, JITTER) for hour in stay] for stay in STAYS]
        for index in range(round(24 / step)):
            hour, time = index * step, end + timedelta(days=day) + index * STEP
            setpoint = USUAL if any(on <= hour < off for on, off in PROGRAMME) else RESTING
            heating = temperature < setpoint + (SWING if heating else -SWING)
            yield Moment(
                time=time,
                occupied=any(start <= hour < stop for start, stop in stays),
                temperature=temperature,
                setpoint=setpoint,
                heating=heating,
            )
            temperature += step * (HEATING_RATE * heating - (temperature - OUTDOORS) / LOSS_HOURS)
