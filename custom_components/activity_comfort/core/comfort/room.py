"""How the people in a room feel, given what they do."""

from dataclasses import dataclass
from enum import StrEnum

from ..activity import MET, SEATED, OccupantState, RoomState
from ..activity.history import MetHistory
from ..activity.room import REMEMBERED_FOR
from ..observation import Activity
from .clothing import SEAT_CLO, Outfit, Seat
from .model import STILL_AIR, Body, Comfort, Environment, Standard, predict, predict_in_breeze
from .offset import seed_offset

CONTROL_MET = (1.0, 2.0)
"""Control adds no heat for lying down, and no more cold for hard exercise than for brisk work."""

HYSTERESIS = 0.05
"""PMV by which a room has to come back into the band: more than a thermometer's last digit."""


@dataclass(frozen=True, slots=True)
class Habits:
    """What a room's users have said about themselves."""

    default_activity: Activity = Activity.SEATED_QUIET
    seat: Seat = Seat.PADDED
    clothing_from_camera: bool = True
    band: float = 0.5
    """PMV within plus or minus this is comfortable."""
    usual_winter: float | None = None
    usual_summer: float | None = None
    """The °C at which they like the room."""
    air_speed: float = STILL_AIR
    """The m/s in the room without a fan."""


@dataclass(frozen=True, slots=True)
class Conditions:
    """What is known about a room at one moment, apart from what its camera sees."""

    environment: Environment | None
    """None without a temperature."""
    winter: bool
    usual_clo: float
    """What is worn at this time of year."""
    clo: float | None = None
    met: float | None = None
    """Reported by something other than the camera."""
    asleep: bool = False
    """Whether something other than the camera reports sleep."""
    taught: float = 0.0
    """The K that feedback has added to this season's offset."""
    between_seasons: bool = False
    """The room is being heated in summer or cooled in winter, so both usual temperatures apply."""
    breeze: float = 0.0
    """The m/s that a running fan is taken to give."""


class Source(StrEnum):
    """Where the room's metabolic rate comes from."""

    CAMERA = "camera"
    ENTITY = "entity"
    DEFAULT = "default"


class Verdict(StrEnum):
    """Where the worst-off person's PMV lies against the band."""

    TOO_WARM = "too_warm"
    TOO_COLD = "too_cold"
    COMFORTABLE = "comfortable"


@dataclass(frozen=True, slots=True)
class Assessment:
    """A room's comfort at one moment. Every vote but `standard` includes the offset."""

    source: Source
    assumed: Activity | None
    """The default activity, while it stands in for one that is not known."""
    asleep: bool
    """Whether everyone sleeps."""
    lead: Body | None
    """The person who stands for the room. None when it is vacant."""
    offset: float
    bodies: tuple[Body, ...]
    votes: tuple[Comfort, ...]
    """One of each for each person awake."""
    worst: Comfort | None
    worst_off: Body | None
    standard: Comfort | None
    """The worst-off person's vote without the offset."""
    verdict: Verdict | None
    if_occupied: Comfort | None
    sustained: tuple[Body, ...]
    """The people awake, as control sees them."""
    sitter: Body
    """The default occupant in the season's clothes, whom the usual temperature suits."""


class RoomComfort:
    """Assesses one room again and again, remembering each person's outfit."""

    def __init__(self, habits: Habits) -> None:
        self._habits = habits
        self._outfits: dict[int, Outfit] = {}
        self._reported = MetHistory()
        self._time: float | None = None
        self._verdict: Verdict | None = None

    def update(self, time: float, room: RoomState, conditions: Conditions) -> Assessment:
        """Assess the room at this time in seconds."""
        habits = self._habits
        clo = conditions.usual_clo if conditions.clo is None else conditions.clo
        default = self._default_occupant(clo)
        assumed = default if conditions.met is None else self._at_rate(conditions.met, clo)
        outfits = self._follow_outfits(time, room, clo)
        self._follow_reported_met(time, conditions.met)

        awake = [
            occupant
            for occupant in room.occupants
            if not (occupant.asleep or (conditions.asleep and occupant.lying))
        ]
        asleep = not awake and (conditions.asleep or bool(room.occupants))
        felt = {o.id: self._felt(o, outfits[o.id], assumed) for o in awake}
        bodies = list(felt.values())
        worn = {o.id: self._outfits[o.id].heading_for(clo) for o in awake}
        sustained = [self._sustained(o.sustained_met, worn[o.id]) for o in awake]
        if room.occupied is None and not asleep:
            bodies, sustained = [assumed], [self._sustained(self._reported.sustained, clo)]

        lead = bodies[0] if bodies else None
        if room.lead is not None:
            lead = felt.get(room.lead.id, lead)
        if asleep:
            lead = Body(MET[Activity.SLEEPING], outfits[room.lead.id] if room.lead else clo)

        offset = self._offset(conditions)
        votes: tuple[Comfort, ...] = ()
        worst = worst_off = standard = if_occupied = None
        if conditions.environment is not None:
            personal = conditions.environment.warmer_by(-offset)
            if_occupied = predict(personal, default)
            if votes := tuple(predict_in_breeze(personal, b, conditions.breeze) for b in bodies):
                worst = max(votes, key=lambda vote: abs(vote.pmv))
                worst_off = bodies[votes.index(worst)]
                standard = predict(conditions.environment, worst_off) if offset else worst
            self._verdict = _verdict(worst.pmv, habits.band, self._verdict) if worst else None
        source = _source(room, conditions)
        return Assessment(
            source=source,
            assumed=habits.default_activity if source is Source.DEFAULT else None,
            asleep=asleep,
            lead=lead,
            offset=offset,
            bodies=tuple(bodies),
            votes=votes,
            worst=worst,
            worst_off=worst_off,
            standard=standard,
            verdict=self._verdict if worst else None,
            if_occupied=if_occupied,
            sustained=tuple(_within_control_range(body) for body in sustained),
            sitter=_within_control_range(self._default_occupant(conditions.usual_clo)),
        )

    def _follow_outfits(self, time: float, room: RoomState, clo: float) -> dict[int, float]:
        # Somebody who steps out comes back in the same clothes.
        kept = {key: old for key, old in self._outfits.items() if time - old.time <= REMEMBERED_FOR}
        self._outfits = kept | {
            o.id: self._outfits.get(o.id) or Outfit(time) for o in room.occupants
        }
        trusted = self._habits.clothing_from_camera
        return {
            o.id: self._outfits[o.id].update(time, o.clo if trusted else None, clo)
            for o in room.occupants
        }

    def _follow_reported_met(self, time: float, met: float | None) -> None:
        if met is None:
            self._reported = MetHistory()
        elif self._time is not None:
            self._reported.add(time - self._time, met)
        self._time = time

    def _offset(self, conditions: Conditions) -> float:
        habits, air = self._habits, conditions.environment
        low, high = habits.usual_winter, habits.usual_summer
        usual = low if conditions.winter else high
        if conditions.between_seasons and air and low is not None and high is not None:
            usual = max(low, min(air.temperature, high))
        if usual is None:
            return conditions.taught
        standard = air.standard if air else Standard.ISO_7730
        seated = Environment(usual, air_speed=habits.air_speed, standard=standard)
        return seed_offset(seated, self._default_occupant(conditions.usual_clo)) + conditions.taught

    def _default_occupant(self, clo: float) -> Body:
        activity = self._habits.default_activity
        return _body(self._habits, MET[activity], clo, seated=activity in SEATED)

    def _at_rate(self, met: float, clo: float) -> Body:
        return _body(self._habits, met, clo, seated=met < MET[Activity.STANDING_RELAXED])

    def _felt(self, occupant: OccupantState, clo: float, assumed: Body) -> Body:
        if occupant.met is None:
            return _body(self._habits, assumed.met, clo, seated=bool(assumed.seat))
        return _body(self._habits, round(occupant.met, 1), clo, seated=occupant.activity in SEATED)

    def _sustained(self, met: float | None, clo: float) -> Body:
        return self._default_occupant(clo) if met is None else self._at_rate(met, clo)


def _body(habits: Habits, met: float, clo: float, *, seated: bool) -> Body:
    # Rounded as the sensors show them, so that most frames find their results cached.
    return Body(round(met, 2), round(clo, 2), SEAT_CLO[habits.seat] if seated else 0.0)


def _verdict(pmv: float, band: float, before: Verdict | None) -> Verdict:
    outside = Verdict.TOO_WARM if pmv > 0 else Verdict.TOO_COLD
    return outside if abs(pmv) > band - HYSTERESIS * (before is outside) else Verdict.COMFORTABLE


def _within_control_range(body: Body) -> Body:
    return Body(max(CONTROL_MET[0], min(body.met, CONTROL_MET[1])), body.clo, body.seat)


def _source(room: RoomState, conditions: Conditions) -> Source:
    if conditions.asleep and not room.occupants:
        return Source.ENTITY
    if room.label is not None:
        return Source.CAMERA
    return Source.DEFAULT if conditions.met is None else Source.ENTITY
