"""Conditions for the automation editor."""

from homeassistant.core import HomeAssistant, State
from homeassistant.helpers.condition import (
    ENTITY_STATE_CONDITION_SCHEMA_ANY_ALL,
    Condition,
    ConditionConfig,
    EntityStateConditionBase,
)

from .automations.targets import (
    ACTIVITY_OPTION,
    ACTIVITY_SPECS,
    CONF_ACTIVITY,
    VERDICT_SPECS,
    with_key,
)
from .core.comfort.room import Verdict


class RoomCondition(EntityStateConditionBase):
    """Holds while one of a room's entities has a value."""

    _key: str

    def entity_filter(self, entities: set[str]) -> set[str]:
        """Pick the entity that is tested."""
        return with_key(self._hass, self._target, entities, self._key)

    def _should_include(self, _state: State) -> bool:
        """Count a room that is vacant or unavailable, so that it fails "all" too."""
        return True

    def _check_all_match_state(self, states: list[State]) -> bool:
        """Fail without any room, as after the one that was targeted has been deleted."""
        return bool(states) and super()._check_all_match_state(states)


class IsActivity(RoomCondition):
    """The room's activity is one of those chosen."""

    _key = "activity"
    _domain_specs = ACTIVITY_SPECS
    _schema = ENTITY_STATE_CONDITION_SCHEMA_ANY_ALL.extend(ACTIVITY_OPTION)

    def __init__(self, hass: HomeAssistant, config: ConditionConfig) -> None:
        super().__init__(hass, config)
        assert config.options is not None
        self._states = set(config.options[CONF_ACTIVITY])


def _is(verdict: Verdict) -> type[Condition]:
    class Is(RoomCondition):
        _key = "comfortable"
        _domain_specs = VERDICT_SPECS
        _states = {verdict.value}  # noqa: RUF012 (as the base class declares it)

    return Is


CONDITIONS = {f"is_{verdict}": _is(verdict) for verdict in Verdict} | {"is_activity": IsActivity}


async def async_get_conditions(hass: HomeAssistant) -> dict[str, type[Condition]]:
    """Give the conditions by name."""
    return CONDITIONS
