"""How a write to a thermostat reads in the logbook."""

from collections.abc import Callable

from homeassistant.components.logbook import (
    LOGBOOK_ENTRY_ENTITY_ID,
    LOGBOOK_ENTRY_MESSAGE,
    LOGBOOK_ENTRY_NAME,
    LazyEventPartialState,
)
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import HomeAssistant, callback

from .const import DOMAIN, EVENT_ADJUSTED
from .core.control.demand import Reason

Describer = Callable[[LazyEventPartialState], dict[str, str]]

WHY: dict[str, str] = {
    Reason.COMFORT: "for comfort in {room}",
    Reason.AT_LIMIT: "for comfort in {room}, as far as the limits allow",
    Reason.VACANT: "because {room} is vacant",
    Reason.QUIET_HOURS: "for the quiet hours of {room}",
    Reason.SLEEPING: "because everyone in {room} is asleep",
    Reason.AWAY: "because nobody is at home",
    Reason.PREHEATING: "to have {room} ready in time",
    Reason.WARM_WEATHER: "because it is warm outside",
    Reason.WINDOW_OPEN: "because a window of {room} is open",
    Reason.MANUAL_HOLD: "as chosen by hand for {room}",
    Reason.RELEASED: "because control of {room} has stopped",
}


@callback
def async_describe_events(
    hass: HomeAssistant, async_describe_event: Callable[[str, str, Describer], None]
) -> None:
    """Register the description."""

    @callback
    def describe(event: LazyEventPartialState) -> dict[str, str]:
        data = event.data
        setpoint = "–".join(f"{value:g}" for value in data["setpoint"])
        mode = data.get("hvac_mode")
        change = f"switched to {mode}" if mode else f"set to {setpoint} {data['unit']}"
        why = WHY.get(data["reason"], "for {room}").format(room=data["room"] or "its room")
        return {
            LOGBOOK_ENTRY_NAME: data["name"],
            LOGBOOK_ENTRY_MESSAGE: f"was {change} {why}",
            LOGBOOK_ENTRY_ENTITY_ID: data[ATTR_ENTITY_ID],
        }

    async_describe_event(DOMAIN, EVENT_ADJUSTED, describe)
