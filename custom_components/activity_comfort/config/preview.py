"""What the second set-up screen says: what will happen today, and what the camera can do."""

import io
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from homeassistant.const import ATTR_ENTITY_PICTURE
from homeassistant.core import HomeAssistant
from homeassistant.helpers.translation import async_get_translations
from homeassistant.util import dt as dt_util
from PIL import Image

from .. import const as c
from ..analysis.camera_kind import CameraKind
from ..analysis.remote_worker import WorkerLink
from ..analysis.snapshots import SnapshotError, Snapshots
from ..analysis.source import async_probe_camera
from ..core.comfort.season import HEATING_LIMIT, Outdoors, winter_share
from ..core.control.targets import Side
from ..core.control.thermostat import UNWRITABLE, Thermostat, leading_side
from ..inputs import readings
from ..inputs.thermostats import read_thermostat
from ..inputs.units import format_temperatures
from .changes import camera_of
from .settings import DEFAULTS, preferences_from

Say = Callable[..., str]


@dataclass(frozen=True, slots=True)
class Preview:
    """The screen's three parts in Markdown, and whether its camera runs on a battery."""

    placeholders: Mapping[str, str]
    battery: bool


async def async_preview(hass: HomeAssistant, values: Mapping[str, Any]) -> Preview:
    """Describe a room with these settings. Trying its camera takes a few seconds."""
    texts = await async_get_translations(hass, hass.config.language, "common", [c.DOMAIN])

    def say(key: str, **details: str) -> str:
        return texts[f"component.{c.DOMAIN}.common.setup_{key}"].format(**details)

    notes, picture, kind = [], "", None
    if entity_id := values.get(c.CONF_CAMERA):
        kind = await async_probe_camera(hass, entity_id)
        picture = await _async_picture(hass, entity_id) if kind else ""
        name = _name(hass, entity_id)
        if kind is CameraKind.BATTERY or kind is CameraKind.STREAM or (kind and picture):
            notes.append(say(f"camera_{kind}", camera=name))
        if not picture and kind is not CameraKind.STREAM:
            notes.append(say("camera_no_picture", camera=name))
        notes.append(say("sent_to_worker" if c.CONF_WORKER in values else "analysed_here"))
    elif worker := values.get(c.CONF_WORKER):
        answered = await WorkerLink(hass, worker).async_check()
        notes.append(say("workers_camera" if answered else "worker_silent"))
    today = "\n\n".join(_today(hass, values, say))
    parts = {"today": today, "camera": " ".join(notes), "preview": picture}
    return Preview(parts, battery=kind is CameraKind.BATTERY)


def _today(hass: HomeAssistant, values: Mapping[str, Any], say: Say) -> Iterator[str]:
    """Give the paragraphs, of which the last is a list."""
    if thermometer := values.get(c.CONF_TEMPERATURE):
        yield say("thermometer", thermometer=_name(hass, thermometer))
    else:
        yield say("no_thermometer")
    thermostats = {key: read_thermostat(hass, key) for key in values.get(c.CONF_THERMOSTATS, ())}
    yield say("today") if thermostats else say("only_measures")
    points = _about_temperatures(hass, values, thermostats, say) if thermostats else []
    if fans := values.get(c.CONF_FANS):
        points.append(say("fans", fans=", ".join(_name(hass, fan) for fan in fans)))
    yield "\n".join(f"- {point}" for point in points)


def _about_temperatures(
    hass: HomeAssistant, values: Mapping[str, Any], thermostats: dict[str, Thermostat], say: Say
) -> list[str]:

    def degrees(*celsius: float) -> str:
        return format_temperatures(hass, celsius)

    now = dt_util.now()
    reading = readings.temperature(hass, values.get(c.CONF_WEATHER), readings.OUTDOORS)
    outdoors = Outdoors().after(now.timestamp(), reading, {})
    if (wintriness := outdoors.winter_share) is None:
        wintriness = winter_share(now.date(), hass.config.latitude)
    side = leading_side({each.mode for each in thermostats.values()}, winter=wintriness >= 0.5)
    chosen = preferences_from({**DEFAULTS, **values})
    temperatures, quiet = chosen.temperatures, chosen.quiet_hours
    can_tell = camera_of(values) or values.get(c.CONF_PRESENCE) or values.get(c.CONF_SCHEDULE)

    points = [say(f"usual_{side}", temperature=degrees(temperatures.usual[side]))]
    if can_tell:
        points.append(say("vacant", temperature=degrees(temperatures.vacant[side])))
    else:
        points.append(say("assumed"))
    if quiet.start != quiet.end:
        hours = {"start": f"{quiet.start:%H:%M}", "end": f"{quiet.end:%H:%M}"}
        points.append(say("night", temperature=degrees(temperatures.night[side]), **hours))
    if reading is not None and outdoors.warm and side is Side.HEATING:
        points.append(say("warm", temperature=degrees(reading), limit=degrees(HEATING_LIMIT)))
    points += filter(None, (_about(hass, key, each, say) for key, each in thermostats.items()))
    return points


def _about(hass: HomeAssistant, entity_id: str, thermostat: Thermostat, say: Say) -> str | None:
    name = _name(hass, entity_id)
    if thermostat.mode in UNWRITABLE:
        return say(f"thermostat_{thermostat.mode}", thermostat=name)
    setpoint = format_temperatures(hass, thermostat.setpoint)
    return (
        say("thermostat_set", thermostat=name, temperature=setpoint)
        if thermostat.setpoint
        else None
    )


async def _async_picture(hass: HomeAssistant, entity_id: str) -> str:
    """Give the camera's picture in Markdown, or nothing if a browser could not show it."""
    state = hass.states.get(entity_id)
    if state and (address := state.attributes.get(ATTR_ENTITY_PICTURE)):
        with suppress(SnapshotError, OSError, Image.DecompressionBombError):
            snapshot = await Snapshots(hass, entity_id).async_take()
            await hass.async_add_executor_job(Image.open, io.BytesIO(snapshot))
            # The browser fetches this from Home Assistant, as it does for any camera card.
            return f"![](<{address}>)"
    return ""


def _name(hass: HomeAssistant, entity_id: str) -> str:
    """Give an entity's name so that Markdown shows it as it was typed."""
    state = hass.states.get(entity_id)
    name = " ".join((state.name if state else entity_id).split())
    return re.sub(r"[^\w ]|_", lambda found: f"&#{ord(found[0])};", name)
