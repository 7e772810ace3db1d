"""One room's whole chain after the activity decision: who is there in, a demand out."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from ..activity import RoomState
from ..activity.occupancy import DAY, VACANCY_DELAY, Occupancy, Presence, QuietHours
from ..comfort.adjustment import adjustment
from ..comfort.room import Assessment, Conditions, Habits, RoomComfort
from ..comfort.solver import temperature_for
from .demand import Demand, Reason
from .dial import Dial, Preset
from .holds import Situation
from .targets import Limits, Side, Targets, Temperatures
from .thermostat import SAME, SHORTFALL, Mode, leading_side

MAX_EXTRA = 1.5
"""K of heating or cooling that the adjustment may add."""


class Strategy(StrEnum):
    """How comfort is weighed against energy."""

    COMFORT = "comfort"
    ECONOMY = "economy"


@dataclass(frozen=True, slots=True)
class Preferences:
    """All that a room's users have chosen about comfort and control."""

    habits: Habits = field(default_factory=Habits)
    temperatures: Temperatures = field(default_factory=Temperatures)
    limits: Limits = field(default_factory=Limits)
    quiet_hours: QuietHours = field(default_factory=QuietHours)
    strategy: Strategy = Strategy.COMFORT


@dataclass(frozen=True, slots=True)
class Signals:
    """What bears on control, but not on comfort."""

    presence: Presence = field(default_factory=Presence)
    scheduled: bool | None = None
    """Whether the room's schedule is on. None without one."""
    schedule_edge: float | None = None
    """When that next changes, in seconds."""
    away: bool = False
    window_open: bool = False
    warm_outside: bool = False
    modes: frozenset[Mode] = frozenset()
    """What the room's thermostats are set to do."""
    measured: bool = True
    """There is a temperature that is recent enough to act on."""
    starting: bool = False
    """Fresh data is still to come."""


@dataclass(frozen=True, slots=True)
class Phase:
    """The facts whose every change is a transition, which ends holds."""

    in_use: bool | None
    quiet: bool
    scheduled: bool | None
    away: bool


@dataclass(frozen=True, slots=True)
class RoomMemory:
    """What a room's controller has to keep across restarts. Times are in seconds."""

    occupancy: Occupancy = field(default_factory=Occupancy)
    phase: Phase | None = None
    transition: float = 0.0
    away_changed: float = 0.0
    """When the away entity last went on or off."""
    schedule_changed: float = 0.0
    dial: Dial | None = None


@dataclass(frozen=True, slots=True)
class Outcome:
    """Who is in a room, how they feel, and what it asks for."""

    room: RoomState
    """What the camera shows, with what else is known about who is there."""
    occupied: bool | None
    assessment: Assessment
    adjustment: float
    """In K, for the side that matters at present."""
    comfort: Targets
    """The usual temperature with the adjustment and feedback, before the limits."""
    recommendation: Targets | None
    """The same within the limits, while somebody is there and awake."""
    preset: Preset | None
    """Which of the room's temperatures is in force. None for one that was dialled."""
    targets: Targets
    """Those that are in force, even while the demand has to leave the thermostats alone."""
    demand: Demand


class RoomController:
    """Decides for one room again and again. Home Assistant and the simulator both run this."""

    def __init__(self, preferences: Preferences, memory: RoomMemory | None = None) -> None:
        self._preferences = preferences
        self._comfort = RoomComfort(preferences.habits)
        self.memory = memory or RoomMemory()

    def set_dial(self, dial: Dial | None) -> None:
        """Take a choice from the room's climate entity, or end the one in force."""
        self.memory = replace(self.memory, dial=dial)

    def forget_camera(self) -> None:
        """Go on as a room without a camera, because it has been switched off or taken away."""
        slept_in = self.memory.occupancy.slept_in
        self.memory = replace(self.memory, occupancy=Occupancy(slept_in=slept_in))

    def update(
        self, time: float, now: datetime, room: RoomState, conditions: Conditions, signals: Signals
    ) -> Outcome:
        """Decide at this time in seconds, which is `now` on the room's clock."""
        chosen = self._preferences
        self._follow(time, now, room, signals)
        situation = self._situation(time, now, signals)
        occupied = self._occupied(room, signals)
        if not room.occupants:
            unused = occupied is False or (occupied is None and signals.scheduled is False)
            room = RoomState(False if unused else None)

        winter = conditions.winter and not signals.warm_outside
        side = leading_side(signals.modes, winter=winter)
        if side is not leading_side(frozenset(), winter=conditions.winter):
            conditions = replace(conditions, between_seasons=not signals.warm_outside)
        assessment = self._comfort.update(time, room, conditions)
        adjusted = self._adjustments(assessment, conditions)
        comfort = chosen.temperatures.usual.moved(
            adjusted.heating + conditions.taught, adjusted.cooling + conditions.taught
        )
        preset: Preset | None
        preset, reason, targets = self._planned(time, now, assessment, signals, comfort)
        heating_rests, until = signals.warm_outside, self._until(now, reason, situation, signals)
        if heating_rests:
            targets = replace(targets, heating=min(targets.heating, self._vacant.heating))
        if held := self._held(time, situation, comfort, targets, side):
            preset, reason, targets, until = held
            heating_rests = False
        targets = targets.with_side(side, targets[side])

        air = conditions.environment
        limited = (s for s in Side if abs(chosen.limits.clamp(comfort)[s] - comfort[s]) > SHORTFALL)
        demand = Demand(
            reason=reason,
            targets=targets,
            resting=preset not in (Preset.COMFORT, None),
            side=side,
            limits=chosen.limits,
            limited=frozenset(limited if preset is Preset.COMFORT else ()),
            heating_rests=heating_rests,
            temperature=air.temperature if air and signals.measured else None,
            until=until,
            situation=situation,
        )
        if signals.window_open:
            targets = self._away.thriftier(targets)
            demand = replace(demand, reason=Reason.WINDOW_OPEN, targets=targets, resting=True)
            demand = replace(demand, until=None, limited=frozenset())
        if signals.starting:
            demand = replace(demand, reason=Reason.STARTING, targets=None, until=None)
        elif not signals.measured and not held:
            demand = replace(demand, reason=Reason.NO_TEMPERATURE, targets=None, until=None)
        return Outcome(
            room=room,
            occupied=occupied,
            assessment=assessment,
            adjustment=adjusted[side],
            comfort=comfort,
            recommendation=self._recommendation(comfort, assessment, conditions, signals),
            preset=preset,
            targets=targets,
            demand=demand,
        )

    @property
    def _vacant(self) -> Targets:
        return self._preferences.temperatures.vacant

    @property
    def _away(self) -> Targets:
        return self._preferences.temperatures.away.thriftier(self._vacant)

    def _follow(self, time: float, now: datetime, room: RoomState, signals: Signals) -> None:
        """Bring occupancy up to date, and note any transition."""
        memory, hours = self.memory, self._preferences.quiet_hours
        quiet = now.time() in hours
        occupancy = memory.occupancy.after(
            time, room, signals.presence, hours.progress(now) if quiet else None
        )
        phase = Phase(occupancy.in_use, quiet, signals.scheduled, signals.away)
        before = memory.phase or phase
        # An arrival or a leaving dates from its first sign, so that it spares a hold made since.
        changes = [min(memory.transition, time)]
        if None not in (before.in_use, phase.in_use) and before.in_use != phase.in_use:
            changes.append(occupancy.since)
        if replace(before, in_use=phase.in_use) != phase:
            changes.append(time)
        fresh = memory.phase is None
        self.memory = RoomMemory(
            occupancy=occupancy,
            phase=phase,
            transition=max(changes),
            away_changed=time if fresh or before.away != phase.away else memory.away_changed,
            schedule_changed=(
                time if fresh or before.scheduled != phase.scheduled else memory.schedule_changed
            ),
            dial=memory.dial,
        )

    def _situation(self, time: float, now: datetime, signals: Signals) -> Situation:
        memory = self.memory
        occupancy, edge = memory.occupancy, self._preferences.quiet_hours.next_edge(now)
        by_schedule = occupancy.in_use is None and signals.scheduled is not None
        empty = [
            since
            for since, holds in (
                (memory.away_changed, signals.away),
                (occupancy.since, occupancy.in_use is False),
                (memory.schedule_changed, by_schedule and not signals.scheduled),
            )
            if holds
        ]
        coming = (None if edge is None else time + edge, signals.schedule_edge)
        return Situation(
            can_tell=occupancy.in_use is not None or by_schedule or signals.away,
            attended=not empty and (occupancy.present or by_schedule),
            empty_since=min(empty, default=None),
            transition=memory.transition,
            next_transition=min((each for each in coming if each and each > time), default=None),
        )

    def _occupied(self, room: RoomState, signals: Signals) -> bool | None:
        presence = signals.presence
        if room.occupied or presence.sensed or presence.home:
            return True
        if room.occupied is False or presence.sensed is presence.home is None:
            return room.occupied
        # A motion sensor that rests says little about somebody who sits.
        return self.memory.occupancy.in_use

    def _adjustments(self, assessment: Assessment, conditions: Conditions) -> Targets:
        if (air := conditions.environment) is None:
            return Targets(0.0, 0.0)
        habits = self._preferences.habits
        # A fan spares cooling, and is no reason to heat.
        return Targets(
            round(min(adjustment(air, assessment, habits, fan=False), MAX_EXTRA), 1),
            round(max(adjustment(air, assessment, habits, fan=True), -MAX_EXTRA), 1),
        )

    def _recommendation(
        self, comfort: Targets, assessment: Assessment, conditions: Conditions, signals: Signals
    ) -> Targets | None:
        chosen, air = self._preferences, conditions.environment
        if air is None or not assessment.sustained:
            return None
        if not signals.modes and chosen.habits.usual_winter is chosen.habits.usual_summer is None:
            # A room that only measures, and was given no usual temperature, goes by the standard.
            neutral = temperature_for(air, [assessment.sitter])
            usual = chosen.temperatures.usual
            comfort = comfort.moved(neutral - usual.heating, neutral - usual.cooling)
        return chosen.limits.clamp(comfort)

    def _planned(
        self, time: float, now: datetime, assessment: Assessment, signals: Signals, comfort: Targets
    ) -> tuple[Preset, Reason, Targets]:
        """Choose among the room's temperatures by who is there."""
        chosen, memory = self._preferences, self.memory
        occupancy, night = memory.occupancy, chosen.temperatures.night
        quiet = now.time() in chosen.quiet_hours
        unused = self._vacant.thriftier(night) if quiet else self._vacant
        # Coming home starts the day with nobody anew.
        since_away = time - memory.away_changed
        if signals.away:
            left_for = max(since_away, occupancy.empty_for(time))
            if left_for >= DAY:
                return Preset.AWAY, Reason.AWAY, self._away
            return Preset.ECO, Reason.AWAY, unused
        if min(occupancy.empty_for(time), since_away) >= DAY:
            return Preset.AWAY, Reason.AWAY, self._away
        if assessment.asleep and (quiet or not occupancy.sighting):
            return Preset.SLEEP, Reason.SLEEPING, night

        by_schedule = occupancy.in_use is None and signals.scheduled is not None
        if (signals.scheduled if by_schedule else occupancy.in_use) is False:
            left = memory.schedule_changed if by_schedule else occupancy.since
            # Few sensors see a sleeper, so a room that was in use tonight may still be.
            tonight = quiet and time - left < chosen.quiet_hours.elapsed(now) + VACANCY_DELAY
            # A new room dates its vacancy from its start, which is also its first word on away.
            if tonight and left > memory.away_changed:
                return Preset.SLEEP, Reason.VACANT, night
            return Preset.ECO, Reason.VACANT, unused
        if quiet and not by_schedule and time >= occupancy.up_until:
            return Preset.SLEEP, Reason.QUIET_HOURS, night
        reason = Reason.SLEEPING if assessment.asleep else Reason.COMFORT
        return Preset.COMFORT, reason, chosen.limits.clamp(comfort)

    def _until(
        self, now: datetime, reason: Reason, situation: Situation, signals: Signals
    ) -> float | None:
        """Give when the clock ends a reason, unless that depends on what people do."""
        if reason is Reason.AWAY:
            return None
        if self.memory.occupancy.in_use is None and signals.scheduled is not None:
            return signals.schedule_edge
        by_day = reason is Reason.COMFORT and now.time() not in self._preferences.quiet_hours
        return situation.next_transition if by_day or reason is Reason.QUIET_HOURS else None

    def _held(
        self, time: float, situation: Situation, comfort: Targets, planned: Targets, side: Side
    ) -> tuple[Preset | None, Reason, Targets, float | None] | None:
        """Give what the room's dial holds it at, and end that hold when its time has come."""
        if (dial := self.memory.dial) is None:
            return None
        chosen, occupancy = self._preferences, self.memory.occupancy
        if dial.preset is Preset.AWAY:
            if dial.off or not (occupancy.in_use and occupancy.since > dial.since):
                return Preset.AWAY, Reason.AWAY, self._away, None
        else:
            presets = {Preset.ECO: self._vacant, Preset.SLEEP: chosen.temperatures.night}
            presets[Preset.COMFORT] = chosen.limits.clamp(comfort)
            targets = dial.targets or presets[dial.preset or Preset.COMFORT]
            costly = side.sign * (targets[side] - planned[side]) > -SAME
            until = situation.end_of_hold(min(dial.since, time), costly=costly)
            if until is None or time < until:
                return dial.preset, Reason.MANUAL_HOLD, targets, until
        self.set_dial(None)
        return None
