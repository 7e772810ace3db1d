"""The one manager of a fan."""

from dataclasses import dataclass, replace

from homeassistant.components import fan
from homeassistant.const import (
    ATTR_ENTITY_ID,
    ATTR_SUPPORTED_FEATURES,
    SERVICE_TURN_OFF,
    SERVICE_TURN_ON,
    STATE_OFF,
    STATE_ON,
)
from homeassistant.core import HomeAssistant, callback

from ..const import DOMAIN, LOGGER
from ..core.control.fan_governor import FanMemory, govern_fan
from ..core.control.holds import Situation
from ..inputs import readings
from ..inputs.clock import async_get_clock
from ..storage.store import DeviceStore


@dataclass(frozen=True, slots=True)
class FanClaim:
    """The share of its full speed at which a room wants a fan. None while its control is off."""

    share: float | None
    situation: Situation


class FanManager:
    """Runs one fan as fast as the warmest of its rooms wants."""

    def __init__(self, hass: HomeAssistant, entity_id: str, store: DeviceStore[FanMemory]) -> None:
        self._hass = hass
        self._entity_id = entity_id
        self._store = store
        self._claims: dict[str, FanClaim] = {}
        self._failing = False

    @property
    def memory(self) -> FanMemory:
        """What is remembered about the fan."""
        return self._store.memories.get(self._entity_id) or FanMemory()

    @property
    def share(self) -> float | None:
        """Of its full speed, at which it runs. None while it is unavailable."""
        state = self._hass.states.get(self._entity_id)
        known = state is not None and state.state in (STATE_ON, STATE_OFF)
        return readings.fan_share(self._hass, self._entity_id) if known else None

    @property
    def controlled(self) -> bool:
        """Whether control may set it: nobody has changed it, or started it, by hand."""
        return self.memory.controlled

    @property
    def speeds(self) -> int:
        """How many it has."""
        state = self._hass.states.get(self._entity_id)
        attributes = state.attributes if state else {}
        if not attributes.get(ATTR_SUPPORTED_FEATURES, 0) & fan.FanEntityFeature.SET_SPEED:
            return 1
        return max(1, round(100 / (readings.as_number(attributes.get("percentage_step")) or 1)))

    @callback
    def async_claim(self, room: str, claim: FanClaim | None) -> None:
        """Take a room's latest wish, or let the room go. Nothing is sent before an update."""
        if claim is None:
            self._claims.pop(room, None)
        else:
            self._claims[room] = claim

    @callback
    def async_end_hold(self) -> None:
        """Let control have the fan again."""
        self._store.async_remember(self._entity_id, replace(self.memory, held_since=None))

    @callback
    def async_update(self) -> None:
        """Decide anew, and send what is due."""
        if (share := self.share) is None:
            return
        now, claims = async_get_clock(self._hass).now(), self._claims.values()
        situation = Situation.shared([each.situation for each in claims]) if claims else Situation()
        memory = self.memory.seeing(now, share, situation)
        wishes = [each.share for each in claims if each.share is not None]
        if not wishes and memory.held_since is not None:
            # With control off, a fan that somebody has set is theirs.
            memory = replace(memory, started=False, held_since=None)
        wanted, speeds = max(wishes, default=0.0), self.speeds
        # As Home Assistant numbers speeds: the first of three is 33%, and 34% is the second.
        percentage = max(round(wanted * speeds), 1) * 100 // speeds if wanted else 0
        memory, command = govern_fan(now, percentage / 100, memory)
        self._store.async_remember(self._entity_id, memory)
        if command is not None:
            sending = self._async_send(percentage if speeds > 1 else None, on=command > 0)
            self._hass.async_create_task(sending, f"{DOMAIN} fan", eager_start=False)

    async def _async_send(self, percentage: int | None, *, on: bool) -> None:
        data: dict[str, object] = {ATTR_ENTITY_ID: self._entity_id}
        if on and percentage:
            data[fan.ATTR_PERCENTAGE] = percentage
        try:
            # First, so that no crash leaves a fan running that control no longer knows as its own.
            await self._store.async_save()
            action = SERVICE_TURN_ON if on else SERVICE_TURN_OFF
            await self._hass.services.async_call(fan.DOMAIN, action, data, blocking=True)
        except Exception as error:  # noqa: BLE001 (each fan integration raises its own kinds)
            if not self._failing:
                LOGGER.warning("%s did not take the speed: %s", self._entity_id, error)
            self._failing = True
        else:
            self._failing = False
