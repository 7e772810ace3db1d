"""The kinds of camera that a worker can read."""

import os
import re
import time
from collections.abc import Generator
from contextlib import closing
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any

from av.video.stream import VideoStream

from ..observation import Frame
from .camera import CameraError, Feed, Grab
from .decoder import Decoder
from .gop import GroupOfPictures
from .stream import SILENT_SECONDS, StreamState, network_address, read_network, read_stream

SHORTEST_LAP_SECONDS = 0.5
"""Keeps a file of one frame from spinning."""

USB = {"video_size": "640x480", "framerate": "10"}
"""The driver takes the nearest that it has."""

PI_WIDTH, PI_RATE = 960, 10

SETTLING_FRAMES = 10
"""After a camera is switched on, until its exposure and white balance have found their level."""

_PI = re.compile(r"pi(?:cam|camera2?)?(?::(\d+))?", re.IGNORECASE)

_Grabs = Generator[Grab[list[Frame]], None, None]


def find_feed(source: str) -> Feed[list[Frame]]:
    """Return the feed that a text names, without opening it, or raise CameraError."""
    source = source.strip().strip("\"'").removeprefix("file://")
    if pi := _PI.fullmatch(source):
        if find_spec("picamera2") is None:
            raise CameraError(
                "picamera2 is missing. Install python3-picamera2 with apt, and make the "
                "virtual environment with --system-site-packages"
            )
        return partial(_pi_camera, int(pi[1] or 0))
    if url := network_address(source):
        return partial(_network_camera, url)
    if source.isdecimal() or source.startswith(("/dev/video", "/dev/v4l/")):
        device = f"/dev/video{source}" if source.isdecimal() else source
        return partial(_usb_camera, device)
    if os.path.isfile(path := os.path.expanduser(source)):  # noqa: PTH111, PTH113 (never raise)
        return partial(_looped, Path(path))
    raise CameraError(
        "there is no such file. Give picamera, a device such as /dev/video0, "
        "an address that starts with rtsp:// or http://, or a video file"
    )


def _decoded(states: Generator[StreamState, None, None]) -> _Grabs:
    decoder = Decoder()

    def grab(stream: VideoStream, group: GroupOfPictures[Any], burst: bool) -> list[Frame] | None:
        codec = stream.codec_context
        # Where every frame is a key frame, as in MJPEG, a burst is taken a frame at a time.
        if not (selection := group.select(burst=burst and not codec.codec.intra_only)):
            return None
        packets, shown = selection.packets, selection.shown
        return decoder.decode(lambda: codec, packets, shown, time.monotonic()) or None

    with closing(states):
        for stream, group in states:
            yield partial(grab, stream, group)


def _network_camera(url: str) -> _Grabs:
    return _decoded(read_network(url))


def _looped(path: Path) -> _Grabs:
    while True:
        lap_ends = time.monotonic() + SHORTEST_LAP_SECONDS
        yield from _decoded(read_stream(path))
        time.sleep(max(0.0, lap_ends - time.monotonic()))


def _usb_camera(device: str) -> _Grabs:
    states = read_stream(device, format="v4l2", options=USB, timeout=SILENT_SECONDS)
    with closing(_decoded(states)) as frames:
        yield from islice(frames, SETTLING_FRAMES, None)


def _pi_camera(number: int) -> _Grabs:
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
                yield lambda _burst: [
                    Frame(camera.capture_image("main").convert("RGB"), time.monotonic())
                ]
                camera.capture_metadata()
    except IndexError:
        raise CameraError(f"there is no Raspberry Pi camera number {number}") from None
    except (ImportError, OSError, RuntimeError, ValueError) as error:
        raise CameraError(f"picamera2: {error}") from None
