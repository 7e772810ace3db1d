"""A new room's first lessons, from what the recorder has kept about its entities."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from typing import cast

from homeassistant.components.recorder import history
from homeassistant.core import HomeAssistant, State
from homeassistant.util import dt as dt_util

from ..config.settings import Settings
from ..core.activity import RoomState
from ..core.activity.routine import DAYS_KEPT
from ..core.comfort import Environment
from ..core.comfort.clothing import clo_for_season
from ..core.comfort.room import Conditions
from ..core.comfort.season import Outdoors, winter_share
from ..core.control.room import Signals
from ..inputs import readings
from ..inputs.sources import presence_of
from ..inputs.surroundings import read_surroundings
from ..inputs.thermostats import mode_of

STEP = timedelta(minutes=5)

Recorded = Mapping[str, list[State]]
Moment = tuple[datetime, RoomState, Conditions, Signals]


def read_recorded(hass: HomeAssistant, entity_ids: list[str], end: datetime) -> Recorded:
    """Give the entities' recorded states, oldest first. For the recorder's own threads."""
    start = end - timedelta(days=DAYS_KEPT)
    found = history.get_significant_states(
        hass, start, end, entity_ids, significant_changes_only=False
    )
    return cast("Recorded", found)


def replay(
    hass: HomeAssistant, settings: Settings, presence: list[str], recorded: Recorded, end: datetime
) -> Iterator[Moment]:
    """Give what a room's controller would have been told every five minutes."""
    changes = sorted(
        (state for states in recorded.values() for state in states),
        key=lambda state: state.last_updated_timestamp,
        reverse=True,
    )
    states: dict[str, State] = {}
    outdoors, moment = Outdoors(), changes[-1].last_updated if changes else end
    while (moment := moment + STEP) < end:
        # A motion sensor may have been on and off again since the last step.
        detected: dict[str, State] = {}
        while changes and changes[-1].last_updated <= moment:
            # The recorder's own states are stand-ins that lack a domain.
            row = changes.pop()
            state = State(row.entity_id, row.state, row.attributes, validate_entity_id=False)
            states[state.entity_id] = state
            if readings.says_present(state):
                detected[state.entity_id] = state
        known = {key: state for key, state in states.items() if state.state not in readings.SILENT}
        now = dt_util.as_local(moment)
        around = read_surroundings(
            hass, settings, known.get, dict.fromkeys(settings.thermostats, 0)
        )
        outdoors = outdoors.after(now.timestamp(), around.outdoors, {})
        wintriness = outdoors.winter_share
        if wintriness is None:
            wintriness = winter_share(now.date(), hass.config.latitude)
        air = readings.temperature_of(hass, known.get(settings.temperature))
        sleep, away = (
            known.get(key or "") for key in (settings.sleep_entity, settings.away_entity)
        )
        asleep = sleep and readings.says_asleep(sleep)
        heard = [each for key in presence if (each := detected.get(key) or known.get(key))]
        conditions = Conditions(
            environment=None if air is None else Environment(air),
            winter=wintriness >= 0.5,
            usual_clo=round(clo_for_season(wintriness), 1),
            asleep=bool(asleep),
        )
        signals = Signals(
            presence=presence_of(
                [(state, readings.says_present(state)) for state in heard], awake=asleep is False
            ),
            away=bool(away and readings.says_away(away)),
            window_open=any(readings.says_on(known[k]) for k in settings.windows if k in known),
            warm_outside=outdoors.warm,
            modes=frozenset(mode_of(hass, known[k]) for k in settings.thermostats if k in known),
            measured=air is not None,
            around=around,
        )
        yield now, RoomState(), conditions, signals
