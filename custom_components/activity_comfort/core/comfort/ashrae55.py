"""ASHRAE 55's standard effective temperature (SET), and the cooling effect of moving air.

SET comes from Gagge's two-node body at sea level, doing no external work. Temperatures are in
°C, heat flows in W/m², and vapour pressures in mmHg, as in the standard's Appendix D.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

from .roots import find_root

STILL = 0.1  # m/s
WATTS_PER_MET = 58.2
INSULATION_PER_CLO = 0.155
LEWIS = 2.2  # K/mmHg
PERMEABILITY = 0.45
"""Of ordinary clothing to vapour."""

NEUTRAL_SKIN = 33.7
NEUTRAL_CORE = 36.8
NEUTRAL_BODY = 0.1 * NEUTRAL_SKIN + 0.9 * NEUTRAL_CORE

KELVIN_PER_WATT = 1.8258 / (70 * 0.97 * 60)
"""What one W/m² does to a whole body in a minute: 1.83 m² and 70 kg, at 0.97 Wh/kg·K."""

RADIATION = 4 * 0.95 * 5.6697e-8 * 0.73
"""Times T³, the radiative coefficient: emissivity 0.95, and 73% of the skin facing the room."""

MINUTES = 59
"""Steps from the first minute of an hour's exposure to its last."""

DIFFUSION = 0.06
"""The wettedness of skin that does not sweat."""

GREATEST_COOLING = 40.0


@dataclass(frozen=True, slots=True)
class _Skin:
    temperature: float
    wettedness: float
    loss: float
    hr: float


def standard_effective_temperature(
    *, ta: float, tr: float, var: float, rh: float, met: float, clo: float, stirred: bool = True
) -> float:
    """Give the temperature of a still, 50% humid room in which the skin would fare the same.

    `stirred` counts the convection that activity causes. The cooling effect leaves it out,
    because the relative air speed already holds it.
    """
    still_hc = max(3.0, 5.66 * (met - 0.85) ** 0.39) if stirred and met > 0.85 else 3.0
    var = max(var, STILL)
    hc = max(still_hc, 8.6 * var**0.53)
    skin = _after_an_hour(ta, tr, var, rh / 100 * _saturation(ta), met, clo, hc)

    standard_clo = 1.52 / (met + 0.6944) - 0.1835
    rcl, fcl = INSULATION_PER_CLO * standard_clo, 1 + 0.25 * standard_clo
    h = still_hc + skin.hr
    dry = 1 / (rcl + 1 / (fcl * h))
    # The standard outfit has a total permeability index of 0.45, air layer included.
    wet = skin.wettedness * LEWIS * PERMEABILITY * dry

    def surplus(temperature: float) -> float:
        gradient = _saturation(skin.temperature) - 0.5 * _saturation(temperature)
        return skin.loss - dry * (skin.temperature - temperature) - wet * gradient

    return find_root(surplus, -60.0, 80.0)


@lru_cache(maxsize=1024)
def cooling_effect(*, ta: float, tr: float, var: float, rh: float, met: float, clo: float) -> float:
    """Give the K by which still air and surfaces would have to be cooler for the same SET."""
    if var <= STILL:
        return 0.0

    def felt(cooler: float, speed: float) -> float:
        return standard_effective_temperature(
            ta=ta - cooler, tr=tr - cooler, var=speed, rh=rh, met=met, clo=clo, stirred=False
        )

    in_moving_air = felt(0.0, var)
    effect = find_root(lambda cooler: in_moving_air - felt(cooler, STILL), 0.0, GREATEST_COOLING)
    # Where no still room matches, as beside a furnace, the reference tables give no credit.
    return effect if effect < GREATEST_COOLING else 0.0


def applies(*, ta: float, tr: float, var: float, rh: float, met: float, clo: float) -> bool:
    """Tell whether the inputs lie where the standard vouches for its PMV."""
    return 10 <= ta <= 40 and 10 <= tr <= 40 and var <= 2 and 1 <= met <= 4 and clo <= 1.5


def _saturation(temperature: float) -> float:
    return math.exp(18.6686 - 4030.183 / (temperature + 235))


def _after_an_hour(
    ta: float, tr: float, var: float, pa: float, met: float, clo: float, hc: float
) -> _Skin:
    rcl, fcl = INSULATION_PER_CLO * clo, 1 + 0.15 * clo
    vapour_resistance = (1 / (fcl * hc) + rcl / PERMEABILITY) / LEWIS
    wettest = 0.59 * var**-0.08 if clo > 0 else 0.38 * var**-0.29
    work = met * WATTS_PER_MET
    breath = work * (0.0023 * (44 - pa) + 0.0014 * (34 - ta))

    skin, core, skin_share, blood_flow = NEUTRAL_SKIN, NEUTRAL_CORE, 0.1, 6.3
    tcl, shivering, evaporation = (skin + ta) / 2, 0.0, 0.1 * met
    for _ in range(MINUTES):
        # The clothing's temperature moves so little in a minute that last minute's gives hr.
        hr = RADIATION * ((tcl + tr) / 2 + 273.15) ** 3
        dry = (skin - (hr * tr + hc * ta) / (hr + hc)) / (rcl + 1 / (fcl * (hr + hc)))
        tcl = skin - dry * rcl
        from_core = (core - skin) * (5.28 + 1.163 * blood_flow)
        core += (work + shivering - breath - from_core) * KELVIN_PER_WATT / (1 - skin_share)
        skin += (from_core - dry - evaporation) * KELVIN_PER_WATT / skin_share

        cold_skin, warm_core = max(NEUTRAL_SKIN - skin, 0), max(core - NEUTRAL_CORE, 0)
        warm_body = max(skin_share * skin + (1 - skin_share) * core - NEUTRAL_BODY, 0)
        blood_flow = max(0.5, min((6.3 + 120 * warm_core) / (1 + 0.5 * cold_skin), 90))
        skin_share = 0.0417737 + 0.7451833 / (blood_flow + 0.585417)
        shivering = 19.4 * cold_skin * max(NEUTRAL_CORE - core, 0)
        sweat = min(170 * warm_body * math.exp(max(skin - NEUTRAL_SKIN, 0) / 10.7), 500)

        wettedness, evaporation = wettest, 0.0
        if (capacity := (_saturation(skin) - pa) / vapour_resistance) > 0:
            wettedness = min(DIFFUSION + (1 - DIFFUSION) * 0.68 * sweat / capacity, wettest)
            evaporation = wettedness * capacity
    return _Skin(skin, wettedness, dry + evaporation, hr)
