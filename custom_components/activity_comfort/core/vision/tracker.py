"""Keeps a room's tracks up to date, and decides how much looking each picture needs."""

from functools import partial
from itertools import count

import numpy as np

from .change import Change
from .follow import CAREFUL_TOKENS, FITTED, FRAME_TOKENS, follow
from .geometry import Array, iou, whole
from .reading import Reading
from .search import CLEAR, EXPECTED, LIKELY, MAX_PEOPLE, Search, same_person
from .tracks import Track, pair
from .window import Window

FULL_SEARCH_EVERY = 600.0
DOUBT_SEARCH_AFTER = 120.0
"""Seconds between full searches while changes go unexplained."""
UNCONFIRMED_FOR = 30 * 60.0
"""Seconds for which someone whose pixels stay as they were is kept, unseen by the networks."""

# Shares of a box that changed: its person has stirred; whatever was there may be gone.
STIRRED, REPLACED = 0.02, 0.3
PASSING = 0.15
"""Body lengths of travel from which someone who is lost has left, however little changed."""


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
        if change.bounds(shadows=False) is not None:
            return False
        for track in self.tracks:
            track.rest(time)
        return True

    def update(self, time: float, search: Search, change: Change, foreground: Change) -> None:
        """Bring the tracks up to a picture, given how it differs from the last and from the room."""
        stirred = self._stirred(change)
        still = [track for track in self.tracks if track not in stirred]
        needed = partial(self._needed, change)
        if self._search_due(time):
            self._searched_at, self._doubt = time, False
            window = Window.over(whole(search.image.size), FRAME_TOKENS)
            everyone = search.people(window, CAREFUL_TOKENS, needed, [])
            confirmed = {t: r for t in still for r in everyone if same_person(t.reading, r)}
            readings = [reading for reading in everyone if reading not in confirmed.values()]
        else:
            confirmed = self._settle(search, still)
            movers, others = [t.reading for t in stirred], [t.reading for t in still]
            readings, explained = follow(search, foreground, movers, others, needed)
            self._doubt |= not explained

        moved = pair(stirred, readings, search.image)
        kept = []
        for track in self.tracks:
            if reading := moved.get(track) or confirmed.get(track):
                track.see(time, reading, search.image, stirred=track in moved)
            elif self._held(time, track, change):
                track.rest(time)
            else:
                self._doubt = True
                continue
            kept.append(track)
        arrivals = [reading for reading in readings if reading not in moved.values()]
        room = MAX_PEOPLE - len(kept)
        kept += [Track(next(self._numbers), time, new, search.image) for new in arrivals[:room]]
        self.tracks = kept
        self._hasty = {
            t for t in kept if t.reading in readings and t.reading.tokens < CAREFUL_TOKENS
        }

    def _search_due(self, time: float) -> bool:
        wait = DOUBT_SEARCH_AFTER if self._doubt else FULL_SEARCH_EVERY
        return not 0 <= time - self._searched_at < wait

    def _stirred(self, change: Change) -> list[Track]:
        return [track for track in self.tracks if change.share(track.reading.box) >= STIRRED]

    def _held(self, time: float, track: Track, change: Change) -> bool:
        """Whoever leaves changes the picture, so someone unseen in an unchanged box is there."""
        if change.share(track.reading.box) >= REPLACED or track.motion.travel >= PASSING:
            return False
        missed_by_search = track.seen_at < self._searched_at
        return not missed_by_search or (track.alive and time - track.seen_at < UNCONFIRMED_FOR)

    def _settle(self, search: Search, still: list[Track]) -> dict[Track, Reading]:
        looks = {t: search.look(t.reading.box, CAREFUL_TOKENS) for t in still if t in self._hasty}
        return {track: look for track, look in looks.items() if look and look.person >= LIKELY}

    def _needed(self, change: Change, box: Array) -> float:
        """Return the evidence that a sighting needs, given what is known of its place."""
        here = [track for track in self.tracks if iou(box, track.reading.box) > FITTED]
        if any(track.alive for track in here):
            return EXPECTED
        if change.share(box) < STIRRED:
            return LIKELY if here else CLEAR
        # Someone's old place has changed as well as this one, so they have probably come here.
        left = any(change.share(track.reading.box) >= REPLACED for track in self.tracks)
        return EXPECTED if left and change.share(box) >= REPLACED else LIKELY
