"""The time that control goes by."""

import time
from datetime import datetime

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.singleton import singleton
from homeassistant.util import dt as dt_util

from ..const import DOMAIN

CLOCK_JUMP = 30.0
"""Seconds by which the system's clock has to move, against a steady one, to have been set."""


class Clock:
    """Seconds since the epoch that never jump, so that holds and waits keep their length.

    A Raspberry Pi has no clock of its own, and sets the time some while after it has started.
    """

    def __init__(self) -> None:
        self._epoch = dt_util.utcnow().timestamp() - time.monotonic()
        self._set_by = 0.0

    def now(self) -> float:
        """Give the time."""
        system = dt_util.utcnow().timestamp()
        jump = system - time.monotonic() - self._epoch
        self._epoch += jump
        if abs(jump) > CLOCK_JUMP:
            self._set_by += jump
        return system - self._set_by

    def of(self, moment: datetime) -> float:
        """Give the time of a moment."""
        return moment.timestamp() - self._set_by

    def moment(self, seconds: float) -> datetime:
        """Give a time as it is shown."""
        return dt_util.utc_from_timestamp(round(seconds + self._set_by))


@singleton(f"{DOMAIN}_clock")
@callback
def async_get_clock(hass: HomeAssistant) -> Clock:
    """Give the clock that all rooms and devices share."""
    return Clock()
