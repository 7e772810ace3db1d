"""`scripts/demo --check`: the whole path from camera to thermostat, seen from outside."""

import re
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from activity_comfort.activity import MET, RoomActivity
from activity_comfort.comfort import Body, Environment, predict
from activity_comfort.comfort.clothing import SEAT_CLO
from activity_comfort.observation import Activity
from activity_comfort.vision import Networks, Pipeline
from models.figure.seats import posture_of

from . import DemoError
from .api import Api, States
from .film import FRAME_SECONDS, PERIOD_SECONDS, SCENES, FootageFilm
from .instance import LOG
from .room import AUTOMATION, THERMOMETER, THERMOSTAT

CHECKED_SCENES = 4
CHECKED_FRAMES = 60
LASTING_FRAMES = 8
"""A shorter stretch may not show when the frames are taken at slightly different moments."""
STEP_SECONDS = 150
"""Enough for the film to come round again."""
THERMOSTAT_SECONDS = 300
"""Someone who walks in has to stay for two minutes before the room is heated."""
PMV_TOLERANCE = 0.06
"""For the rounding of the sensors that PMV is worked out from again."""


@dataclass(frozen=True)
class Step:
    """What the activity sensor has to show next."""

    name: str
    activities: frozenset[Activity]


def expected_steps(footage: Path | None, backbone: Path) -> list[Step]:
    """Return the figure's first scenes, or the postures that last in the footage's first minute."""
    if footage is None:
        return [Step(scene, frozenset({scene})) for scene in SCENES[:CHECKED_SCENES]]
    # Footage comes without labels, so the models say what to expect, outside Home Assistant.
    film, watcher = FootageFilm(footage), Pipeline(Networks("auto", backbone))
    room = RoomActivity(PERIOD_SECONDS)
    times = (index * FRAME_SECONDS for index in range(CHECKED_FRAMES))
    decided = (room.update(time, watcher.observe(film.frame(time), time)) for time in times)
    stretches = groupby(state.activity and posture_of(state.activity) for state in decided)
    lasting = [
        posture for posture, run in stretches if posture and len(list(run)) >= LASTING_FRAMES
    ]
    if not lasting:
        raise DemoError(f"nobody keeps one posture for long in the first minute of {footage}")
    return [
        Step(
            posture, frozenset(activity for activity in Activity if posture_of(activity) is posture)
        )
        for posture in dict.fromkeys(lasting)
    ]


async def check(api: Api, steps: list[Step]) -> None:
    """Raise DemoError unless the room follows the steps and its thermostat is moved."""
    before = _setpoint(await api.wait_for("the thermostat", lambda s: THERMOSTAT in s, 10))
    print("ok  the room was added through the config flow", flush=True)
    for step in steps:
        await _follow(api, step)

    def moved(states: States) -> bool:
        wanted = _number(states, "recommended_temperature")
        by_blueprint = states[AUTOMATION]["attributes"]["last_triggered"] is not None
        return by_blueprint and abs(_setpoint(states) - wanted) < min(abs(before - wanted), 1)

    states = await api.wait_for("the blueprint to move the thermostat", moved, THERMOSTAT_SECONDS)
    print(f"ok  the blueprint moved the thermostat from {before:g} to {_setpoint(states):g} °C")
    complaint = r"^.*(ERROR|Detected).*(custom_components\.|integration ')activity_comfort.*$"
    if found := re.search(complaint, LOG.read_text(errors="replace"), re.MULTILINE):
        raise DemoError(f"Home Assistant complained: {found[0]}")


async def _follow(api: Api, step: Step) -> None:
    def showing(states: States) -> bool:
        seen = states["sensor.studio_camera_status"]["state"] == "ok"
        return seen and _activity(states) in step.activities

    states = await api.wait_for(f"the activity to be {step.name}", showing, STEP_SECONDS)
    first = _number(states, "metabolic_rate")

    def felt(states: States) -> bool:
        target, met = MET[_activity(states)], _number(states, "metabolic_rate")
        nearer = abs(met - target) < max(abs(first - target) - 0.02, 0.05)
        return showing(states) and nearer and _pmv_matches(states)

    states = await api.wait_for(f"met and PMV to follow {step.name}", felt, STEP_SECONDS)
    met, pmv = _number(states, "metabolic_rate"), _number(states, "pmv")
    print(f"ok  {_activity(states):<17} {met:.2f} met, PMV {pmv:+.2f}", flush=True)


def _pmv_matches(states: States) -> bool:
    """Tell whether PMV is what the room's temperature, met and clothing give, on any seat."""
    room = Environment(float(states[THERMOMETER]["state"]))
    met, clo = _number(states, "metabolic_rate"), _number(states, "clothing")
    low, high = (predict(room, Body(met, clo, seat)).pmv for seat in (0, max(SEAT_CLO.values())))
    return low - PMV_TOLERANCE <= _number(states, "pmv") <= high + PMV_TOLERANCE


def _activity(states: States) -> Activity:
    return Activity(states["sensor.studio_activity"]["state"])


def _number(states: States, key: str) -> float:
    return float(states[f"sensor.studio_{key}"]["state"])


def _setpoint(states: States) -> float:
    return float(states[THERMOSTAT]["attributes"]["temperature"])
