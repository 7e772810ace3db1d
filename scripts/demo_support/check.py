"""`scripts/demo --check`: the whole path from camera to thermostat, seen from outside."""

import re
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path

from activity_comfort.activity import MET, RoomActivity
from activity_comfort.comfort import Body, Environment, predict
from activity_comfort.comfort.clothing import SEAT_CLO
from activity_comfort.observation import Activity
from activity_comfort.vision import Networks, Pipeline
from models.figure.seats import posture_of

from . import DemoError, lounge
from .api import Api, States
from .configuration import DOMAIN, as_shown
from .film import FILM_SECONDS, FRAME_SECONDS, PERIOD_SECONDS, SCENES, FootageFilm
from .instance import LOG
from .room import FAN, THERMOMETER, THERMOSTAT, Room

AUTOMATION = "automation.keep_the_lounge_comfortable"

CHECKED_SCENES = 4
CHECKED_FRAMES = 60
LASTING_FRAMES = 8
"""A shorter stretch may not show when the frames are taken at slightly different moments."""
STEP_SECONDS = FILM_SECONDS + 30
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
        return [Step(scene, frozenset({scene})) for scene in list(SCENES)[:CHECKED_SCENES]]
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
    """Raise DemoError unless the studio follows the steps and its thermostat is moved."""
    print("ok  the studio was added through the config flow", flush=True)
    for step in steps:
        await _follow(api, step)

    if steps[-1].activities == {Activity.EXERCISING}:
        await api.wait_for("the fan to start", lambda s: s[FAN]["state"] == "on", STEP_SECONDS)
        print("ok  the fan runs", flush=True)

    def moved(states: States) -> bool:
        in_use = states["sensor.studio_control_status"]["state"] in ("comfort", "at_limit")
        return in_use and _follows(states, "studio", THERMOSTAT)

    states = await api.wait_for("control to move the thermostat", moved, THERMOSTAT_SECONDS)
    setpoint, unit = _setpoint(states, THERMOSTAT), _unit(states)
    entries = await api.get(f"/api/logbook?entity={THERMOSTAT}")
    if not any(unit in entry.get("message", "") for entry in entries):
        raise DemoError(f"The thermostat's logbook does not show the write: {entries}")
    print(f"ok  control set the thermostat to {setpoint:g} {unit}, and the logbook says so")


async def check_lounge(api: Api, room: Room) -> None:
    """Raise DemoError unless the lounge follows its sensor, the blueprint and its own dial."""
    await api.act("turn_on", lounge.VISITOR)
    await api.wait_for(
        "the lounge to be occupied",
        lambda states: states["binary_sensor.lounge_occupancy"]["state"] == "on",
        STEP_SECONDS,
    )
    print("ok  the lounge follows its presence sensor", flush=True)

    await api.act("set_temperature", lounge.THERMOSTAT, temperature=await _shown(api, 15))
    blueprint = {"path": f"{DOMAIN}/keep_comfortable.yaml", "input": {"room": room.device_id}}
    automation = {"alias": "Keep the lounge comfortable", "use_blueprint": blueprint}
    await api.post("/api/config/automation/config/lounge", automation)
    await api.wait_for("the automation", lambda states: states[AUTOMATION]["state"] == "on", 30)
    await api.act("trigger", AUTOMATION)
    follows = partial(_follows, room="lounge", thermostat=lounge.THERMOSTAT)
    await api.wait_for("the blueprint to move the thermostat", follows, STEP_SECONDS)
    print("ok  the blueprint moved the thermostat", flush=True)

    dialled = await _shown(api, 22)
    await api.act("set_temperature", "climate.lounge", temperature=dialled)
    await api.wait_for(
        "the thermostat to follow the room's dial",
        lambda states: _setpoint(states, lounge.THERMOSTAT) == dialled,
        STEP_SECONDS,
    )
    print("ok  the thermostat follows the lounge's own climate entity", flush=True)


def check_log() -> None:
    """Raise DemoError if the integration has logged an error or made a blocking call."""
    complaint = r"^.*(ERROR|Detected).*(custom_components\.|integration ')activity_comfort.*$"
    if found := re.search(complaint, LOG.read_text(errors="replace"), re.MULTILINE):
        raise DemoError(f"Home Assistant complained: {found[0]}")


async def _shown(api: Api, celsius: float) -> float:
    return as_shown(celsius, fahrenheit=await api.uses_fahrenheit())


def _follows(states: States, room: str, thermostat: str) -> bool:
    """Tell whether a thermostat is at its room's target, give or take its step."""
    target = states[f"sensor.{room}_control_status"]["attributes"]["target"]
    step = states[thermostat]["attributes"]["target_temp_step"]
    return bool(abs(_setpoint(states, thermostat) - target) <= step)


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
    room = Environment(states[THERMOMETER]["attributes"]["celsius"])
    met, clo = _number(states, "metabolic_rate"), _number(states, "clothing")
    low, high = (predict(room, Body(met, clo, seat)).pmv for seat in (0, max(SEAT_CLO.values())))
    pmv = float(states["sensor.studio_pmv"]["attributes"]["standard_pmv"])
    return low - PMV_TOLERANCE <= pmv <= high + PMV_TOLERANCE


def _activity(states: States) -> Activity:
    return Activity(states["sensor.studio_activity"]["state"])


def _number(states: States, key: str) -> float:
    return float(states[f"sensor.studio_{key}"]["state"])


def _setpoint(states: States, thermostat: str) -> float:
    return float(states[thermostat]["attributes"]["temperature"])


def _unit(states: States) -> str:
    return str(states[THERMOMETER]["attributes"]["unit_of_measurement"])
