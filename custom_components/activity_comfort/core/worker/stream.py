"""Reading a stream's packets. Nothing is decoded here, so a hub can do this too."""

import math
import re
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, get_args
from urllib.parse import quote

import av
from av.video.stream import VideoStream

from .camera import CameraError, Grab
from .gop import GroupOfPictures
from .video import open_video
from .wire import Clip, Codec, Layout

SILENT_SECONDS = 10.0
"""A camera that sends nothing for this long is connected to afresh."""

NETWORK = {
    # UDP loses packets while the processor is busy.
    "rtsp_transport": "tcp",
    # The room's sound is never asked for.
    "allowed_media_types": "video",
    # A proxy in the environment is not to see the pictures.
    "http_proxy": "",
    # Microseconds spent on getting to know a stream, by which its first picture is late.
    "analyzeduration": "500000",
}

LONGEST_PAUSE = 0.5
"""Waking for each packet costs more than reading it, so an RTSP stream is read in batches."""
BATCH_BYTES = 64_000
"""Half of Linux's smallest receive buffer, so that a pause does not hold up the camera."""
WAITED_SECONDS = 0.005
"""A read that took this long waited for its packet, so nothing newer is buffered."""

StreamState = tuple[VideoStream, GroupOfPictures[Any]]

_ADDRESS = re.compile(r"([a-z][a-z\d+]*)://(.+)", re.IGNORECASE)
# Digits and a slash after the colon are a port and a path, and no password.
_LOGIN = re.compile(r"([^:/\[]+):(?!\d+/)(.*)@([^@]+)")


def network_address(text: str) -> str | None:
    """Return an address as FFmpeg needs it, or None if the text is no address."""
    if not (address := _ADDRESS.fullmatch(text)):
        return None
    scheme, rest = address.groups()
    if login := _LOGIN.fullmatch(rest):
        # A password may hold the signs that have a meaning in an address.
        user, password, place = login.groups()
        rest = f"{quote(user, safe='%')}:{quote(password, safe='%')}@{place}"
    return f"{scheme.lower()}://{rest}"


def read_stream(source: Path | str, **settings: Any) -> Generator[StreamState, None, None]:
    """Yield whenever the group of pictures is up to date. A file plays at its own speed."""
    heard = time.monotonic()
    try:
        with open_video(source, **settings) as video:
            if not video.streams.video:
                raise CameraError("it sends no video")
            stream = video.streams.video[0]
            group: GroupOfPictures[Any] = GroupOfPictures()
            packets = _collect(video.demux(stream), stream, group)
            if isinstance(source, Path):
                packets = _in_real_time(packets, stream)
            elif video.format.name == "rtsp":
                packets = _last_of_each_batch(packets, group)
            for _ in packets:
                yield stream, group
                heard = time.monotonic()
    except (av.FFmpegError, OSError) as error:
        # FFmpeg has several names for running out of time, among them "invalid data".
        if time.monotonic() - heard >= SILENT_SECONDS:
            raise CameraError(f"it sent nothing for {SILENT_SECONDS:g} s") from None
        # The whole message would hold the address, with its password.
        raise CameraError(error.strerror or type(error).__name__) from None


def read_network(url: str) -> Generator[StreamState, None, None]:
    """Read a network camera."""
    return read_stream(url, options=NETWORK, timeout=SILENT_SECONDS)


def clip_feed(find_source: Callable[[], str | None]) -> Generator[Grab[Clip], None, None]:
    """Feed a Camera with clips for a worker to decode. A clip holds nothing of the address."""
    if (url := network_address(find_source() or "")) is None:
        raise CameraError("it has no network address")
    with closing(read_network(url)) as states:
        for stream, group in states:
            yield partial(_clip, stream, group)


def _clip(stream: VideoStream, group: GroupOfPictures[Any], burst: bool) -> Clip | None:
    context = stream.codec_context
    codec = next((name for name in get_args(Codec) if name == context.name), None)
    if codec is None:
        raise CameraError("it is neither H.264 nor H.265")
    if (selection := group.select(burst=burst)) is None:
        return None
    sizes = tuple(packet.size for packet in selection.packets)
    layout = Layout(sizes, selection.shown, codec, context.extradata or b"")
    return Clip(layout, b"".join(selection.packets))


def _usual_duration(stream: VideoStream) -> float:
    return 1 / float(stream.guessed_rate or 25)


def _collect(
    packets: Iterator[Any], stream: VideoStream, group: GroupOfPictures[Any]
) -> Iterator[Any]:
    tick, usual = float(stream.time_base or 0), _usual_duration(stream)
    shown_at = -usual
    for packet in packets:
        # The last packet is empty.
        if size := packet.size:
            shown_at = shown_at + usual if packet.pts is None else packet.pts * tick
            group.add(packet, size, shown_at, key=packet.is_keyframe)
            yield packet


def _in_real_time(packets: Iterator[Any], stream: VideoStream) -> Iterator[Any]:
    due, usual = time.monotonic(), _usual_duration(stream)
    for packet in packets:
        time.sleep(max(0.0, due - time.monotonic()))
        yield packet
        lasts = float(packet.duration * packet.time_base) if packet.duration else usual
        due += min(lasts, SILENT_SECONDS)


def _last_of_each_batch(packets: Iterator[Any], group: GroupOfPictures[Any]) -> Iterator[Any]:
    opened = asked = time.monotonic()
    received, overdue = 0, -math.inf
    for packet in packets:
        received += packet.size
        now = time.monotonic()
        waited = now - asked >= WAITED_SECONDS
        if waited or now > overdue:
            yield packet
            if waited and not group.awaited:
                time.sleep(min(LONGEST_PAUSE, BATCH_BYTES * (now - opened) / received))
            overdue = time.monotonic() + LONGEST_PAUSE
        asked = time.monotonic()
