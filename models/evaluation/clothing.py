"""Scores the camera's clo against the sum of the tagged garments."""

import numpy as np

from activity_comfort.vision.garments import GARMENTS, outfit_clo

from .. import meanings
from ..folders import Row, labels
from .photos import Photos

WARM = {"coat", "jacket", "sweater"}
LIGHT = {"top", "t_shirt", "dress", "shorts"}


def score_clothing(photos: Photos) -> Row:
    """Return the error in clo, how often warm outfits rank over light ones, and the due weight."""
    true, estimated, warm, light = [], [], [], []
    rows = labels("clothing_ccp", "val")
    for row in rows:
        garments = meanings.garments(row["garments"])
        seen = photos.subject(row)
        if seen is None or (clo := seen[0].clo) is None:
            continue
        worn = np.array([name in garments for name in GARMENTS], dtype=float)
        true.append(outfit_clo(worn, 0, legs_seen=True))
        estimated.append(clo)
        if garments & WARM:
            warm.append(clo)
        elif garments & LIGHT:
            light.append(clo)
    errors = np.array(estimated) - true
    spread, noise = float(np.var(true)), float(np.mean(errors**2))
    return {
        "photos": len(rows),
        "judged": len(true),
        "mean_error": float(abs(errors).mean()),
        "bias": float(errors.mean()),
        "rms_error": noise**0.5,
        "outfit_spread": spread**0.5,
        "warm_over_light": float((np.array(warm)[:, None] > light).mean()),
        "pairs": len(warm) * len(light),
        # Two guesses weigh inversely to their squared errors; a constant's is the spread.
        "camera_weight": spread / (spread + noise),
    }
