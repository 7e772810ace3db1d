"""Keeps a room's tracks up to date with as little looking as each picture allows."""

from itertools import count

import numpy as np

from .change import Change
from .geometry import Array, area, around, centre, extent, hull, intersect, iou, whole
from .runtime import Reading
from .search import CLEAR, EXPECTED, LIKELY, MAX_PEOPLE, Search, same_person
from .tracks import Track, pair
from .window import Window

# Patches for a close look. Someone who moves gets the quick one, and the careful one on arriving
# and on coming to rest, since that reading then stands for as long as they sit still.
QUICK_TOKENS, CAREFUL_TOKENS = 64, 144
# Patches for the finder on the whole picture, and at least on a part of it.
FRAME_TOKENS, PART_TOKENS = 336, 96

FULL_SEARCH_EVERY = 600.0
DOUBT_SEARCH_AFTER = 60.0
"""Seconds between full searches while changes go unexplained."""
UNCONFIRMED_FOR = 30 * 60.0
"""Seconds for which someone whose pixels stay as they were is kept, unseen by the networks."""

# Shares of a box that changed: its person has stirred; whatever was there may be gone.
STIRRED, REPLACED = 0.02, 0.3
# A look without the finder is trusted when it is this sure, and the box it was given fitted.
SURE, FITTED = 0.99, 0.55
SHADOW = 1.3
"""A person explains the changes in their box grown by this much."""


def _grown(box: Array) -> Array:
    return around(centre(box), extent(box) + (SHADOW - 1) * extent(box).max())


class Tracker:
    """The people in one camera's view."""

    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self._numbers = count(1)
        self._searched_at = -np.inf
        self._doubt = False
        self._hasty: set[Track] = set()

    def forget(self) -> None:
        """Start afresh, with new numbers."""
        self.tracks, self._searched_at = [], -np.inf

    def idle(self, time: float, change: Change) -> bool:
        """Let everyone rest and return True, if a picture with this change needs no look."""
        if self._hasty or self._search_due(time) or self._stirred(change):
            return False
        if change.bounds() is not None:
            return False
        for track in self.tracks:
            track.rest(time)
        return True

    def _search_due(self, time: float) -> bool:
        wait = DOUBT_SEARCH_AFTER if self._doubt else FULL_SEARCH_EVERY
        return not 0 <= time - self._searched_at < wait

    def _stirred(self, change: Change) -> list[Track]:
        return [track for track in self.tracks if change.share(track.reading.box) >= STIRRED]

    def update(self, time: float, search: Search, change: Change) -> None:
        """Bring the tracks up to a picture."""
        stirred = self._stirred(change)
        quiet = [track for track in self.tracks if track not in stirred]
        if self._search_due(time):
            confirmed, readings = self._search_all(time, search, change, quiet)
        else:
            confirmed = self._settle(search, quiet)
            readings = self._search_change(search, change, stirred, quiet)
        moved = pair(stirred, readings, search.image)
        self._hasty = {track for track, read in moved.items() if read.tokens < CAREFUL_TOKENS}

        kept = []
        for track in self.tracks:
            if reading := moved.get(track) or confirmed.get(track):
                track.see(time, reading, search.image, stirred=track in moved)
            elif self._held(time, track, change):
                track.rest(time)
            else:
                continue
            kept.append(track)
        for reading in readings:
            if reading not in moved.values() and len(kept) < MAX_PEOPLE:
                kept.append(Track(next(self._numbers), time, reading, search.image))
                self._hasty |= {kept[-1]} if reading.tokens < CAREFUL_TOKENS else set()
        self.tracks = kept

    def _held(self, time: float, track: Track, change: Change) -> bool:
        """Whoever leaves changes the picture, so someone unseen in an unchanged box is there."""
        if change.share(track.reading.box) >= REPLACED:
            self._doubt = True
            return False
        missed_by_search = track.seen_at < self._searched_at
        return not missed_by_search or (track.alive and time - track.seen_at < UNCONFIRMED_FOR)

    def _settle(self, search: Search, quiet: list[Track]) -> dict[Track, Reading]:
        looks = {t: search.look(t.reading.box, CAREFUL_TOKENS) for t in quiet if t in self._hasty}
        return {track: look for track, look in looks.items() if look and look.person >= LIKELY}

    def _needed(self, change: Change, box: Array) -> float:
        """Return the evidence that a sighting needs, given what is known of its place."""
        if any(iou(box, track.reading.box) > FITTED for track in self.tracks if track.alive):
            return EXPECTED
        if change.share(box) < STIRRED:
            known = any(iou(box, track.reading.box) > FITTED for track in self.tracks)
            return LIKELY if known else CLEAR
        # Someone's old place has changed as well as this one, so they have probably come here.
        left = any(change.share(track.reading.box) >= REPLACED for track in self.tracks)
        return (EXPECTED + LIKELY) / 2 if left and change.share(box) >= REPLACED else LIKELY

    def _search_all(
        self, time: float, search: Search, change: Change, quiet: list[Track]
    ) -> tuple[dict[Track, Reading], list[Reading]]:
        self._searched_at, self._doubt = time, False
        window = Window.over(whole(search.image.size), FRAME_TOKENS)
        readings = search.people(window, CAREFUL_TOKENS, lambda box: self._needed(change, box))
        confirmed = {t: r for t in quiet for r in readings if same_person(t.reading, r)}
        return confirmed, [reading for reading in readings if reading not in confirmed.values()]

    def _search_change(
        self, search: Search, change: Change, stirred: list[Track], quiet: list[Track]
    ) -> list[Reading]:
        """Look where each mover should be. Ask the finder only about what that leaves open."""
        old = [track.reading.box for track in stirred]
        others = tuple(track.reading for track in quiet)
        found: list[Reading] = []
        lost = []
        for box in old:
            guess = _moved(box, change) if len(old) == 1 else box
            look = search.look(guess, QUICK_TOKENS)
            if (
                look
                and look.person >= SURE
                and look.sure_of_joints
                and iou(look.box, guess) > FITTED
            ):
                if not any(same_person(look, other) for other in (*others, *found)):
                    found.append(look)
                    continue
            lost.append(box)
        unexplained = change.without([_grown(b) for b in old + [r.box for r in found]]).bounds()
        open_boxes = lost if unexplained is None else [*lost, unexplained]
        if not open_boxes:
            return found
        frame = whole(search.image.size)
        part = hull(open_boxes)
        size = np.maximum(extent(_grown(part)), 0.5 * min(search.image.size))
        region = intersect(around(centre(part), size), frame)
        tokens = max(PART_TOKENS, int(FRAME_TOKENS * area(region) / area(frame)))
        more = search.people(
            Window.over(region, tokens),
            CAREFUL_TOKENS,
            lambda box: self._needed(change, box),
            (*others, *found),
        )
        self._doubt |= not more
        return found + more


def _moved(box: Array, change: Change) -> Array:
    """Guess where a lone mover is now: what changed is their old place and their new one."""
    fresh = change.without([box]).bounds()
    if fresh is None:
        return box
    both = hull([box, fresh])
    # On each axis, the side that reached further out takes the opposite side with it.
    shift = (both - box)[:2] + (both - box)[2:]
    return intersect(hull([box + np.tile(shift, 2) * (1, 0, 1, 0), fresh]), whole(change.size))
