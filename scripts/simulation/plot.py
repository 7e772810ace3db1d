"""One day as an SVG: the comfortable range, and what two policies made of it."""

from collections.abc import Mapping
from itertools import groupby

import numpy as np

from .homes import Home
from .policies import Run
from .rooms import DAY, Series
from .scores import OURS

WIDTH, HEIGHT, LEFT, TOP = 720, 260, 50, 40
HOURS = range(6, 25, 2)
DEGREES = range(14, 27, 2)
COLOURS = {OURS: "#0b62c4", "fixed_met": "#c4560b"}
BAND_COLOUR = "#cdebd0"


def _x(minute: float) -> float:
    return LEFT + WIDTH * (minute / 60 - HOURS[0]) / (HOURS[-1] - HOURS[0])


def _y(celsius: float) -> float:
    return TOP + HEIGHT * max(0, min((DEGREES[-1] - celsius) / (DEGREES[-1] - DEGREES[0]), 1))


def _points(minutes: list[int], values: Series) -> str:
    return " ".join(f"{_x(minute):.0f},{_y(values[minute]):.0f}" for minute in minutes)


def plot(home: Home, runs: Mapping[str, Run], day: int) -> str:
    """Draw a day of a home with one occupant."""
    today, minutes = slice(day * DAY, (day + 1) * DAY), list(range(60 * HOURS[0], DAY, 3))
    low, high = home.bands[today, 0].T
    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for absent, group in groupby(minutes, key=lambda minute: bool(np.isnan(low[minute]))):
        if not absent:
            spell = list(group)
            outline = f"{_points(spell, low)} {_points(spell[::-1], high)}"
            parts.append(f'<polygon points="{outline}" fill="{BAND_COLOUR}"/>')
    for celsius in DEGREES:
        parts.append(f'<path d="M{LEFT} {_y(celsius):.0f}h{WIDTH}" stroke="#0002"/>')
        parts.append(f'<text x="4" y="{_y(celsius) + 4:.0f}">{celsius} °C</text>')
    parts += [
        f'<text x="{_x(60 * h) - 16:.0f}" y="{TOP + HEIGHT + 20}">{h:02}:00</text>' for h in HOURS
    ]
    parts.append(f'<text x="{LEFT}" y="22" fill="#2c7a36">Green: PMV within ±0.5</text>')
    for column, (name, colour) in enumerate(COLOURS.items(), 1):
        for values, style in (
            (runs[name].felt, 'stroke-width="2"'),
            (runs[name].setpoints, 'stroke-dasharray="4"'),
        ):
            points = _points(minutes, values[today])
            parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" {style}/>')
        parts.append(f'<text x="{LEFT + 60 + 130 * column}" y="22" fill="{colour}">{name}</text>')
    parts.append(f'<text x="{LEFT + 440}" y="22">Solid: felt temperature. Dashed: setpoint.</text>')
    size = f'viewBox="0 0 {LEFT + WIDTH + 30} {TOP + HEIGHT + 30}"'
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    )
    return "\n".join([head, *parts, "</svg>\n"])
