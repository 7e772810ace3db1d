"""The event that tells automations when a room is worth acting on."""

from homeassistant.const import ATTR_DEVICE_ID, CONF_TYPE
from homeassistant.core import callback

from .const import EVENT_CHANGED
from .coordinator import RoomCoordinator
from .core.control.demand import Demand

NOTABLE_CHANGE = 0.25
"""K by which a recommendation has to move before it is announced again."""


class Announcer:
    """Compares each report of a room with what was last announced."""

    def __init__(self, room: RoomCoordinator, device_id: str) -> None:
        self._room = room
        self._device_id = device_id
        self._comfortable = room.data.assessment.comfortable
        self._demand = room.data.demand

    @callback
    def async_on_report(self) -> None:
        """Fire an event for each kind of change."""
        report = self._room.data
        was_comfortable, self._comfortable = self._comfortable, report.assessment.comfortable
        if self._comfortable is False and was_comfortable is not False:
            self._async_fire("left_band")
        if _differs(report.demand, self._demand):
            self._demand = report.demand
            self._async_fire("recommendation_changed")

    @callback
    def _async_fire(self, kind: str) -> None:
        data = {ATTR_DEVICE_ID: self._device_id, CONF_TYPE: kind}
        self._room.hass.bus.async_fire(EVENT_CHANGED, data)


def _differs(one: Demand, other: Demand) -> bool:
    new, old = one.recommendation, other.recommendation
    if new is None or old is None:
        return one != other
    return max(abs(new.heating - old.heating), abs(new.cooling - old.cooling)) >= NOTABLE_CHANGE
