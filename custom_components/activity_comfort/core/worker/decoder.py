"""Decoding chosen frames of a stream, at the size that vision needs."""

from __future__ import annotations

import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import av
from av.video.codeccontext import VideoCodecContext
from av.video.reformatter import VideoReformatter
from PIL import Image

from ..observation import Frame
from .wire import Layout, Shown

WORKING_SIDE = 360
"""Vision uses no more than this on the shorter side."""
MAX_VIDEO_PIXELS = 4096 * 4096
"""A decoder holds up to 16 frames, so a stream's limit is lower than a picture's."""
LONGEST_DECODING_SECONDS = 15.0
"""Other rooms are waiting, and a hub gives up on its worker after a minute."""


def open_codec(layout: Layout) -> VideoCodecContext:
    """Return a decoder for a Clip."""
    assert layout.codec
    codec = av.CodecContext.create(layout.codec, "r")
    assert isinstance(codec, VideoCodecContext)
    codec.extradata = layout.extradata or None
    return codec


class Decoder:
    """Decodes one camera's groups of pictures. It carries on in a group that it has begun."""

    def __init__(self) -> None:
        self._codec: VideoCodecContext | None = None
        self._checksum = self._done = 0
        self._factor = 1
        """By which the latest frame was scaled down."""
        self._scalers = {"gray": VideoReformatter(), "rgb24": VideoReformatter()}

    def decode(
        self,
        new_codec: Callable[[], VideoCodecContext],
        packets: Sequence[Any],
        shown: Sequence[Shown],
        now: float,
    ) -> list[Frame]:
        """Return those of the shown frames that are sound. Only the newest is in colour."""
        wanted, checksum = {each.packet for each in shown}, zlib.crc32(packets[0])
        codec, self._codec = self._codec, None
        if codec is None or checksum != self._checksum or min(wanted) < self._done:
            codec, self._checksum, self._done = new_codec(), checksum, 0
            if codec.is_open:
                codec.flush_buffers()
            else:
                options = {"max_pixels": str(MAX_VIDEO_PIXELS)}
                if self._factor > 1 and 0 in wanted:
                    # Scaling down smooths the blocks' edges anyway, and in so few frames the
                    # error does not build up. It saves a sixth of the time.
                    options["skip_loop_filter"] = "all"
                codec.thread_count, codec.options = 1, options
        found: dict[int | None, av.VideoFrame] = {}

        def feed(packet: av.Packet[Any] | None) -> None:
            with suppress(av.FFmpegError):
                found.update((f.pts, f) for f in codec.decode(packet) if f.pts in wanted)

        deadline = time.monotonic() + LONGEST_DECODING_SECONDS
        for index in range(self._done, len(packets)):
            if time.monotonic() > deadline:
                return []
            feed(_numbered(packets[index], index))
        if len(found) < len(wanted):
            # With B-frames, the decoder holds frames back until it is told that no more will come.
            feed(None)
        elif 0 not in wanted:
            # Key frames are far apart. Otherwise the decoder's memory is better given back.
            self._codec, self._done = codec, len(packets)
        sound = [each for each in shown if each.packet in found]
        return [
            Frame(self._picture(found[each.packet], colour=each is sound[-1]), now - each.age)
            for each in sound
        ]

    def _picture(self, frame: av.VideoFrame, *, colour: bool) -> Image.Image:
        self._factor = factor = max(1, min(frame.width, frame.height) // WORKING_SIDE)
        size, pixels = (
            (frame.width // factor, frame.height // factor),
            "rgb24" if colour else "gray",
        )
        scaled = self._scalers[pixels].reformat(
            frame, *size, pixels, interpolation="AREA", threads=1
        )
        plane, mode = scaled.planes[0], "RGB" if colour else "L"
        picture = Image.frombytes(mode, size, memoryview(plane), "raw", mode, plane.line_size)
        return picture.rotate(frame.rotation, expand=True) if frame.rotation else picture


def _numbered(data: Any, index: int) -> av.Packet[Any]:
    # Made by its size, a packet has the padding that decoders read into.
    packet: av.Packet[Any] = av.Packet(len(memoryview(data)))
    packet.update(data)
    packet.pts = index
    return packet
