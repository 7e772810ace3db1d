"""Choosing frames from a stream without decoding it.

A frame can only be decoded after all the packets since its key frame. So a single picture is a key
frame, and a burst is the start of a group of pictures, whenever that is recent enough.
"""

from dataclasses import dataclass
from typing import Generic, TypeVar

from ..observation import BURST_FRAMES, BURST_GAP, MAX_PICTURE_BYTES
from .wire import MAX_PACKETS, Shown

RECENT_SECONDS = 2.0
"""A key frame of this age still stands for the present."""
OVERDUE_SECONDS = 4.5
"""Cameras send a key frame every 1 to 4 s. Past this, the next one is not waited for."""
SHORTEST_GAP = 0.9 * BURST_GAP
"""Allows for jitter in the timestamps."""

_Packet = TypeVar("_Packet")


@dataclass(frozen=True, slots=True)
class Selection(Generic[_Packet]):
    """Frames to analyse, and the packets that it takes to decode them."""

    packets: list[_Packet]
    shown: tuple[Shown, ...]


class GroupOfPictures(Generic[_Packet]):
    """A stream's packets since its latest key frame."""

    def __init__(self) -> None:
        self._packets: list[_Packet] = []
        self._times: list[float] = []
        self._bytes = 0
        self._given: float | None = None
        self.awaited = False
        """Whether frames have been asked for in vain since the latest packet."""

    def add(self, packet: _Packet, size: int, time: float, *, key: bool) -> None:
        """Take in the next packet. A group that outgrows a Clip is dropped."""
        self.awaited = False
        full = len(self._packets) >= MAX_PACKETS or self._bytes + size > MAX_PICTURE_BYTES
        if key or full:
            self._packets, self._times, self._bytes, self._given = [], [], 0, None
        if key or self._packets:
            self._packets.append(packet)
            self._times.append(time)
            self._bytes += size

    def select(self, *, burst: bool) -> Selection[_Packet] | None:
        """Return the cheapest frames that are recent and new, or None if they are yet to come."""
        self.awaited = True
        if not (times := self._times):
            return None
        # With B-frames, packets do not come in the order in which they are shown.
        order = sorted(
            (i for i in range(len(times)) if times[i] >= times[0]), key=times.__getitem__
        )
        count, age = BURST_FRAMES if burst else 1, times[order[-1]] - times[0]
        if age > OVERDUE_SECONDS:
            chosen = self._spaced(order[::-1], count)[::-1]
        elif age > RECENT_SECONDS or len(chosen := self._spaced(order, count)) < count:
            return None
        newest = times[chosen[-1]]
        if self._given is not None and newest <= self._given:
            return None
        self._given, self.awaited = newest, False
        shown = tuple(Shown(index, newest - times[index]) for index in chosen)
        return Selection(self._packets[: max(chosen) + 1], shown)

    def _spaced(self, order: list[int], count: int) -> list[int]:
        chosen = order[:1]
        for index in order:
            if len(chosen) == count:
                break
            if abs(self._times[index] - self._times[chosen[-1]]) >= SHORTEST_GAP:
                chosen.append(index)
        return chosen
