"""Where a rising function crosses zero."""

from collections.abc import Callable

TOLERANCE = 0.002  # K


def find_root(function: Callable[[float], float], low: float, high: float) -> float:
    """Give the crossing between two temperatures, or the end that is nearest to one.

    Heat balances are nearly straight lines, so false position needs about five evaluations.
    """
    below, above = function(low), function(high)
    if below >= 0 or above <= 0:
        return low if below >= 0 else high
    root = low
    for _ in range(50):
        previous, root = root, low - below * (high - low) / (above - below)
        if abs(root - previous) < TOLERANCE:
            break
        # The end that stays is scaled down (the Pegasus method), or it could stay for ever.
        if (value := function(root)) < 0:
            low, below, above = root, value, above * below / (below + value)
        else:
            high, above, below = root, value, below * above / (above + value)
    return root
