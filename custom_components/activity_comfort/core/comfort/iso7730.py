"""The bare formulas of ISO 7730:2005, in its symbols. No external work is done."""

import math

WATTS_PER_MET = 58.15  # W/m²
INSULATION_PER_CLO = 0.155  # m²·K/W
KELVIN = 273.0  # as rounded in the standard


def vapour_pressure(ta: float, rh: float) -> float:
    """Give the partial pressure of water vapour in Pa, from °C and per cent (Annex D)."""
    return rh * 10 * math.exp(16.6536 - 4030.183 / (ta + 235))


def pmv(*, ta: float, tr: float, var: float, rh: float, met: float, clo: float) -> float:
    """Give the predicted mean vote (clause 4.1).

    ta and tr are the air and mean radiant temperatures in °C, and var is the air's speed
    relative to the body in m/s.
    """
    m = met * WATTS_PER_MET
    icl = clo * INSULATION_PER_CLO
    pa = vapour_pressure(ta, rh)
    fcl = 1 + 1.29 * icl if icl <= 0.078 else 1.05 + 0.645 * icl  # equation 4

    # Equation 2 gives the clothing's surface temperature tcl in terms of itself. With radiation
    # written as hr·(tcl − tr), it is a weighted mean whose weights barely depend on tcl.
    skin = 35.7 - 0.028 * m
    tcl = (skin + ta) / 2
    for _ in range(50):
        hc = max(2.38 * abs(tcl - ta) ** 0.25, 12.1 * math.sqrt(var))  # equation 3
        hr = 3.96e-8 * ((tcl + KELVIN) ** 2 + (tr + KELVIN) ** 2) * (tcl + tr + 2 * KELVIN)
        previous = tcl
        tcl = (skin + icl * fcl * (hr * tr + hc * ta)) / (1 + icl * fcl * (hr + hc))
        if abs(tcl - previous) < 1e-4:
            break

    losses = (
        3.05e-3 * (5733 - 6.99 * m - pa)  # diffusion through the skin
        + 0.42 * max(m - WATTS_PER_MET, 0)  # sweat
        + 1.7e-5 * m * (5867 - pa)  # breath, latent
        + 0.0014 * m * (34 - ta)  # breath, dry
        + fcl * hr * (tcl - tr)  # radiation
        + fcl * hc * (tcl - ta)  # convection
    )
    return (0.303 * math.exp(-0.036 * m) + 0.028) * (m - losses)  # equation 1


def ppd(vote: float) -> float:
    """Give the predicted percentage dissatisfied at a PMV (clause 5)."""
    return 100 - 95 * math.exp(-0.03353 * vote**4 - 0.2179 * vote**2)


def applies(*, ta: float, tr: float, var: float, rh: float, met: float, clo: float) -> bool:
    """Tell whether the inputs lie where the standard vouches for its PMV (clause 4.1)."""
    return (
        10 <= ta <= 30
        and 10 <= tr <= 40
        and 0 <= var <= 1
        and 0 <= vapour_pressure(ta, rh) <= 2700
        and 0.8 <= met <= 4
        and 0 <= clo <= 2
    )
