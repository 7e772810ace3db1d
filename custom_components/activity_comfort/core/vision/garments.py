"""The garments that vision knows, and the insulation of an outfit."""

from typing import NamedTuple

import numpy as np

from .geometry import Array


class Garment(NamedTuple):
    """A class of garment."""

    clo: float
    on_legs: bool


# ASHRAE 55's garment table; the comment names the row taken.
GARMENTS = {
    "top": Garment(0.12, on_legs=False),  # sleeveless blouse
    "t_shirt": Garment(0.17, on_legs=False),  # short-sleeve knit shirt
    "shirt": Garment(0.25, on_legs=False),  # long-sleeve dress shirt
    "sweater": Garment(0.36, on_legs=False),  # long-sleeve, thick
    "vest": Garment(0.13, on_legs=False),  # sleeveless sweater, thin
    "jacket": Garment(0.36, on_legs=False),  # single-breasted, thin
    "coat": Garment(0.48, on_legs=False),  # double-breasted, thick
    "dress": Garment(0.29, on_legs=False),  # short-sleeve shirtdress
    "trousers": Garment(0.24, on_legs=True),  # straight, thick
    "leggings": Garment(0.15, on_legs=True),  # long underwear bottoms
    "shorts": Garment(0.08, on_legs=True),  # walking shorts
    "skirt": Garment(0.14, on_legs=True),  # thin
    "stockings": Garment(0.02, on_legs=True),
    "boots": Garment(0.10, on_legs=True),
}
CLO = np.array([garment.clo for garment in GARMENTS.values()])
ON_LEGS = np.array([garment.on_legs for garment in GARMENTS.values()])
# Briefs and shoes or slippers, taken as given.
ALWAYS_WORN_CLO = 0.06
# Legwear's share of the standard's ensembles: 0.15 of 0.57 clo in summer, 0.24 of 0.96 in winter.
LEGS_SHARE = 0.26


def outfit_clo(worn: Array, seasonal_clo: float, *, legs_seen: bool) -> float:
    """Add up the garments by their probabilities; legs out of sight are dressed for the season."""
    clo = worn * CLO
    legs = clo[ON_LEGS].sum() if legs_seen else LEGS_SHARE * seasonal_clo
    return float(ALWAYS_WORN_CLO + max(clo[~ON_LEGS].sum(), 0) + max(legs, 0))
