"""Network cameras on loopback that play real footage in real time: two streams and snapshots.

The RTSP server is MediaMTX, and FFmpeg encodes the footage once, as a camera would.
"""

import asyncio
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import av
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from av.container import OutputContainer

from models.folders import DATA
from scripts.demo_support.instance import claim_port

from . import BenchError
from .footage import CACHE
from .sides import running

RATE, GROUP, SNAPSHOT_RATE = 15, 30, 5
STREAMS = {"1080p": ("1920:1080", "2M"), "360p": ("640:360", "400k")}
"""Each stream's size and bit rate: a usual main stream, and its sub stream."""
WIDESCREEN = "crop=iw:iw*9/16:0:(ih-oh)*5/6"
"""Cuts a 4:3 clip down mostly from the top, where nobody is."""
SNAPSHOTS = "snapshots"
CAMERAS = (*STREAMS, SNAPSHOTS)


@dataclass(frozen=True)
class Reel:
    """A stretch of one of the data folder's clips, in whole groups of pictures."""

    clip: str
    start: float
    seconds: int
    and_back: bool = False
    """Whether it then plays backwards, so that it loops without a jump."""

    @property
    def length(self) -> int:
        """In seconds."""
        return self.seconds * (1 + self.and_back)

    @property
    def folder(self) -> Path:
        """Where its encodings are kept."""
        recipe = repr((self, RATE, GROUP, STREAMS)).encode()
        return CACHE / f"reel-{hashlib.sha256(recipe).hexdigest()[:16]}"

    def encode(self) -> None:
        """Make the streams and the snapshots, each with a sensor's noise, unless they are there."""
        if self.folder.exists():
            return
        print(f"encoding {self.clip} ...", file=sys.stderr)
        part = self.folder.with_suffix(".part")
        part.mkdir(parents=True, exist_ok=True)
        shape = f"fps={RATE},trim=end_frame={RATE * self.seconds},{WIDESCREEN}"
        if self.and_back:
            shape += ",split[forth][back];[back]reverse[back];[forth][back]concat"

        def ffmpeg(filters: str, *output: str | Path) -> None:
            source = ("-ss", str(self.start), "-i", str(DATA / f"{self.clip}.mp4"))
            graph = ("-filter_complex", f"{shape},{filters},noise=c0s=4:c0f=t")
            command = ["ffmpeg", "-nostdin", "-v", "error", "-y", *source, *graph, "-threads", "1"]
            subprocess.run([*command, *output], check=True)

        for name, (size, bits) in STREAMS.items():
            settings = f"-preset veryfast -profile:v main -bf 0 -g {GROUP} -sc_threshold 0"
            rate = f"-b:v {bits} -maxrate {bits} -bufsize {bits}"
            ffmpeg(f"scale={size}", *f"-c:v libx264 {settings} {rate}".split(), part / f"{name}.ts")
        ffmpeg(
            f"fps={SNAPSHOT_RATE},scale=1920:1080",
            "-q:v",
            "4",
            "-start_number",
            "0",
            part / "%d.jpg",
        )
        part.rename(self.folder)


class Cameras:
    """Three cameras in one room."""

    def __init__(self, first: Reel, rtsp_port: int) -> None:
        self._rtsp_port = rtsp_port
        self._reel, self._began = first, time.monotonic()
        self._queue: asyncio.Queue[tuple[Reel, asyncio.Future[None]]] = asyncio.Queue()
        self.http = RawTestServer(self._serve_snapshot)

    def address(self, camera: str) -> str:
        """Return a camera's URL."""
        if camera == SNAPSHOTS:
            return str(self.http.make_url("/snapshot.jpg"))
        return f"rtsp://127.0.0.1:{self._rtsp_port}/{camera}"

    @property
    def snapshot(self) -> Path:
        """What the room looks like now."""
        number = int((time.monotonic() - self._began) * SNAPSHOT_RATE)
        return self._reel.folder / f"{min(number, self._reel.length * SNAPSHOT_RATE - 1)}.jpg"

    def cue(self, reels: Sequence[Reel]) -> asyncio.Future[None]:
        """Queue reels, and return what is done when the first begins. The very last one loops."""
        beginnings = [asyncio.get_running_loop().create_future() for _ in reels]
        for item in zip(reels, beginnings, strict=True):
            self._queue.put_nowait(item)
        return beginnings[0]

    async def publish(self) -> None:
        """Send the streams to the server, until cancelled."""
        async with AsyncExitStack() as cleanup:
            outputs = {name: cleanup.enter_context(self._connect(name)) for name in STREAMS}
            origin, sent = time.monotonic(), 0
            while True:
                with suppress(asyncio.QueueEmpty):
                    self._reel, begun = self._queue.get_nowait()
                    begun.set_result(None)
                self._began = origin + sent / RATE
                reads = (_packets(self._reel.folder / f"{name}.ts") for name in STREAMS)
                for packets in zip(*reads, strict=True):
                    await asyncio.sleep(origin + sent / RATE - time.monotonic())
                    for output, packet in zip(outputs.values(), packets, strict=True):
                        packet.stream, packet.time_base = output.streams[0], Fraction(1, RATE)
                        packet.pts, packet.dts, packet.duration = sent, sent, 1
                        output.mux(packet)
                    sent += 1

    def _connect(self, name: str) -> OutputContainer:
        output = av.open(self.address(name), "w", format="rtsp", options={"rtsp_transport": "tcp"})
        with av.open(self._reel.folder / f"{name}.ts") as source:
            output.add_stream_from_template(source.streams.video[0])
        return output

    async def _serve_snapshot(self, _request: web.BaseRequest) -> web.Response:
        return web.Response(body=self.snapshot.read_bytes(), content_type="image/jpeg")


def _packets(path: Path) -> "list[av.Packet[av.VideoStream]]":
    with av.open(path) as source:
        return [packet for packet in source.demux(source.streams.video[0]) if packet.size]


@asynccontextmanager
async def playing(first: Reel, others: Sequence[Reel]) -> AsyncIterator[Cameras]:
    """Start the cameras on a reel, having encoded all that they are to play."""
    if missing := [tool for tool in ("ffmpeg", "mediamtx") if not shutil.which(tool)]:
        raise BenchError(f"Install {' and '.join(missing)}. conda-forge has both")
    for reel in (first, *others):
        reel.encode()
    port = claim_port(0)
    settings = {
        "rtspAddress": f"127.0.0.1:{port}",
        "rtspTransports": ["tcp"],
        **dict.fromkeys(("rtmp", "hls", "webrtc", "srt"), False),
        "paths": {name: {} for name in STREAMS},
    }
    with tempfile.NamedTemporaryFile("w", suffix=".yml") as file:
        json.dump(settings, file)
        file.flush()
        cameras = Cameras(first, port)
        async with running(("mediamtx", file.name), quiet=True), cameras.http:
            await _wait_for_port(port)
            try:
                async with asyncio.TaskGroup() as tasks:
                    publisher = tasks.create_task(cameras.publish())
                    yield cameras
                    publisher.cancel()
            except ExceptionGroup as group:
                raise BenchError(str(group.exceptions[0])) from group


async def _wait_for_port(port: int) -> None:
    async with asyncio.timeout(30):
        while True:
            with suppress(ConnectionError):
                _, writer = await asyncio.open_connection("127.0.0.1", port)
                writer.close()
                return
            await asyncio.sleep(0.1)
