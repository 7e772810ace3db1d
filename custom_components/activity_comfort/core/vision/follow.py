"""Finds the people who moved, with as little looking as the change allows."""

import numpy as np

from ..observation import MAX_PEOPLE
from .change import Change
from .geometry import Array, area, around, centre, extent, hull, intersect, iou, whole
from .reading import Reading, grown
from .search import LIKELY, Needed, Search, same_person
from .window import Window

# Patches for a close look. Someone who moves gets the quick one, and the careful one on arriving
# and on coming to rest, since that reading then stands for as long as they sit still.
QUICK_TOKENS, CAREFUL_TOKENS = 64, 144
# Patches for the finder on the whole picture, and at least on a part of it.
FRAME_TOKENS, PART_TOKENS = 336, 96

# A look without the finder is trusted when it is this sure, and the box it was given fitted.
SURE, FITTED = 0.97, 0.55


def _recognise(search: Search, box: Array, last: Reading) -> Reading | None:
    """Look at a guess, and once more if the look itself says that it was off."""
    for _ in range(2):
        look = search.look(box, QUICK_TOKENS, last)
        if look is None or look.person < SURE or not look.sure_of_joints:
            return None
        if iou(look.box, box) > FITTED:
            return look
        box = look.box
    return None


def _part_window(boxes: list[Array], size: tuple[int, int]) -> Window:
    part = grown(hull(boxes))
    region = intersect(around(centre(part), np.maximum(extent(part), min(size) / 2)), whole(size))
    return Window.over(
        region, max(PART_TOKENS, int(FRAME_TOKENS * area(region) / area(whole(size))))
    )


def follow(
    search: Search,
    foreground: Change,
    movers: dict[Reading, Array],
    still: list[Reading],
    needed: Needed,
    *,
    wary: bool,
) -> tuple[list[Reading], bool]:
    """Return who stands out from the empty room, and whether the finder ran in vain.

    Each mover's last reading comes with a guess at their box. The finder gets what is left open.
    """
    found: list[Reading] = []
    lost = []
    for last, guess in movers.items():
        look = _recognise(search, guess, last)
        if look and not any(same_person(look, other) for other in still + found):
            found.append(look)
        else:
            lost.append(last.box)
    rest = foreground.without([r.reach for r in found]).bounds(wary=wary or len(found) > 0)
    open_boxes = lost if rest is None else [*lost, rest]
    if not open_boxes or len(still + found) >= MAX_PEOPLE:
        return found, False
    window = _part_window(open_boxes, search.image.size)
    if lost:
        more = search.people(window, QUICK_TOKENS, needed, still + found)
        if not more and not found and rest is not None:
            # Someone is missing and something stands out: a fall is a blur to the finder.
            look = search.look(rest, CAREFUL_TOKENS)
            if look and look.person >= SURE and look.has_joints:
                more = [look] if not any(same_person(look, other) for other in still) else []
    else:
        # Everyone is accounted for, so nothing excuses weak evidence of one more.
        more = search.people(
            window, CAREFUL_TOKENS, lambda b: max(needed(b), LIKELY), still + found
        )
    return found + more, not more
