"""Snapshots from a camera or image entity, and what they reveal about the camera."""

import time
import zlib
from contextlib import suppress

from homeassistant.components import camera, image
from homeassistant.core import HomeAssistant

from ..core.observation import BURST_FRAMES, BURST_GAP, LONGEST_BURST_GAP
from ..core.worker.bursts import next_picture
from ..core.worker.wire import Clip
from .camera_kind import CameraKind

SNAPSHOT_TIMEOUT = 30
GIVES_UP_AFTER = 9.5
"""Seconds. Many integrations, Generic and MJPEG among them, wait 10 s for their camera."""

CACHED_AFTER = 60.0
"""Seconds of the very same bytes. A live sensor's noise never repeats."""

BURST_SPAN = (BURST_FRAMES - 1) * BURST_GAP
BURST_ATTEMPTS = 3
BURST_PAUSE = 10 * 60.0
"""Seconds without bursts, after that many have failed in a row."""


class SnapshotError(Exception):
    """The camera gave no picture. The message holds nothing of the camera's own error."""


class SlowSnapshotError(SnapshotError):
    """The camera's integration gave up waiting for it."""


class Snapshots:
    """Takes snapshots, and keeps nothing of them but a checksum."""

    def __init__(self, hass: HomeAssistant, entity_id: str) -> None:
        self._hass = hass
        self._entity_id = entity_id
        self._is_camera = entity_id.startswith(f"{camera.DOMAIN}.")
        self._checksum: int | None = None
        self._taken = 0.0
        """When the latest picture was first asked for."""
        self._repeated_for = self._last_repeated_for = 0.0
        self._quick = False
        self._failed_bursts = 0
        self._no_bursts_until = 0.0

    @property
    def repeating(self) -> bool:
        """Whether the latest picture has kept coming for longer than a burst lasts."""
        return self._repeated_for > LONGEST_BURST_GAP

    @property
    def kind(self) -> CameraKind | None:
        """What the camera has proved to be. None before its first picture."""
        if self._checksum is None:
            return None
        if max(self._repeated_for, self._last_repeated_for) >= CACHED_AFTER:
            return CameraKind.CACHED
        able = self._is_camera and self._quick and self._failed_bursts < BURST_ATTEMPTS
        return CameraKind.SNAPSHOTS if able else CameraKind.STILLS

    async def async_take(self) -> bytes:
        """Give a snapshot, or raise SnapshotError."""
        asked, source = time.monotonic(), camera if self._is_camera else image
        try:
            snapshot = await source.async_get_image(self._hass, self._entity_id, SNAPSHOT_TIMEOUT)
        except Exception as error:  # noqa: BLE001 (each camera integration raises its own kinds)
            # Only the kind: the message may hold the camera's address and password.
            waited, kind = time.monotonic() - asked, type(error).__name__
            after = f" after {waited:.0f} s" if waited >= 1 else ""
            slow = GIVES_UP_AFTER <= waited < SNAPSHOT_TIMEOUT - 1
            failure = SlowSnapshotError if slow else SnapshotError
            raise failure(f"{self._entity_id}: no picture{after} ({kind})") from None
        picture: bytes = snapshot.content
        if (checksum := zlib.crc32(picture)) == self._checksum:
            self._repeated_for = asked - self._taken
        else:
            self._checksum, self._taken = checksum, asked
            self._last_repeated_for, self._repeated_for = self._repeated_for, 0.0
            self._quick = time.monotonic() - asked < LONGEST_BURST_GAP
        return picture

    async def async_take_burst(self) -> bytes | Clip:
        """Give a few snapshots in quick succession, or one if the camera can do no better."""
        pictures = [await self.async_take()]
        times = [self._taken]
        if not self._is_camera or time.monotonic() < self._no_bursts_until:
            return pictures[0]
        with suppress(SnapshotError):
            while len(times) < BURST_FRAMES and times[-1] - times[0] < BURST_SPAN:
                if not (later := await next_picture(self.async_take, pictures[-1], times[-1])):
                    break
                pictures.append(later[0])
                times.append(later[1])
        if len(pictures) > 1:
            self._failed_bursts = 0
            return Clip.of_pictures(pictures, times)
        self._failed_bursts += 1
        if self._failed_bursts >= BURST_ATTEMPTS:
            self._no_bursts_until = time.monotonic() + BURST_PAUSE
        return pictures[0]
