"""The outdoor temperature and the sun, now and in the hours ahead."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..series import HOUR, Array


@dataclass(frozen=True, slots=True)
class Weather:
    """The weather at a time, in seconds since the epoch."""

    time: float
    temperature: float
    cloud_cover: float | None = None
    """In per cent."""


@dataclass(frozen=True, slots=True)
class Place:
    """Where a home is, in degrees north and east."""

    latitude: float = 0.0
    longitude: float = 0.0

    def sun(self, times: Array, cloud_cover: Array) -> Array:
        """Give the kW/m² on level ground, after Kasten and Czeplak (1980)."""
        days = times / (24 * HOUR)
        declination = np.radians(-23.44) * np.cos(2 * np.pi * (days + 10) / 365.2422)
        hour_angle = 2 * np.pi * (days % 1 - 0.5) + np.radians(self.longitude)
        latitude = np.radians(self.latitude)
        height = np.sin(latitude) * np.sin(declination)
        height += np.cos(latitude) * np.cos(declination) * np.cos(hour_angle)
        cover = np.clip(np.nan_to_num(cloud_cover, nan=60), 0, 100) / 100
        result: Array = np.maximum(0.91 * height - 0.03, 0) * (1 - 0.75 * cover**3.4)
        return result


def outlook(
    times: Array, yesterday: Array, clouds: float, forecast: Sequence[Weather]
) -> tuple[Array, Array]:
    """Give the temperature and the cloud cover at these times, of which the first is now.

    `yesterday` holds the temperatures of the last 24 hours, evenly spaced, and `clouds` the cover
    now, or NaN. Where the forecast does not reach, yesterday repeats. What either gets wrong about
    the present fades within hours.
    """
    temperature = np.interp(times - times[0], np.linspace(0, 24 * HOUR, len(yesterday)), yesterday)
    cover = np.full(len(times), clouds)
    rows = np.array([(w.time, w.temperature, w.cloud_cover) for w in forecast], dtype=float)
    if len(rows):
        rows = rows[np.argsort(rows[:, 0])]
        reached = np.abs(times[:, None] - rows[:, 0]).min(axis=1) <= 2 * HOUR
        for values, column in ((temperature, 1), (cover, 2)):
            told = np.interp(times, rows[:, 0], rows[:, column])
            np.copyto(values, told, where=reached & np.isfinite(told))
    fading = np.exp(-(times - times[0]) / (8 * HOUR))
    return temperature + (yesterday[-1] - temperature[0]) * fading, cover
