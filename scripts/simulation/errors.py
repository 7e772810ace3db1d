"""What vision got wrong on held-out photos when control was tuned. The shipped networks err less.

These stay fixed, so that control is never judged on errors chosen to suit it.
"""

CONFUSION: dict[str, dict[str, int]] = {
    "sleeping": {
        "sleeping": 67,
        "seated_quiet": 7,
        "none": 2,
        "writing": 2,
        "standing_relaxed": 1,
        "typing": 1,
    },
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
}
"""For each true activity, how often each label was given. "none" is a person who was missed."""

ACCURACY = 0.850
"""Stands in for the activities that no photo shows. Their mistakes go to a neighbour in met."""

CLO_BIAS = -0.009
CLO_ERROR = 0.174
"""Root mean square."""
