"""A network camera on loopback: H.264 over RTSP and TCP, behind a password."""

import base64
import socket
import threading
from contextlib import suppress
from fractions import Fraction
from itertools import cycle
from types import SimpleNamespace

import av

RATE = 10
PASSWORD = "p@ss/w#rd?"
SDP = (
    "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=Room\r\nc=IN IP4 127.0.0.1\r\nt=0 0\r\n"
    "m=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=fmtp:96 packetization-mode=1\r\n"
    "a=control:video\r\n"
)
RTCP_TYPES = range(200, 205)


def encode(pictures, group):
    """Return each picture's packet, with a key frame at the start of each group."""
    encoder = av.CodecContext.create("libx264", "w")
    encoder.width, encoder.height = pictures[0].size
    encoder.pix_fmt, encoder.time_base, encoder.gop_size = "yuv420p", Fraction(1, RATE), group
    encoder.options = {"preset": "ultrafast", "tune": "zerolatency", "crf": "18"}
    frames = [av.VideoFrame.from_image(picture) for picture in pictures]
    for number, frame in enumerate(frames):
        frame.pts = number
    return [bytes(packet) for frame in (*frames, None) for packet in encoder.encode(frame)]


class RtspCamera:
    """Plays pictures in a loop to each viewer. It keeps its port from one start to the next."""

    def __init__(self, pictures, group=RATE):
        self._packets = encode(pictures, group)
        self._size = pictures[0].size
        self._threads = []
        self._stopped = threading.Event()
        self.port = self.viewers = self.sent = 0
        self.start()

    @property
    def url(self):
        return f"rtsp://admin:{PASSWORD}@127.0.0.1:{self.port}/room"

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        listener.settimeout(0.05)
        self.port = listener.getsockname()[1]
        self._stopped.clear()
        self._spawn(self._accept, listener)

    def stop(self):
        self._stopped.set()
        while self._threads:
            self._threads.pop(0).join()

    def _spawn(self, target, *arguments):
        self._threads.append(threading.Thread(target=target, args=arguments))
        self._threads[-1].start()

    def _accept(self, listener):
        with listener:
            while not self._stopped.is_set():
                with suppress(TimeoutError):
                    self._spawn(self._converse, listener.accept()[0])

    def _converse(self, connection):
        connection.settimeout(10)
        login = "Basic " + base64.b64encode(f"admin:{PASSWORD}".encode()).decode()
        with connection, connection.makefile() as lines, suppress(OSError, av.FFmpegError):
            while method := lines.readline().partition(" ")[0]:
                asked = dict(line.strip().split(": ", 1) for line in iter(lines.readline, "\n"))
                admitted = asked.get("Authorization") == login
                body = SDP if admitted and method == "DESCRIBE" else ""
                connection.sendall(
                    f"RTSP/1.0 {'200 OK' if admitted else '401 Unauthorized'}\r\n"
                    f"CSeq: {asked['CSeq']}\r\nSession: 1\r\n"
                    'WWW-Authenticate: Basic realm="camera"\r\n'
                    "Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n"
                    f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
                )
                if admitted and method == "PLAY":
                    self._play(connection)
                    return

    def _play(self, connection):
        pending = []
        sink = SimpleNamespace(write=lambda data: pending.append(bytes(data)))
        self.viewers += 1
        try:
            with av.open(sink, "w", format="rtp", options={"packetsize": "1400"}) as rtp:
                stream = rtp.add_stream("h264", RATE, width=self._size[0], height=self._size[1])
                for number, data in enumerate(cycle(self._packets)):
                    packet = av.Packet(data)
                    packet.stream, packet.time_base = stream, Fraction(1, RATE)
                    packet.pts = packet.dts = number
                    rtp.mux(packet)
                    for piece in pending:
                        channel = bytes([piece[1] in RTCP_TYPES])
                        connection.sendall(b"$" + channel + len(piece).to_bytes(2) + piece)
                    pending.clear()
                    self.sent = number
                    if self._stopped.wait(1 / RATE):
                        return
        finally:
            self.viewers -= 1
