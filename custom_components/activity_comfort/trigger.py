"""Triggers for the automation editor."""

from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import HomeAssistant
from homeassistant.helpers.trigger import (
    ENTITY_STATE_TRIGGER_SCHEMA_WITH_BEHAVIOR,
    EntityTargetStateTriggerBase,
    Trigger,
    TriggerConfig,
)

from .automations.targets import (
    ACTIVITY_OPTION,
    ACTIVITY_SPECS,
    CONF_ACTIVITY,
    VERDICT_SPECS,
    with_key,
)
from .core.comfort.room import Verdict


class RoomTrigger(EntityTargetStateTriggerBase):
    """Fires when one of a room's entities takes a value."""

    # A vacant room has no verdict, and walking into a hot one is becoming too warm.
    _excluded_from_states = frozenset({STATE_UNAVAILABLE})
    _key: str

    def entity_filter(self, entities: set[str]) -> set[str]:
        """Pick the entity that is watched."""
        return with_key(self._hass, self._target, entities, self._key)


class ActivityStarted(RoomTrigger):
    """The room's activity became one of those chosen."""

    _key = "activity"
    _domain_specs = ACTIVITY_SPECS
    _schema = ENTITY_STATE_TRIGGER_SCHEMA_WITH_BEHAVIOR.extend(ACTIVITY_OPTION)

    def __init__(self, hass: HomeAssistant, config: TriggerConfig) -> None:
        super().__init__(hass, config)
        self._to_states = set(self._options[CONF_ACTIVITY])


def _became(verdict: Verdict) -> type[Trigger]:
    class Became(RoomTrigger):
        _key = "comfortable"
        _domain_specs = VERDICT_SPECS
        _to_states = {verdict.value}  # noqa: RUF012 (as the base class declares it)

    return Became


TRIGGERS = {f"became_{verdict}": _became(verdict) for verdict in Verdict} | {
    "activity_started": ActivityStarted
}


async def async_get_triggers(hass: HomeAssistant) -> dict[str, type[Trigger]]:
    """Give the triggers by name."""
    return TRIGGERS
