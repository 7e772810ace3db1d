"""Puts one update of a room into the terms of its planner and of its fan."""

from dataclasses import dataclass, replace
from datetime import datetime

from ..activity import RoomState
from ..activity.occupancy import DAY, Occupancy
from ..comfort.room import Assessment, Conditions, Verdict
from .dial import Dial, Preset
from .fan import choose_speed, cooling_credit, is_active
from .goal import Goal
from .inputs import STRATEGIES, Preferences, Signals
from .plan import Use
from .planner import Moment
from .targets import Side, Targets
from .thermostat import SIDES, Mode


@dataclass(frozen=True, slots=True)
class Briefing:
    """All that is known at one update. A `preset` is the one that who is there calls for."""

    time: float
    now: datetime
    chosen: Preferences
    occupancy: Occupancy
    assessment: Assessment
    conditions: Conditions
    signals: Signals

    @property
    def _usual(self) -> Targets:
        return self.chosen.temperatures.usual.moved(self.conditions.taught, self.conditions.taught)

    def fan_credit(self) -> float:
        """Give the K by which the room's fan raises its cooling target."""
        if (fan := self.signals.fan) is None or not fan.controlled:
            return 0.0
        if fan.share == 1 and any(map(is_active, self.assessment.bodies)):
            # The fan has no more to give, so it is the air conditioner's turn.
            return 0.0
        air_speed = self.chosen.habits.air_speed
        return cooling_credit(self._usual.cooling, air_speed, self.assessment.sitter)

    def fan_speed(self, room: RoomState, preset: Preset, side: Side) -> float:
        """Give the share of its full speed at which the fan should run."""
        signals, visit, air = self.signals, self.occupancy.visit, self.conditions.environment
        if signals.fan is None or air is None or signals.away or not signals.measured:
            return 0.0
        if room.occupants:
            # It answers sooner than a thermostat, but not to somebody who passes through.
            staying = visit is not None and (visit.staying or self.time - visit.start >= 120)
            wanted = staying and not any(occupant.asleep for occupant in room.occupants)
        else:
            wanted = preset is Preset.COMFORT and bool(self.occupancy.in_use or signals.scheduled)
        still = replace(air, air_speed=self.chosen.habits.air_speed)
        return choose_speed(
            still.warmer_by(-self.assessment.offset),
            self.assessment.bodies if wanted else (),
            signals.fan,
            heating=side is Side.HEATING and not signals.warm_outside,
        )

    def goals(
        self, leading: Side, preset: Preset, targets: Targets, usual: Targets
    ) -> tuple[Goal, ...]:
        """Give what to plan for: each side that a thermostat is set to, the leading one last."""
        chosen, signals, in_use = self.chosen, self.signals, preset is Preset.COMFORT
        sides = {SIDES[mode] for mode in signals.modes & SIDES.keys()}
        if Mode.HEAT_COOL in signals.modes:
            sides = set(Side)
        elif signals.modes and not sides:
            sides = {leading}
        if signals.warm_outside:
            sides.discard(Side.HEATING)
        usual = chosen.limits.clamp(usual)
        adjusted = targets if in_use else usual
        if signals.two_sources:
            adjusted = replace(adjusted, heating=usual.heating)
        by_day = targets if preset is Preset.AWAY else chosen.temperatures.vacant
        tonight = preset is Preset.AWAY or (not in_use and self.now.time() in chosen.quiet_hours)
        by_night = targets if tonight else chosen.temperatures.night
        return tuple(
            Goal(
                side=side,
                usual=usual[side],
                adjusted=adjusted[side],
                resting=(by_day if in_use else targets)[side],
                by_day=by_day[side],
                by_night=by_night[side],
                limits=chosen.limits[side],
                slack=STRATEGIES[chosen.strategy][1],
            )
            for side in sorted(sides, key=lambda side: side is leading)
        )

    def moment(self, preset: Preset, goals: tuple[Goal, ...], dial: Dial | None) -> Moment:
        """Give what the planner records and plans from."""
        signals, assessment, air = self.signals, self.assessment, self.conditions.environment
        in_use, known = preset is Preset.COMFORT, self.occupancy.in_use is not None
        presumed = in_use and not known and signals.scheduled is None
        edge = self.chosen.quiet_hours.next_edge(self.now) or DAY
        holiday = signals.away and preset is Preset.AWAY
        worst = assessment.worst if in_use else None
        return Moment(
            time=self.time,
            now=self.now,
            use=Use(
                in_use=in_use,
                expected=not signals.away and not (dial and dial.preset is Preset.AWAY),
                presumed_until=self.now.timestamp() + edge if presumed else None,
                # A schedule knows nothing of holidays.
                follows_schedule=preset is not Preset.AWAY,
            ),
            goals=goals,
            usual=self._usual,
            around=signals.around,
            temperature=air.temperature if air and signals.measured else None,
            undisturbed=not (signals.window_open or (signals.two_sources and in_use)),
            up=in_use if known and not holiday and not signals.starting else None,
            visit=self.occupancy.visit,
            pmv=worst.pmv if worst else None,
            comfortable=assessment.verdict is Verdict.COMFORTABLE if worst else None,
        )
