"""Two days of a heated home as an SVG: when people are up, and what two policies made of it."""

from itertools import groupby

from activity_comfort.series import Array

from .diaries import DAY
from .homes import Home, run
from .ours import Ours, Setup
from .rivals import schedule

WIDTH, HEIGHT, LEFT, TOP = 720, 220, 50, 40
MINUTES = 2 * DAY
DEGREES = range(17, 23)


def _x(minute: float) -> float:
    return LEFT + WIDTH * minute / MINUTES


def _y(celsius: float) -> float:
    return TOP + HEIGHT * max(0, min((DEGREES[-1] - celsius) / (DEGREES[-1] - DEGREES[0]), 1))


def _line(values: Array, colour: str, style: str) -> str:
    points = " ".join(f"{_x(m):.0f},{_y(values[m - MINUTES]):.0f}" for m in range(0, MINUTES, 5))
    return f'<polyline points="{points}" fill="none" stroke="{colour}" {style}/>'


def plot(home: Home) -> str:
    """Draw the diary's last two days."""
    parts, start = ['<rect width="100%" height="100%" fill="white"/>'], 0
    for up, minutes in groupby(home.household.diary.up[-MINUTES:]):
        end = start + len(list(minutes))
        if up:
            box = f'x="{_x(start):.0f}" y="{TOP}" width="{_x(end) - _x(start):.0f}"'
            parts.append(f'<rect {box} height="{HEIGHT}" fill="#cdebd0"/>')
        start = end
    for celsius in DEGREES:
        parts.append(f'<path d="M{LEFT} {_y(celsius):.0f}h{WIDTH}" stroke="#0002"/>')
        parts.append(f'<text x="4" y="{_y(celsius) + 4:.0f}">{celsius} °C</text>')
    for hour in range(0, MINUTES // 60 + 1, 6):
        where = f'x="{_x(60 * hour) - 16:.0f}" y="{TOP + HEIGHT + 20}"'
        parts.append(f"<text {where}>{hour % 24:02}:00</text>")
    ours = run(home, Ours(home, Setup()))
    parts += [
        _line(run(home, schedule(home)).air, "#c4560b", 'stroke-width="2"'),
        _line(ours.air, "#0b62c4", 'stroke-width="2"'),
        _line(ours.setpoint, "#0b62c4", 'stroke-dasharray="4"'),
        f'<text x="{LEFT}" y="22" fill="#2c7a36">Somebody is up</text>',
        f'<text x="{LEFT + 150}" y="22" fill="#0b62c4">Activity Comfort (dashed: setpoint)</text>',
        f'<text x="{LEFT + 430}" y="22" fill="#c4560b">Schedule</text>',
    ]
    size = f'viewBox="0 0 {LEFT + WIDTH + 30} {TOP + HEIGHT + 30}"'
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    )
    return "\n".join([head, *parts, "</svg>\n"])
