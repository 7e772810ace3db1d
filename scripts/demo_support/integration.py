"""The demo's own integration, which Home Assistant loads from copies of this file and lounge.py.

Its one action puts the lounge's made-up past into the recorder. A room that is added afterwards
learns from that as it would from a real home's history.
"""

from collections.abc import Iterator
from typing import Any

from homeassistant.const import EVENT_STATE_CHANGED, UnitOfTemperature
from homeassistant.core import Event, HomeAssistant, ServiceCall, State
from homeassistant.helpers.recorder import get_instance
from homeassistant.helpers.typing import ConfigType
from homeassistant.util import dt as dt_util

from . import lounge

DOMAIN = "comfort_demo"


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Register the action."""
    hass.services.async_register(DOMAIN, "make_up_a_past", _make_up_a_past)
    return True


async def _make_up_a_past(call: ServiceCall) -> None:
    hass, recorder = call.hass, get_instance(call.hass)
    last: dict[str, State] = {}
    for moment in lounge.made_up_past(dt_util.utcnow()):
        for entity_id, value, attributes in _states(hass, moment):
            live, old = hass.states.get(entity_id), last.get(entity_id)
            assert live is not None
            new = State(
                entity_id, value, {**live.attributes, **attributes}, last_reported=moment.time
            )
            if old is None or (old.state, old.attributes) != (new.state, new.attributes):
                last[entity_id] = new
                # Straight to the recorder: on the bus, the thermostat would act on each of them.
                change = {"entity_id": entity_id, "old_state": None, "new_state": new}
                recorder.queue_task(Event(str(EVENT_STATE_CHANGED), change))
    await recorder.async_block_till_done()


def _states(
    hass: HomeAssistant, moment: lounge.Moment
) -> Iterator[tuple[str, str, dict[str, Any]]]:
    def shown(celsius: float) -> float:
        return round(hass.config.units.temperature(celsius, UnitOfTemperature.CELSIUS), 1)

    thermostat = {
        "temperature": shown(moment.setpoint),
        "current_temperature": None,
        "hvac_action": "heating" if moment.heating else "idle",
    }
    yield lounge.THERMOSTAT, "heat", thermostat
    yield lounge.THERMOMETER, str(shown(moment.temperature)), {}
    yield lounge.PRESENCE, "on" if moment.occupied else "off", {}
    yield lounge.WEATHER, "cloudy", {}
