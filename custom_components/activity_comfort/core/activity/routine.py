"""When a room is used: the chance for the hours ahead, from earlier days that resemble today.

This is an analogue forecast. Each earlier day, as it was and moved a little earlier and later,
says what comes next. It counts for more the more recent it is, the more its weekday is like
today's, and the better its last hours match today's.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..series import SLOT_HOURS, SLOTS_A_DAY, Array, weekday

DAYS_KEPT = 28
DAYS_NEEDED = 2
HALF_LIFE = 10.0
"""Days after which a day counts half."""

SHIFTS = np.arange(-8, 9)
"""Slots by which an earlier day is moved."""

RECENT_HOURS = 1.0
RECENT_MISMATCH = 5.0
DAY_MISMATCH = 0.25
"""What an hour of difference takes off the logarithm of a weight: just now, and in the last day."""

UNLIKE_WEEKDAYS = 3.0
"""Hours by which two weekdays usually differ when one says little about the other."""

HOLIDAY_ODDS = 0.02
MISSED_DAY = 8.0
"""The odds that an absence is a holiday, and how their logarithm rises with a day's use missed."""


def chance_of_use(use: Array, slot: int, ahead: int) -> Array | None:
    """Give the chance of use in the slots after `slot`, or None while too little is known.

    `use` holds the share of each slot in use, or NaN, and ends with that slot of the local clock.
    """
    known = ~np.isnan(use)
    if known.sum() < DAYS_NEEDED * SLOTS_A_DAY:
        return None
    use = use[np.argmax(known) :]
    if not (daily_use := float(np.nanmean(use)) * SLOTS_A_DAY):
        return np.zeros(ahead)

    days = np.arange(1, len(use) // SLOTS_A_DAY + 1)
    lags = (days[:, None] * SLOTS_A_DAY + SHIFTS).ravel()
    padded = np.concatenate([np.full(SLOTS_A_DAY + SHIFTS[-1] + 1, np.nan), use])
    ends = len(padded) - lags
    spread = np.clip(_jitter(use), 1, SHIFTS[-1] / 2)
    prior = np.outer(0.5 ** (days / HALF_LIFE), np.exp(-0.5 * (SHIFTS / spread) ** 2)).ravel()

    # What an earlier day did not see is taken to be an average hour.
    earlier = np.nan_to_num(padded, nan=daily_use / SLOTS_A_DAY)
    missed = _missed(use, earlier, ends) / daily_use
    weights = prior * np.exp(-_mismatch(use, earlier, ends))
    # Tomorrow's slots go by tomorrow's weekday, so that Friday night knows of Saturday.
    dates = (slot + 1 + np.arange(ahead)) // SLOTS_A_DAY
    likeness = _weekday_likeness(use, slot)[weekday(dates), weekday(dates - days[:, None])]
    futures = sliding_window_view(padded, ahead)[ends]
    votes = weights[:, None] * np.repeat(likeness, len(SHIFTS), axis=0) * ~np.isnan(futures)
    total = votes.sum(axis=0) + np.finfo(float).tiny
    chance = (votes * np.nan_to_num(futures)).sum(axis=0) / total

    ordinary = np.exp(-MISSED_DAY * missed) @ votes / total
    result: Array = chance * ordinary * (1 + HOLIDAY_ODDS) / (ordinary + HOLIDAY_ODDS)
    return result


def _jitter(use: Array) -> float:
    """Give the slots by which comings and goings typically move from one day to the next."""
    days = use[len(use) % SLOTS_A_DAY :].reshape(-1, SLOTS_A_DAY)
    moved = np.nansum(np.abs(np.diff(days, axis=0)), axis=1)
    edges = np.nansum(np.abs(np.diff(days, axis=1)), axis=1)
    edges = (edges[1:] + edges[:-1]) / 2
    return float(np.median(moved[edges > 0] / edges[edges > 0])) if edges.any() else 0.0


def _mismatch(use: Array, earlier: Array, ends: np.ndarray) -> Array:
    """Give how unlike the last 24 hours are those before each of these slots."""
    age = np.arange(SLOTS_A_DAY)[::-1] * SLOT_HOURS
    counts = (RECENT_MISMATCH * np.exp(-age / RECENT_HOURS) + DAY_MISMATCH) * SLOT_HOURS
    today = use[-SLOTS_A_DAY:]
    days = sliding_window_view(earlier, SLOTS_A_DAY)[ends - SLOTS_A_DAY]
    seen = ~np.isnan(today)
    result: Array = np.abs(days - np.where(seen, today, 0)) @ (counts * seen)
    return result


def _missed(use: Array, earlier: Array, ends: np.ndarray) -> Array:
    """Give the slots of use that each earlier day had in the hours of the present absence."""
    # Hours that nothing watched are no absence.
    absence = np.count_nonzero(use[np.flatnonzero(use > 0)[-1] :] == 0)
    total = np.append(0, np.cumsum(earlier))
    result: Array = total[ends] - total[np.maximum(ends - absence, 0)]
    return result


def _weekday_likeness(use: Array, slot: int) -> Array:
    """Give how much a day of one weekday says about another, from 0 to 1."""
    rest_of_today = -(slot + 1) % SLOTS_A_DAY
    padding = (-(len(use) + rest_of_today) % SLOTS_A_DAY, rest_of_today)
    days = np.pad(use, padding, constant_values=np.nan).reshape(-1, SLOTS_A_DAY)
    names = weekday(slot // SLOTS_A_DAY - np.arange(len(days))[::-1])
    week = np.arange(7)[:, None]
    # A weekday's profile leans on the others of its kind, working day or weekend, until it has
    # been seen a few times.
    share = (week == names) + 0.25 * ((week >= 5) == (names >= 5)) + 0.001
    profiles = (share @ np.nan_to_num(days)) / (share @ ~np.isnan(days) + np.finfo(float).tiny)
    hours = ((profiles[:, None] - profiles) ** 2).sum(axis=2) * SLOT_HOURS
    result: Array = np.exp(-((hours / UNLIKE_WEEKDAYS) ** 2))
    return result
