"""Results as JSON lines for programs, and as a summary for people."""

import json
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby
from pathlib import Path
from typing import Any

from ..activity import MET, RoomState
from ..observation import Observation, Person, Status
from .footage import Footage

UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Result:
    """What one picture shows, and the room's state after it."""

    source: Path
    time: float
    observation: Observation
    room: RoomState


def json_line(result: Result) -> str:
    """Return a result as one line of JSON."""
    return json.dumps(
        {
            "source": str(result.source),
            "time": round(result.time, 3),
            "status": result.observation.status,
            "activity": result.room.label or UNKNOWN,
            "met": _rounded(result.room.met),
            "people": [_person(person) for person in result.observation.people],
        }
    )


def summary(footage: Footage, results: Iterable[Result]) -> Iterator[str]:
    """Yield a line for a picture. For a sequence, one for each stretch without a change."""
    name = str(footage.path).encode(errors="replace").decode()
    if not footage.is_sequence:
        yield from (f"{name}: {_scene(result)}" for result in results)
        return
    yield name
    room = RoomState()
    for scene, stretch in groupby(results, _scene):
        first, last = _ends(stretch)
        until = "" if last is first else f" to {_clock(last.time)}"
        yield f"  {_clock(first.time) + until:<20}{scene}"
        room = last.room
    met = "" if room.met is None else f", {room.met:.1f} met over time"
    yield f"  {'Room at the end':<20}{_words(room.label or UNKNOWN)}{met}"


def describe(person: Person) -> str:
    """Return what a person is doing, in a few words."""
    if person.activity is None:
        return "posture unknown"
    activity = _words(person.activity)
    posture = "" if person.posture in activity else f"{person.posture}, "
    return f"{activity} ({posture}{MET[person.activity]:.1f} met)"


def _ends(results: Iterator[Result]) -> tuple[Result, Result]:
    first = next(results)
    return first, deque(chain([first], results), maxlen=1)[0]


def _scene(result: Result) -> str:
    if result.observation.status is not Status.OK:
        return _words(result.observation.status)
    people = sorted(result.observation.people, key=lambda person: person.id)
    return "; ".join(map(describe, people)) or "nobody"


def _person(person: Person) -> dict[str, Any]:
    return {
        "id": person.id,
        "box": [round(side) for side in person.box],
        "joints": [[round(x, 1), round(y, 1), round(sure, 2)] for x, y, sure in person.joints],
        "posture": person.posture,
        "activity": person.activity or UNKNOWN,
        "met": None if person.activity is None else MET[person.activity],
        "clo": _rounded(person.clo),
    }


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 2)


def _words(name: str) -> str:
    return name.replace("_", " ")


def _clock(seconds: float) -> str:
    minutes, tenths = divmod(round(seconds * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
