"""Fits the room model to the measured series: `python -m scripts.simulation.fit`.

Each series drives the model in open loop, and is scored on its last third, which the fit never
saw. `rooms.py` holds what this prints.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

from models.folders import DATA

Series = NDArray[np.float64]

NAMES = ("air_hours", "mass_hours", "loss_hours", "gain", "lag_hours", "base")


def respond(
    parameters: Series, drive: Series, outdoors: Series, start: float, hours: float
) -> Series:
    """Give the air temperature of a room whose heat input follows the drive with a lag."""
    air_hours, mass_hours, loss_hours, gain, lag_hours, base = parameters.tolist()
    air = mass = start
    heat, step, result = 0.0, 0.125, []
    for power, outside in zip(drive.tolist(), outdoors.tolist(), strict=True):
        result.append(air)
        for _ in range(round(hours / step)):
            heat += (gain * power - heat) * step / lag_hours
            flow = mass - air
            air += (flow / air_hours + (outside + base - air) / loss_hours + heat) * step
            mass -= flow / mass_hours * step
    return np.array(result)


def fit(name: str, indoors: Series, drive: Series, outdoors: Series, hours: float) -> None:
    """Print the parameters, and the error on the fitted and the unseen part."""
    seen = 2 * len(indoors) // 3

    def errors(end: int) -> Callable[[Series], Series]:
        return lambda p: respond(p, drive[:end], outdoors[:end], indoors[0], hours) - indoors[:end]

    bounds = ([0.25, 1, 1, 0, 0.15, 0], [50, 500, 500, 10, 5, 15])
    best = least_squares(errors(seen), [2, 20, 30, 0.5 / drive.std(), 0.5, 3], bounds=bounds).x
    misses = errors(len(indoors))(best)
    print(name, {key: float(f"{value:.3g}") for key, value in zip(NAMES, best, strict=True)})
    for part, values in (("fitted", misses[:seen]), ("unseen", misses[seen:])):
        print(f"  {part}: {np.sqrt(np.mean(values**2)):.2f} K RMS")


def main() -> None:
    """Fit the heated building to its heating power, and the house to its sunshine."""
    folder = DATA / "comfort"
    power, indoors, outdoors = np.genfromtxt(
        folder / "heated_building_hourly.csv", delimiter=",", skip_header=1, usecols=(1, 2, 3)
    ).T
    fit("heated building", indoors, power / power.max(), outdoors, 1.0)
    indoors, sun, outdoors = np.genfromtxt(
        folder / "sml2010_house_1.txt", skip_header=1, usecols=(2, 17, 21)
    ).T
    fit("house", indoors, np.maximum(sun, 0) / 1000, outdoors, 0.25)


if __name__ == "__main__":
    main()
