"""What the camera gets wrong. These are measured, and not chosen to suit control."""

_ON_FOOT = {
    "standing_relaxed": 194,
    "cleaning": 12,
    "exercising": 6,
    "walking": 4,
    "seated_quiet": 1,
    "cooking": 1,
}

CONFUSION: dict[str, dict[str, int]] = {
    # Frames of 44 real clips through the live path, with bursts.
    "seated_quiet": {"seated_quiet": 243, "walking": 1},
    "reading": {"standing_relaxed": 21, "cooking": 1},
    "writing": {"seated_quiet": 16, "standing_relaxed": 5, "exercising": 1},
    "typing": {"seated_quiet": 13},
    "standing_relaxed": _ON_FOOT,
    "walking": {
        "walking": 144,
        "none": 15,
        "standing_relaxed": 6,
        "seated_quiet": 4,
        "exercising": 1,
    },
    # No clip shows filing, which no network is trained for.
    "filing_standing": _ON_FOOT,
    # No clip shows enough of these. They are from held-out photos, which flatter.
    "cooking": {"cooking": 99, "seated_quiet": 2, "writing": 2, "standing_relaxed": 1, "none": 1},
    "cleaning": {"cleaning": 35},
}
"""For each true activity, how often each label was given. "none" is a person who was missed."""

CLO_BIAS = 0.014
CLO_ERROR = 0.156
"""Root mean square, on held-out photos."""
