"""What a room asks of its thermostats, whatever kind they are."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from statistics import fmean

from .holds import Situation
from .targets import Limits, Side, Span, Targets


class Reason(StrEnum):
    """Why a thermostat has its setpoint. What most needs attention comes first."""

    REFUSED = "refused"
    UNAVAILABLE = "unavailable_thermostat"
    OUT_OF_RANGE = "out_of_range"
    NO_TEMPERATURE = "no_temperature"
    UNCONFIRMED = "unconfirmed"
    WRITE_LIMIT = "write_limit"
    MANUAL_HOLD = "manual_hold"
    PRESET = "preset"
    AT_LIMIT = "at_limit"
    SETTLING = "settling"
    COMFORT = "comfort"
    UP_TO_DATE = "up_to_date"
    PREHEATING = "preheating"
    UNATTENDED = "unattended"
    WARM_WEATHER = "warm_weather"
    WINDOW_OPEN = "window_open"
    STARTING = "starting"
    AWAY = "away"
    SLEEPING = "sleeping"
    QUIET_HOURS = "quiet_hours"
    VACANT = "vacant"
    RELEASED = "released"
    UNSUPPORTED = "unsupported"
    OFF = "off"


@dataclass(frozen=True, slots=True)
class Demand:
    """A room's targets, and what a thermostat needs to know to follow them."""

    reason: Reason
    targets: Targets | None = None
    """None leaves the setpoint as it is."""
    resting: bool = False
    """The targets are the vacant, night or away temperature, and nobody's comfort."""
    side: Side = Side.HEATING
    """The target that matters at present."""
    limits: Limits = field(default_factory=Limits)
    limited: frozenset[Side] = frozenset()
    """The targets that the limits hold back."""
    heating_rests: bool = False
    """The weather is too warm for heating."""
    temperature: float | None = None
    """The room's own, in °C."""
    until: float | None = None
    """When the targets are expected to change, in seconds."""
    situation: Situation = field(default_factory=Situation)


def merge(demands: Sequence[Demand]) -> Demand:
    """Give the one demand of all the rooms that share a thermostat.

    The room that needs most heat gets it. Rooms in use meet in the middle for cooling, which
    would otherwise chill one of them.
    """
    if len(demands) == 1:
        return demands[0]
    situation = Situation.shared([each.situation for each in demands])
    wanted = [(each, each.targets) for each in demands if each.targets is not None]
    starting = [each for each in demands if each.reason is Reason.STARTING]
    if starting or not wanted:
        return replace((starting or demands)[0], situation=situation)
    active = [pair for pair in wanted if not pair[0].resting]
    side = (active or wanted)[0][0].side
    lead, _ = max(active or wanted, key=lambda pair: side.sign * pair[1][side])
    heating = max(targets.heating for _, targets in wanted)
    cooling = min(targets.cooling for _, targets in wanted)
    targets = Targets(heating, fmean(each.cooling for _, each in active) if active else cooling)
    # Where limits do not overlap, the thriftier ones hold.
    hottest = min(each.limits.heating.high for each, _ in wanted)
    coldest = max(each.limits.cooling.low for each, _ in wanted)
    limits = Limits(
        Span(min(lead.limits.heating.low, hottest), hottest),
        Span(coldest, max(lead.limits.cooling.high, coldest)),
    )
    if active:
        targets = targets.thriftier(Targets(hottest, coldest))
    measured = [each.temperature for each, _ in wanted if each.temperature is not None]
    return replace(
        lead,
        targets=targets.with_side(side, targets[side]),
        limits=limits,
        temperature=fmean(measured) if measured else None,
        situation=situation,
    )
