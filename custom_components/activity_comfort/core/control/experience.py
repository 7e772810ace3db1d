"""What a room has learnt about itself and its people, and reading that back."""

from dataclasses import dataclass, field

from ..observation import Activity
from .memory import DAY
from .recommendation import Span
from .response import LAGS, RATES, TRIALS_KEPT, Response
from .spells import INTERRUPTION, KEPT, Lengths

LENGTHS = Span(INTERRUPTION, DAY)


@dataclass(frozen=True, slots=True)
class Experience:
    """The default is a room on its first day. `dataclasses.asdict` makes plain JSON of it."""

    lengths: Lengths = field(default_factory=dict)
    winter: Response = field(default_factory=Response)
    summer: Response = field(default_factory=Response)


def read_experience(saved: object) -> Experience:
    """Take what is sound from saved JSON. The rest is soon learnt again."""
    lengths = _part(saved, "lengths")
    spells = {each: _numbers(_part(lengths, each), LENGTHS)[-KEPT:] for each in Activity}
    return Experience(
        {activity: known for activity, known in spells.items() if known},
        _response(_part(saved, "winter")),
        _response(_part(saved, "summer")),
    )


def _response(saved: object) -> Response:
    return Response(
        _numbers(_part(saved, "rises"), RATES)[-TRIALS_KEPT:],
        _numbers(_part(saved, "falls"), RATES)[-TRIALS_KEPT:],
        *_numbers([_part(saved, "lag")], LAGS),
    )


def _part(saved: object, key: str) -> object:
    return saved.get(key) if isinstance(saved, dict) else None


def _numbers(saved: object, sound: Span) -> tuple[float, ...]:
    values = saved if isinstance(saved, list | tuple) else ()
    return tuple(v for v in values if isinstance(v, int | float) and sound.low <= v <= sound.high)
