"""NREL's OCHRE houses in Denver: buildings that somebody else has modelled.

OCHRE needs an environment of its own, which `scripts/simulate ochre` sets up.
"""

import sys
from contextlib import redirect_stdout
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path

from ochre import Dwelling
from ochre.utils import default_input_path

from .buildings import WINTER
from .diaries import Diary
from .homes import Home, make_home

HOUSES = {
    "gas furnace": ("bldg0112631-up00.xml", "bldg0112631_schedule.csv"),
    "heat pump": ("bldg0112631-up11.xml", "bldg0112631_schedule.csv"),
    "large heat pump": ("BEopt_example.xml", "BEopt_example_schedule.csv"),
}
STEP = 5
"""Minutes."""

KWH_A_THERM = 29.307


class OchreHouse:
    """A dwelling, with its own weather file and its own appliances, from a home's first day on."""

    def __init__(self, name: str, home: Home) -> None:
        folder = Path(default_input_path)
        house, schedule = (str(folder / "Input Files" / file) for file in HOUSES[name])
        with redirect_stdout(sys.stderr):
            self._dwelling = Dwelling(
                start_time=home.climate.start.replace(year=2018, tzinfo=None),
                time_res=timedelta(minutes=STEP),
                duration=timedelta(days=home.household.diary.days),
                hpxml_file=house,
                hpxml_schedule_file=schedule,
                weather_file=str(folder / "Weather" / "USA_CO_Denver.Intl.AP.725650_TMY3.epw"),
                verbosity=4,
                save_results=False,
                seed=1,
            )
        self._minute = 0
        self.air, self.kw, self.running = home.usual, 0.0, False

    def step(self, setpoints: tuple[float, ...], outdoors: float, sun: float, mets: float) -> None:
        """Let a minute pass. Only the setpoint comes from outside."""
        if self._minute % STEP == 0:
            signal = {"HVAC Heating": {"Setpoint": setpoints[0]}, "HVAC Cooling": {"Setpoint": 40}}
            result = self._dwelling.update(control_signal=signal)
            gas = KWH_A_THERM * result.get("HVAC Heating Gas Power (therms/hour)", 0)
            self.air = result["Temperature - Indoor (C)"]
            self.kw = result["HVAC Heating Electric Power (kW)"] + gas
            self.running = result["HVAC Heating Delivered (W)"] > 0
        self._minute += 1


def ochre_homes(diary: Diary, data: Path) -> list[Home]:
    """Put a household into each house. The weather data hold the same year as OCHRE's file."""
    home = make_home(diary, next(system for system in WINTER if system.climate == "denver"), data)
    return [
        replace(home, name=f"{diary.name}, OCHRE's {name}", build=partial(OchreHouse, name, home))
        for name in HOUSES
    ]
