"""What a household would use instead. Each runs on its own, with no limit on its writes."""

import numpy as np

from activity_comfort.activity.occupancy import VACANCY_DELAY, QuietHours
from activity_comfort.control.targets import Limits, Side, Targets, default_night, default_vacant
from activity_comfort.observation import Activity

from .diaries import DAY
from .homes import Command, Home, Policy, Zone

LONGEST_LEAD = 6 * 60


def _side(home: Home) -> Side:
    return Side.HEATING if home.sign > 0 else Side.COOLING


def _resting(home: Home) -> list[float]:
    """Give the default night or vacant temperature for each minute of the day."""
    usual, quiet = Targets(home.usual, home.usual), QuietHours()
    night, vacant = default_night(usual)[_side(home)], default_vacant(usual)[_side(home)]
    return [night if home.clock(minute).time() in quiet else vacant for minute in range(DAY)]


def _following(home: Home, setpoints: list[float | None]) -> Policy:
    """Give a policy from each minute's setpoint, where None rests."""
    resting = _resting(home)

    def policy(minute: int, _: Zone) -> Command:
        return Command((setpoints[minute] or resting[minute % DAY],) * home.sources)

    return policy


def _any_within(flags: list[bool] | np.ndarray, back: int, ahead: int) -> np.ndarray:
    total, minutes = np.append(0, np.cumsum(flags)), np.arange(len(flags))
    until = total[np.minimum(minutes + ahead + 1, len(flags))]
    result: np.ndarray = until > total[np.maximum(minutes - back, 0)]
    return result


def constant(home: Home) -> Policy:
    """Hold the usual temperature."""
    return lambda *_: Command((home.usual,) * home.sources)


def presence(home: Home) -> Policy:
    """Hold the usual temperature from the first sign of anyone to 30 minutes after the last."""
    used = _any_within(home.household.diary.up, round(VACANCY_DELAY / 60), 0)
    return _following(home, [home.usual if each else None for each in used])


def papers(home: Home) -> Policy:
    """Aim at PMV 0 for the camera's last label and the season's clothes, as the papers do."""
    season, limits = home.household.season, Limits()[_side(home)]
    labels = [state.activity or Activity.SEATED_QUIET for state in home.household.seen]
    ideal = {x: limits.clamp(round(2 * season.temperature(season.body(x))) / 2) for x in Activity}
    occupied = [bool(state.occupied) for state in home.household.seen]
    used = _any_within(occupied, round(VACANCY_DELAY / 60), 0)
    return _following(home, [ideal[x] if on else None for x, on in zip(labels, used, strict=True)])


def schedule(home: Home) -> Policy:
    """Follow a weekday and a weekend programme, fitted in hindsight and started early."""
    diary = home.household.diary
    quarters = np.reshape(diary.up, (diary.days, -1, 15)).mean(axis=2)
    weekend = (np.arange(diary.days) + diary.weekday) % 7 >= 5
    on = np.where(
        weekend[:, None], quarters[weekend].mean(0) >= 0.2, quarters[~weekend].mean(0) >= 0.2
    )
    used = _any_within(on.ravel().repeat(15), 0, lead_minutes(home))
    return _following(home, [home.usual if each else None for each in used])


def lead_minutes(home: Home) -> int:
    """Give the time that the building takes to come within 0.5 K after eight hours of setback.

    That is tried in the dark at the median temperature outdoors, or for cooling on a warm
    afternoon. A building with weather of its own is tried at 08:00.
    """
    outdoors = float(np.percentile(home.outdoors, 50 if home.sign > 0 else 75))
    zone, sun = home.build(), 0 if home.sign > 0 else 300
    for setpoint, minutes in ((home.usual, 2 * DAY), (home.usual - 3 * home.sign, 8 * 60)):
        for _ in range(minutes):
            zone.step((setpoint,) * home.sources, outdoors, sun, 0)
    for minute in range(LONGEST_LEAD):
        if home.sign * (home.usual - zone.air) <= 0.5:
            return minute
        zone.step((home.usual,) * home.sources, outdoors, sun, 0)
    return LONGEST_LEAD


RIVALS = {rival.__name__: rival for rival in (constant, presence, papers, schedule)}
