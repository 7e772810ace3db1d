"""A room that answers its thermostats, for living through days in Home Assistant."""

from dataclasses import dataclass

from homeassistant.util import dt as dt_util
from homeassistant.util.unit_conversion import TemperatureConverter


@dataclass
class Building:
    """One temperature, which loses heat to the outdoors, and emitters that follow with a lag."""

    devices: dict
    """Each thermostat's power, in K an hour."""
    outdoors: float
    temperature: float = 20.0
    lag_hours: float = 0.2
    loss_hours: float = 25.0
    output: float = 0.0
    energy: float = 0.0

    def step(self, hours):
        for _ in range(5):
            asked = sum(power * self._call(device) for device, power in self.devices.items())
            self.output += (asked - self.output) * min(1, hours / 5 / self.lag_hours)
            loss = (self.temperature - self.outdoors) / self.loss_hours
            self.temperature += (self.output - loss) * hours / 5
            self.energy += abs(asked) * hours / 5

    def _call(self, device):
        low, high = setpoints(device)
        heat = 0 if low is None else min(max(2 * (low - self.temperature) + 0.5, 0), 1)
        cool = 0 if high is None else min(max(2 * (self.temperature - high) + 0.5, 0), 1)
        return heat - cool


def setpoints(device):
    """Give the °C that a thermostat heats to and cools to, or None for either."""
    one = device.native_target_temperature
    pair = {
        "heat": (one, None),
        "cool": (None, one),
        "heat_cool": (device.native_target_temperature_low, device.native_target_temperature_high),
    }.get(device.hvac_mode, (None, None))
    unit = device.native_temperature_unit
    return [value and TemperatureConverter.convert(value, unit, "°C") for value in pair]


async def live(home, building, days):
    """Yield the hour of the day before each step."""
    for _ in range(round(days * 86400 / home.step)):
        now = dt_util.now()
        yield now.hour + now.minute / 60
        home.report("sensor.temperature", round(building.temperature, 1), "°C")
        await home.hass.async_block_till_done()
        building.step(home.step / 3600)
        await home.wait()
