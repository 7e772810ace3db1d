"""Moves a recommendation from what suits people now to what will suit them as the room follows."""

from dataclasses import replace

from ..activity import RoomState
from ..comfort import Body, Environment
from ..comfort.room import Assessment, Conditions, Habits, control_body
from ..comfort.solver import temperature_for
from ..observation import Activity
from .demand import Signals
from .experience import Experience
from .outlook import HORIZONS, STEP, Outlook, best_setpoint
from .recommendation import Recommendation, Span, usual_ceiling
from .response import Reading, Response, Stopwatch
from .spells import Spell, Spells

DOUBT = 0.5
"""The most PMV by which someone's clothing is misjudged. The typical error is 0.4 of that."""

FLOOR = 0.4
"""How far towards the band's cold edge anyone is left. Cold walls take hours to undo."""

WORKOUT = 20 * 60.0
LIKELY = 0.6
"""A workout that is this likely to go on for so many seconds is given a cooler room."""


class Anticipation:
    """Learns one room, and chooses its setpoint for the season."""

    def __init__(self, habits: Habits, experience: Experience) -> None:
        self.experience = experience
        self._habits = habits
        self._spells = Spells()
        self._stopwatch = Stopwatch()
        self._held: float | None = None
        """The last choice, less the personal offset, so that feedback always moves it."""

    def learn(self, time: float, room: RoomState, conditions: Conditions, signals: Signals) -> None:
        """Take in how things are at this time in seconds."""
        known, winter = self.experience, conditions.winter
        doing = {o.id: o.activity for o in room.occupants if o.activity and not o.asleep}
        if room.occupied is None:
            self._spells.interrupt()
        lengths = self._spells.update(known.lengths, time, doing)
        response = self._response(conditions)
        if conditions.environment is None or signals.window_open or not signals.measured:
            self._stopwatch.interrupt()
        else:
            reading = Reading(time, conditions.environment.temperature, signals.setpoint)
            response = self._stopwatch.update(response, reading, in_use=bool(doing))
        seasons = (response, known.summer) if winter else (known.winter, response)
        self.experience = Experience(lengths, *seasons)

    def rest(self) -> None:
        """Choose afresh next time, because the thermostat has been given something else."""
        self._held = None

    def improve(
        self, steady: Recommendation, assessment: Assessment, conditions: Conditions
    ) -> Recommendation:
        """Replace the season's end of a recommendation, if the camera sees anyone awake."""
        if conditions.environment is None or not assessment.outfits:
            self.rest()
            return steady
        habits, winter, offset = self._habits, conditions.winter, assessment.offset
        response, environment = self._response(conditions), conditions.environment
        # A radiant sensor measures the walls, and a usual temperature allows for them.
        usual = habits.usual_winter if winter else habits.usual_summer
        shift = offset + (response.lag if usual is None and environment.radiant is None else 0.0)

        people, floors, ceilings = [], [], []
        for person, clo in assessment.outfits.items():
            spell = self._spells.current.get(person)
            body = control_body(habits, spell.activity if spell else habits.default_activity, clo)
            people.append(self._outlook(environment, body, spell, shift))
            # Counting minutes must not sacrifice the least active, nor give up on the most.
            floors.append(_at(environment, body, -FLOOR * habits.band, offset))
            if spell and self._is_workout(spell):
                ceilings.append(_at(environment, body, 0.0, offset))

        limits = steady.limits.heating if winter else steady.limits.cooling
        top = limits.clamp(usual_ceiling(habits, conditions)) if winter else limits.high
        low = Span(limits.low, top).clamp(max(floors))
        allowed = Span(low, Span(low, top).clamp(min(ceilings, default=top)))
        held = None if self._held is None else limits.clamp(round(self._held + offset, 6))
        air = environment.temperature
        best = best_setpoint(people, air, response, allowed, held, heating=winter)
        self._held = best - offset

        # At a limit, the ideal beyond it stays, so that the status can tell.
        ideal = steady.ideal_heating if winter else steady.ideal_cooling
        best = ideal if limits.clamp(ideal) == best else best
        return replace(
            steady,
            ideal_heating=best if winter else min(steady.ideal_heating, best),
            ideal_cooling=max(steady.ideal_cooling, best) if winter else best,
            tolerance=0.0,
        )

    def _response(self, conditions: Conditions) -> Response:
        return self.experience.winter if conditions.winter else self.experience.summer

    def _is_workout(self, spell: Spell) -> bool:
        exercising = spell.activity is Activity.EXERCISING
        return exercising and spell.chance(WORKOUT, self.experience.lengths) >= LIKELY

    def _outlook(
        self, environment: Environment, body: Body, spell: Spell | None, shift: float
    ) -> Outlook:
        habits, lengths = self._habits, self.experience.lengths

        def band(of: Body) -> Span:
            edges = (-habits.band, habits.band)
            return Span(*(temperature_for(environment, [of], edge) + shift for edge in edges))

        afterwards = band(control_body(habits, habits.default_activity, body.clo))
        return Outlook(
            now=band(body),
            afterwards=afterwards,
            chances=tuple(spell.chance(ahead, lengths) if spell else 0.0 for ahead, _ in HORIZONS),
            doubt=max(DOUBT * (afterwards.high - afterwards.low) / (2 * habits.band), STEP),
        )


def _at(environment: Environment, body: Body, pmv: float, offset: float) -> float:
    """Give the setpoint that comes nearest to a PMV."""
    return STEP * round((temperature_for(environment, [body], pmv) + offset) / STEP)
