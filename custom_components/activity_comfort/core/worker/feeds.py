"""The kinds of camera that a worker can read."""

import os
import re
import time
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import quote

import av
from av.video.stream import VideoStream
from PIL import Image

from .camera import CameraError, Develop, Feed
from .video import open_video, upright

SILENT_SECONDS = 10.0
"""A camera that sends nothing for this long is connected to afresh."""
LONGEST_BACKLOG = 600
"""Packets since a key frame: 20 s of video. A longer run is decoded, to bound the memory."""
SHORTEST_LAP_SECONDS = 0.5
"""Keeps a file of one frame from spinning."""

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
USB = {"video_size": "640x480", "framerate": "10"}
"""The driver takes the nearest that it has."""

PI_WIDTH, PI_RATE = 960, 10

SETTLING_FRAMES = 10
"""After a camera is switched on, until its exposure and white balance have found their level."""

_PI = re.compile(r"pi(?:cam|camera2?)?(?::(\d+))?", re.IGNORECASE)
_ADDRESS = re.compile(r"([a-z][a-z\d+]*)://(.+)", re.IGNORECASE)
# Digits and a slash after the colon are a port and a path, and no password.
_LOGIN = re.compile(r"([^:/\[]+):(?!\d+/)(.*)@([^@]+)")


def find_feed(source: str) -> Feed:
    """Return the feed that a text names, without opening it, or raise CameraError."""
    source = source.strip().strip("\"'").removeprefix("file://")
    if pi := _PI.fullmatch(source):
        if find_spec("picamera2") is None:
            raise CameraError(
                "picamera2 is missing. Install python3-picamera2 with apt, and make the "
                "virtual environment with --system-site-packages"
            )
        return partial(_pi_camera, int(pi[1] or 0))
    if address := _ADDRESS.fullmatch(source):
        url = f"{address[1].lower()}://{_escape_login(address[2])}"
        return partial(_frames, url, options=NETWORK, timeout=SILENT_SECONDS)
    if source.isdecimal() or source.startswith(("/dev/video", "/dev/v4l/")):
        device = f"/dev/video{source}" if source.isdecimal() else source
        return partial(_usb_camera, device)
    if os.path.isfile(path := os.path.expanduser(source)):  # noqa: PTH111, PTH113 (never raise)
        return partial(_looped, Path(path))
    raise CameraError(
        "there is no such file. Give picamera, a device such as /dev/video0, "
        "an address that starts with rtsp:// or http://, or a video file"
    )


def _escape_login(rest: str) -> str:
    """Let a password hold the signs that have a meaning in an address."""
    if not (login := _LOGIN.fullmatch(rest)):
        return rest
    user, password, place = login.groups()
    return f"{quote(user, safe='%')}:{quote(password, safe='%')}@{place}"


class _Backlog:
    """The packets that the newest frame depends on. Those of unseen frames are never decoded."""

    def __init__(self, stream: VideoStream) -> None:
        self._decoder = stream.codec_context
        self._decoder.thread_count = 1
        self._packets: list[Any] = []
        self._has_key = self._has_gap = False

    def add(self, packet: Any) -> None:
        if packet.is_keyframe:
            self._has_key, self._has_gap = True, self._has_gap or bool(self._packets)
            self._packets.clear()
        if self._has_key:
            if len(self._packets) >= LONGEST_BACKLOG:
                self._decode()
            self._packets.append(packet)

    def develop(self) -> Image.Image | None:
        frame = self._decode()
        return None if frame is None else upright(frame)

    def _decode(self) -> av.VideoFrame | None:
        if self._has_gap:
            # The decoder may still hold frames from before the gap.
            self._decoder.flush_buffers()
        newest = None
        for packet in self._packets:
            with suppress(av.InvalidDataError):
                for frame in self._decoder.decode(packet):
                    newest = frame
        self._packets.clear()
        self._has_gap = False
        return newest


def _frames(source: Path | str, **settings: Any) -> Generator[Develop, None, None]:
    heard = time.monotonic()
    try:
        with open_video(source, **settings) as video:
            if not video.streams.video:
                raise CameraError("it sends no video")
            stream = video.streams.video[0]
            backlog, packets = _Backlog(stream), video.demux(stream)
            for packet in _in_real_time(packets, stream) if isinstance(source, Path) else packets:
                # The last packet is empty, and makes the decoder give what it holds.
                backlog.add(packet)
                yield backlog.develop
                heard = time.monotonic()
    except (av.FFmpegError, OSError) as error:
        # FFmpeg has several names for running out of time, among them "invalid data".
        if time.monotonic() - heard >= SILENT_SECONDS:
            raise CameraError(f"it sent nothing for {SILENT_SECONDS:g} s") from None
        # The whole message would hold the address, with its password.
        raise CameraError(error.strerror or type(error).__name__) from None


def _in_real_time(packets: Iterator[Any], stream: VideoStream) -> Iterator[Any]:
    due, usual = time.monotonic(), 1 / float(stream.guessed_rate or 25)
    for packet in packets:
        time.sleep(max(0.0, due - time.monotonic()))
        yield packet
        lasts = float(packet.duration * packet.time_base) if packet.duration else usual
        due += min(lasts, SILENT_SECONDS)


def _looped(path: Path) -> Generator[Develop, None, None]:
    while True:
        lap_ends = time.monotonic() + SHORTEST_LAP_SECONDS
        yield from _frames(path)
        time.sleep(max(0.0, lap_ends - time.monotonic()))


def _usb_camera(device: str) -> Generator[Develop, None, None]:
    with closing(_frames(device, format="v4l2", options=USB, timeout=SILENT_SECONDS)) as frames:
        yield from islice(frames, SETTLING_FRAMES, None)


def _pi_camera(number: int) -> Generator[Develop, None, None]:
    try:
        with import_module("picamera2").Picamera2(number) as camera:
            width, height = camera.sensor_resolution
            camera.configure(
                camera.create_video_configuration(
                    main={"size": (PI_WIDTH, PI_WIDTH * height // width // 2 * 2)},
                    # Half the sensor's size keeps its whole field of view. Smaller modes crop.
                    raw={"size": (width // 2, height // 2)},
                    controls={"FrameRate": PI_RATE},
                )
            )
            camera.start()
            for _ in range(SETTLING_FRAMES):
                camera.capture_metadata()
            while True:
                yield lambda: camera.capture_image("main").convert("RGB")
                camera.capture_metadata()
    except IndexError:
        raise CameraError(f"there is no Raspberry Pi camera number {number}") from None
    except (ImportError, OSError, RuntimeError, ValueError) as error:
        raise CameraError(f"picamera2: {error}") from None
