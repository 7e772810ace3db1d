"""What the camera gets wrong. These are measured, and not chosen to suit control."""

CONFUSION: dict[str, dict[str, int]] = {
    "seated_quiet": {
        "seated_quiet": 96,
        "typing": 7,
        "standing_relaxed": 4,
        "writing": 4,
        "sleeping": 1,
        "reading": 1,
        "cooking": 1,
        "exercising": 1,
    },
    "reading": {"reading": 26, "seated_quiet": 8, "writing": 1},
    "writing": {"writing": 20, "seated_quiet": 8, "reading": 4, "typing": 3},
    "typing": {"typing": 99, "seated_quiet": 14, "standing_relaxed": 2},
    "cooking": {"cooking": 99, "seated_quiet": 2, "writing": 2, "standing_relaxed": 1, "none": 1},
    "cleaning": {"cleaning": 35},
    "standing_relaxed": {"standing_relaxed": 85, "seated_quiet": 15},
    "filing_standing": {"filing_standing": 85, "standing_relaxed": 15},
    "walking": {"walking": 85, "standing_relaxed": 15},
    "exercising": {"exercising": 85, "standing_relaxed": 15},
}
"""For each true activity, how often each label was given. "none" is a person who was missed."""

CLO_BIAS = -0.009
CLO_ERROR = 0.174
"""Root mean square, on held-out photos."""
