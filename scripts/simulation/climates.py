"""The weather and the prices that a home lives through, and the forecasts that it is given."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import numpy as np

from activity_comfort.control.weather import Place, Weather
from activity_comfort.series import HOUR, Array

PLACES = {
    "brussels": (Place(50.9, 4.5), 1),
    "milan": (Place(45.6, 8.7), 1),
    "denver": (Place(39.8, -104.9), -7),
}
"""With the hours by which the clock is ahead of UTC."""

FORECAST_ERROR = 1.5
CLOUD_ERROR = 20.0
"""Standard deviations, in K and per cent, of errors that last about six hours."""


@dataclass(frozen=True)
class Climate:
    """The hours from a midnight on."""

    place: Place
    start: datetime
    temperature: Array
    sun: Array
    """W/m²."""
    day_ahead: Array
    """Belgian day-ahead prices in € a kWh."""

    def by_minute(self, values: Array) -> list[float]:
        """Interpolate an hourly series."""
        minutes = np.arange(60 * len(values)) / 60
        result: list[float] = np.interp(minutes, np.arange(len(values)), values).tolist()
        return result

    def forecast(self) -> list[Weather]:
        """Give each hour as a weather service foretells it."""
        rng, count = np.random.default_rng(self.start.toordinal()), len(self.sun)
        hours = np.arange(count)
        times = self.start.timestamp() + HOUR * hours
        clear = 1000 * self.place.sun(times, np.zeros(count))
        day = clear > 50
        dimmed = np.clip((1 - self.sun[day] / clear[day]) / 0.75, 0, 1)
        cover = np.interp(hours, hours[day], 100 * dimmed ** (1 / 3.4))
        wrong = [np.interp(hours, hours[::6], rng.normal(size=len(hours[::6]))) for _ in range(2)]
        temperature = self.temperature + FORECAST_ERROR * wrong[0]
        cover = np.clip(cover + CLOUD_ERROR * wrong[1], 0, 100)
        return [Weather(*row) for row in np.transpose([times, temperature, cover]).tolist()]


def climate(folder: Path | None, name: str, sign: int, weekday: int, days: int) -> Climate:
    """Give January or July of a typical year, from that weekday on. Without data, draw them."""
    place, zone = PLACES[name]
    start = datetime(2027, 1 if sign > 0 else 7, 4, tzinfo=timezone(timedelta(hours=zone)))
    start += timedelta(days=(weekday - start.weekday()) % 7)
    hours = 24 * (start.timetuple().tm_yday - 1) + np.arange(24 * (days + 1))
    if folder is None:
        rng = np.random.default_rng(start.toordinal())
        spell, cover = (
            np.interp(hours, hours[::24], rng.normal(mean, spread, days + 1))
            for mean, spread in ((3 if sign > 0 else 25, 2.5), (60, 30))
        )
        swing = (3 if sign > 0 else 5) * np.cos(2 * np.pi * (hours - 15) / 24)
        times = datetime(2027, 1, 1, tzinfo=UTC).timestamp() + HOUR * (hours - zone)
        prices = 0.27 + 0.02 * np.cos(4 * np.pi * (hours - 19) / 24)
        return Climate(place, start, spell + swing, 1000 * place.sun(times, cover), prices)

    def column(file: str, number: int) -> Array:
        table = np.loadtxt(folder / "weather" / f"{file}.csv", delimiter=",", skiprows=1)
        return np.interp(hours, table[:, 0], table[:, number])

    return Climate(place, start, column(name, 1), column(name, 3), column("prices_belgium", 2))
