"""Keeps a room's tracks up to date, and decides how much looking each picture needs."""

from functools import partial
from itertools import count

import numpy as np

from ..observation import MAX_PEOPLE, Posture
from .change import Change
from .follow import CAREFUL_TOKENS, FITTED, FRAME_TOKENS, follow
from .geometry import Array, iou, whole
from .lessons import Lessons
from .opinion import Opinion
from .reading import Reading
from .search import CLEAR, EXPECTED, LIKELY, Search, same_person
from .tracks import Track, pair
from .window import Window

FULL_SEARCH_EVERY = 600.0
CALM_SEARCH_EVERY = 1800.0
"""While everyone moves now and then and is seen doing so, and no search has been in vain."""
DOUBT_SEARCH_EVERY = 120.0
"""Losing someone brings the next full search forward, at most this often."""
WARY_FOR = 120.0
"""Seconds after a search in vain during which only a plain change starts another."""
UNCONFIRMED_FOR = 30 * 60.0
"""Seconds for which someone whose pixels stay as they were is kept, unseen by the networks."""

# Shares of a box that changed: its person has stirred; whatever was there may be gone. Eating or
# turning pages stays under the second, and a change of posture goes well over it.
STIRRED, REPLACED = 0.02, 0.33
LEAVING = 0.18
"""The share from which someone may be on their way to a change elsewhere."""
PASSING = 0.15
"""Body lengths of travel from which someone who is lost has left, however little changed."""


def _checked(search: Search, reading: Reading) -> Reading:
    """Look again at someone who seems to have lain down. At a glance, stooping looks like it."""
    if reading.tokens < CAREFUL_TOKENS and Opinion.of(reading).posture is Posture.LYING:
        return search.look(reading.box, CAREFUL_TOKENS) or reading
    return reading


class Tracker:
    """The people in one camera's view."""

    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self._numbers = count(1)
        self._searched_at = -np.inf
        self._doubt = False
        self._doubted_at = self._in_vain_at = -np.inf
        self._hasty: set[Track] = set()

    def forget(self) -> None:
        """Start afresh, with new numbers."""
        self.tracks, self._searched_at = [], -np.inf

    def reconsider(self, lessons: Lessons) -> None:
        """Drop whoever is nobody by new examples, and search for whoever no longer is."""
        for track in self.tracks:
            track.reconsider(lessons)
        self.tracks = [t for t in self.tracks if not t.reading.taught_as_nobody]
        self._searched_at = -np.inf

    @property
    def places(self) -> list[Array]:
        """Where changes may be those of the people."""
        return [track.reading.reach for track in self.tracks]

    def look_due(self, time: float) -> bool:
        """Tell whether the next picture gets a look whatever it shows."""
        return self._search_due(time) or bool(self._unsettled(time))

    def idle(self, time: float, change: Change, stirred: list[Track]) -> bool:
        """Let everyone rest and return True, if a picture with this change needs no look."""
        shares = {track: change.share(track.reading.box) for track in self.tracks}
        fidgeting = [track for track in self.tracks if shares[track] >= STIRRED]
        for track in fidgeting:
            track.fidget(time, shares[track])
        if stirred or self.look_due(time):
            return False
        elsewhere = change.without([track.reading.reach for track in fidgeting])
        if elsewhere.bounds(wary=self._wary(time)) is not None:
            return False
        for track in self.tracks:
            track.rest(time)
        return True

    def update(
        self, time: float, search: Search, change: Change, stirred: list[Track], foreground: Change
    ) -> bool:
        """Catch up with a picture, given how it differs from the last and from the empty room.

        Return whether a change was searched in vain.
        """
        in_vain = False
        for track in stirred:
            track.tried_at = time
        still = [track for track in self.tracks if track not in stirred]
        needed = partial(self._needed, change)
        if self._search_due(time):
            self._doubted_at = time if self._doubt else self._doubted_at
            self._searched_at, self._doubt = time, False
            window = Window.over(whole(search.image.size), FRAME_TOKENS)
            everyone = search.people(window, CAREFUL_TOKENS, needed, [])
            confirmed = {t: r for t in still for r in everyone if same_person(t.reading, r)}
            readings = [reading for reading in everyone if reading not in confirmed.values()]
        else:
            confirmed = self._settle(time, search, still)
            others = [track.reading for track in still]
            foreground = foreground.without([reading.reach for reading in others])
            movers = {track.reading: track.reading.box for track in stirred}
            if len(stirred) == 1 and change.share(box := stirred[0].reading.box) >= LEAVING:
                movers[stirred[0].reading] = foreground.destination(box)
            wary = self._wary(time)
            readings, in_vain = follow(search, foreground, movers, others, needed, wary=wary)
            self._in_vain_at = time if in_vain else self._in_vain_at

        if not any(track.opinion.posture is Posture.LYING for track in stirred):
            readings = [_checked(search, reading) for reading in readings]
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
        return in_vain

    def _search_due(self, time: float) -> bool:
        if self._doubt and abs(time - self._doubted_at) >= DOUBT_SEARCH_EVERY:
            return True
        recent = [t.alive and time - t.seen_at < FULL_SEARCH_EVERY for t in self.tracks]
        calm = recent and all(recent) and self._in_vain_at < self._searched_at
        every = CALM_SEARCH_EVERY if calm else FULL_SEARCH_EVERY
        return not 0 <= time - self._searched_at < every

    def _wary(self, time: float) -> bool:
        return 0 <= time - self._in_vain_at < WARY_FOR

    def stirred(self, change: Change) -> list[Track]:
        """Return who needs a look. At rest a small change is fidgeting, unless more goes on."""
        shares = {track: change.share(track.reading.box) for track in self.tracks}
        changed = [track for track in self.tracks if shares[track] >= STIRRED]
        if not changed:
            return []
        elsewhere = change.without([track.reading.reach for track in changed])
        enough = REPLACED if elsewhere.bounds(wary=True) is None else LEAVING
        return [track for track in changed if shares[track] >= enough or not track.restful]

    def _unsettled(self, time: float) -> list[Track]:
        """Return who is due a careful look, once they keep still enough for it."""
        return [track for track in self.tracks if track in self._hasty or track.overdue(time)]

    def _held(self, time: float, track: Track, change: Change) -> bool:
        """Whoever leaves changes the picture, so someone unseen in an unchanged box is there."""
        gone = change.share(track.reading.box) >= REPLACED or track.motion.travel >= PASSING
        if gone and track.tried_at == time:
            return False
        missed_by_search = track.seen_at < self._searched_at
        return not missed_by_search or (track.alive and time - track.seen_at < UNCONFIRMED_FOR)

    def _settle(self, time: float, search: Search, still: list[Track]) -> dict[Track, Reading]:
        due = [track for track in self._unsettled(time) if track in still]
        for track in due:
            track.tried_at = time
        looks = {track: search.look(track.reading.box, CAREFUL_TOKENS) for track in due}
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
