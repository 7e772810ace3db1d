"""What an entity last said, for while it is unavailable or late after a restart."""

from collections.abc import Callable
from dataclasses import dataclass

from homeassistant.core import HomeAssistant, State

from ..core.activity.occupancy import LONG_LOSS
from .clock import async_get_clock
from .readings import SILENT


@dataclass(frozen=True, slots=True)
class Word:
    """An entity's last answer, and since when in seconds it has given none."""

    value: bool
    silent_since: float | None = None


class LastKnown:
    """Reads entities that say yes or no, and keeps their answers in a room's store."""

    def __init__(self, hass: HomeAssistant, words: dict[str, Word]) -> None:
        self._hass = hass
        self._words = words

    def read(
        self, entity_id: str | None, says: Callable[[State], bool], *, for_good: bool = False
    ) -> bool | None:
        """Give an entity's answer, or its last one. That lapses, lest a dead sensor rule a room."""
        if entity_id is None:
            return None
        # One entity may serve as two inputs, which ask different things of it.
        key, state = f"{entity_id} {says.__name__}", self._hass.states.get(entity_id)
        if state is not None and state.state not in SILENT:
            self._words[key] = word = Word(says(state))
            return word.value
        if (last := self._words.get(key)) is None:
            return None
        now = async_get_clock(self._hass).now()
        since = min(last.silent_since or now, now)
        self._words[key] = Word(last.value, since)
        return last.value if for_good or now - since < LONG_LOSS else None
