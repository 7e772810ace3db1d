"""One room's whole chain after the activity decision: who is there in, a demand out."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime

from ..activity import RoomState
from ..activity.occupancy import DAY, HOUR, VACANCY_DELAY, Occupancy
from ..comfort.adjustment import adjustment
from ..comfort.room import Assessment, Conditions, RoomComfort
from ..comfort.solver import temperature_for
from .briefing import Briefing
from .demand import Demand, Reason
from .dial import Dial, Preset
from .holds import Situation
from .inputs import STRATEGIES, Preferences, Signals, Strategy
from .plan import make_plan
from .planner import Learnt, Planner
from .targets import Side, Targets
from .thermostat import SAME, SHORTFALL, leading_side

__all__ = [
    "Outcome",
    "Preferences",
    "RoomController",
    "RoomMemory",
    "Signals",
    "Strategy",
    "learn_from",
]

MAX_EXTRA = 1.5
"""K of heating or cooling that the adjustment may add."""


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
    quick_demand: Demand
    """For the quick one of two heat sources. In any other room it is the same."""
    fan: float
    """The share of their full speed at which the room's fans should run."""


class RoomController:
    """Decides for one room again and again. Home Assistant and the simulator both run this."""

    def __init__(
        self,
        preferences: Preferences,
        memory: RoomMemory | None = None,
        learnt: Learnt | None = None,
    ) -> None:
        self._preferences = preferences
        self._comfort = RoomComfort(preferences.habits)
        self.memory = memory or RoomMemory()
        self.planner = Planner(preferences.quiet_hours, STRATEGIES[preferences.strategy][0], learnt)

    def set_dial(self, dial: Dial | None) -> None:
        """Take a choice from the room's climate entity, or end the one in force."""
        self.memory = replace(self.memory, dial=dial)

    def keep_up(self, time: float) -> None:
        """Count somebody as up for an hour, because they have complained in quiet hours."""
        occupancy = replace(self.memory.occupancy, up_until=time + HOUR)
        self.memory = replace(self.memory, occupancy=occupancy)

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
        if signals.fan is not None:
            conditions = replace(conditions, breeze=signals.fan.breeze)
        assessment = self._comfort.update(time, room, conditions)
        briefing = Briefing(
            time, now, chosen, self.memory.occupancy, assessment, conditions, signals
        )
        credit = briefing.fan_credit() if situation.can_tell else 0.0
        adjusted = self._adjustments(assessment, conditions, credit)
        usual = chosen.temperatures.usual.moved(conditions.taught, conditions.taught + credit)
        comfort = usual.moved(adjusted.heating, adjusted.cooling)
        preset: Preset | None
        preset, reason, targets = self._reacting(time, now, assessment, signals, comfort)
        heating_rests, until = signals.warm_outside, self._until(now, reason, situation, signals)
        if heating_rests:
            targets = replace(targets, heating=min(targets.heating, self._vacant.heating))
        fan = briefing.fan_speed(room, preset, side)
        moment = briefing.moment(
            preset, briefing.goals(side, preset, targets, usual), self.memory.dial
        )
        self.planner.observe(moment)
        if held := self._held(time, situation, comfort, targets, side):
            preset, reason, targets, until = held
            heating_rests = False
        targets = targets.with_side(side, targets[side])

        limited = (s for s in Side if abs(chosen.limits.clamp(comfort)[s] - comfort[s]) > SHORTFALL)
        reacting = Demand(
            reason=reason,
            targets=targets,
            resting=preset not in (Preset.COMFORT, None),
            side=side,
            limits=chosen.limits,
            limited=frozenset(limited if preset is Preset.COMFORT else ()),
            heating_rests=heating_rests,
            temperature=moment.temperature,
            until=until,
            situation=situation,
        )
        planned = self.planner.follow(reacting, held=held is not None)
        demand = quick = self._interrupted(planned, signals, held=held is not None)
        if signals.two_sources and side is Side.HEATING:
            quick = self._interrupted(reacting, signals, held=held is not None)
        targets = planned.targets or targets
        return Outcome(
            room=room,
            occupied=occupied,
            assessment=assessment,
            adjustment=adjusted[side],
            comfort=comfort,
            recommendation=self._recommendation(comfort, assessment, conditions, signals),
            preset=preset,
            targets=self._away.thriftier(targets) if signals.window_open else targets,
            demand=demand,
            quick_demand=quick,
            fan=fan,
        )

    def _interrupted(self, demand: Demand, signals: Signals, *, held: bool) -> Demand:
        """Give way to an open window, and to a lack of data."""
        if signals.window_open and demand.targets is not None:
            targets = self._away.thriftier(demand.targets)
            demand = replace(demand, reason=Reason.WINDOW_OPEN, targets=targets, resting=True)
            demand = replace(demand, until=None, limited=frozenset())
        if signals.starting:
            return replace(demand, reason=Reason.STARTING, targets=None, until=None)
        if not signals.measured and not held:
            return replace(demand, reason=Reason.NO_TEMPERATURE, targets=None, until=None)
        return demand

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

    def _adjustments(
        self, assessment: Assessment, conditions: Conditions, credit: float
    ) -> Targets:
        if (air := conditions.environment) is None:
            return Targets(0.0, 0.0)
        habits = self._preferences.habits
        # A breeze spares cooling, and is no reason to heat. Effort may take a fan's credit back.
        return Targets(
            round(min(adjustment(air, assessment, habits, fan=False), MAX_EXTRA), 1),
            round(max(adjustment(air, assessment, habits, fan=not credit), -MAX_EXTRA - credit), 1),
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

    def _reacting(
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
        # A room that has lost its sensors goes by its routine.
        if occupancy.in_use is None and not by_schedule and self.planner.expects_nobody:
            return Preset.ECO, Reason.VACANT, unused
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


def learn_from(
    preferences: Preferences,
    past: Iterable[tuple[datetime, RoomState, Conditions, Signals]],
    plan_from: datetime | None = None,
) -> Learnt:
    """Live through recorded history, oldest first, in steps of at most a quarter of an hour.

    From `plan_from` on it also plans as if control were off, so that gains can tell what control
    would have done. This takes a few seconds, and touches no controller that is in use.
    """
    controller = RoomController(preferences)
    planner = controller.planner
    for now, room, conditions, signals in past:
        around = replace(signals.around, controlling=False)
        controller.update(now.timestamp(), now, room, conditions, replace(signals, around=around))
        if plan_from is not None and now >= plan_from and planner.due:
            request = planner.request()
            planner.accept(request, make_plan(request))
    return planner.learnt
