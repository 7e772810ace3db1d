"""A schedule that knows everyone's true clothing and next four hours: what foresight is worth."""

import numpy as np

from .homes import Home
from .rooms import Series

HORIZON = 240
WINTER_SHORTFALL = 0.8
"""K by which a heated room feels colder than its setpoint."""

SOFTNESS = 0.3
THRIFT = 0.0005
"""K over which the band's edge is blurred, and the people that a K of saving is worth.

These four were the best of the few settings that were tried.
"""


def schedule(home: Home, setpoints: Series) -> Series:
    """Give, for each minute, the setpoint that suits the most person-minutes ahead."""
    winter = home.system.season.winter
    felt = setpoints - WINTER_SHORTFALL * winter
    low, high = home.bands[..., 0, None], home.bands[..., 1, None]
    suited = 1 / (1 + np.exp((low - felt) / SOFTNESS)) / (1 + np.exp((felt - high) / SOFTNESS))
    totals = np.pad(np.nansum(suited, axis=1), ((0, HORIZON), (0, 0))).cumsum(axis=0)
    ahead = (totals[HORIZON:] - totals[:-HORIZON]) / HORIZON
    best: Series = setpoints[np.argmax(ahead - THRIFT * setpoints * (1 if winter else -1), axis=1)]
    return best
