"""Triggers for the automation editor."""

from homeassistant.const import ATTR_RESTORED, STATE_UNAVAILABLE
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, State, callback
from homeassistant.helpers.target import (
    TargetStateChangedData,
    async_track_target_selector_state_change_event,
)
from homeassistant.helpers.trigger import (
    ENTITY_STATE_TRIGGER_SCHEMA_WITH_BEHAVIOR,
    EntityTargetStateTriggerBase,
    Trigger,
    TriggerActionRunner,
    TriggerConfig,
    TriggerNotTriggeredReporter,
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
    _excluded_from_states = frozenset()
    _key: str

    def __init__(self, hass: HomeAssistant, config: TriggerConfig) -> None:
        super().__init__(hass, config)
        self._before_gap: dict[str, State] = {}

    async def async_attach_runner(
        self,
        run_action: TriggerActionRunner,
        did_not_trigger: TriggerNotTriggeredReporter | None = None,
    ) -> CALLBACK_TYPE:
        """Watch the target, and note what each entity was before it became unavailable."""

        @callback
        def note(change: TargetStateChangedData) -> None:
            old = change.state_change_event.data["old_state"]
            if old and old.state != STATE_UNAVAILABLE:
                self._before_gap[old.entity_id] = old

        stop_noting = await async_track_target_selector_state_change_event(
            self._hass, self._target, note, self.entity_filter
        )
        stop_watching = await super().async_attach_runner(run_action, did_not_trigger)

        @callback
        def stop() -> None:
            stop_noting()
            stop_watching()

        return stop

    def is_valid_transition(self, from_state: State, to_state: State) -> bool:
        """Judge a change across a gap by what came before the gap."""
        before: State | None = from_state
        if from_state.state == STATE_UNAVAILABLE:
            # Loading a room is no news.
            reloaded = from_state.attributes.get(ATTR_RESTORED)
            before = None if reloaded else self._before_gap.get(from_state.entity_id)
        return before is not None and super().is_valid_transition(before, to_state)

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
