"""The commands' arguments."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path

from ..comfort.model import STILL_AIR, Standard
from ..worker.address import DEFAULT_PORT, TOKEN_VARIABLE

BACKBONE_VARIABLE = "ACTIVITY_COMFORT_BACKBONE"
CAMERA_VARIABLE = "ACTIVITY_COMFORT_CAMERA"


def build_parser() -> argparse.ArgumentParser:
    """Return the parser. Each command is run by the module of the same name."""
    parser = argparse.ArgumentParser(
        prog="activity-comfort",
        description="Recognise what people in a room are doing, and work out their comfort.",
    )
    commands = parser.add_subparsers(dest="command", required=True)
    _add_analyze(
        commands.add_parser(
            "analyze",
            help="find people, postures and activities in pictures and videos",
            description="Find people, postures and activities. Prints a summary on a terminal, "
            "and otherwise one JSON line for each picture or sampled frame.",
        )
    )
    _add_pmv(
        commands.add_parser(
            "pmv",
            help="compute the predicted mean vote",
            description="Compute ISO 7730's predicted mean vote (PMV) and predicted percentage "
            "dissatisfied (PPD), with air speed and clothing adjusted for movement.",
        )
    )
    _add_serve(
        commands.add_parser(
            "serve",
            help="run the models for Home Assistant or for another machine",
            description="Run a worker. It analyses the pictures that it is sent, and those of "
            "its own camera, which never leave this machine. Its token is made at the first "
            f"start, unless ${TOKEN_VARIABLE} gives one.",
        )
    )
    return parser


def _add_analyze(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=_path,
        metavar="PATH",
        help="a picture, a video, or a folder of frames in name order",
    )
    parser.add_argument(
        "--every",
        type=_number(0.001, 86400, "seconds"),
        default=5.0,
        metavar="SECONDS",
        help="the time between frames of a video or a folder (default: %(default)g)",
    )
    parser.add_argument(
        "--draw", type=_path, metavar="DIR", help="save the pictures with skeletons and labels here"
    )
    parser.add_argument(
        "--worker",
        metavar="URL",
        help=f"analyse on this worker, whose token is in ${TOKEN_VARIABLE}",
    )
    _add_networks(parser)


def _add_serve(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default="",
        metavar="H",
        help="the address to listen on (default: all). Loopback gets plain HTTP, any other TLS",
    )
    parser.add_argument(
        "--port",
        type=_port,
        default=DEFAULT_PORT,
        metavar="P",
        help="the port to listen on, or 0 for a free one (default: %(default)s)",
    )
    parser.add_argument(
        "--camera",
        default=os.environ.get(CAMERA_VARIABLE) or None,
        metavar="SOURCE",
        help="picamera, a device such as /dev/video0, an rtsp:// or http:// address, or a video "
        f"file (default: ${CAMERA_VARIABLE}, or else none)",
    )
    parser.add_argument(
        "--no-announce", action="store_true", help="do not let Home Assistant discover the worker"
    )
    parser.add_argument(
        "--state",
        type=_path,
        metavar="DIR",
        help="the folder for the token and certificate (default: ~/.local/state/activity-comfort)",
    )
    _add_networks(parser)


def _add_networks(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--engine",
        choices=("auto", "onnxruntime", "ncnn"),
        default="auto",
        help="what runs the networks (default: onnxruntime if it is installed)",
    )
    parser.add_argument(
        "--backbone",
        type=_path,
        default=os.environ.get(BACKBONE_VARIABLE) or None,
        metavar="DIR",
        help=f"the folder with the backbone (default: ${BACKBONE_VARIABLE}, or else a download)",
    )


def _add_pmv(parser: argparse.ArgumentParser) -> None:
    celsius = _number(-20, 50, "°C")
    for option, parse, name, meaning in (
        ("--temperature", celsius, "C", "the air temperature in °C"),
        ("--humidity", _number(0, 100, "per cent"), "RH", "the relative humidity in per cent"),
        ("--met", _number(0.5, 10, "met"), "M", "the metabolic rate: 1.1 typing, 1.7 walking"),
        ("--clo", _number(0, 4, "clo"), "CLO", "the clothing: 0.5 in summer, 1.0 in winter"),
    ):
        parser.add_argument(option, type=parse, required=True, metavar=name, help=meaning)
    parser.add_argument(
        "--air-speed",
        type=_number(0, 10, "m/s"),
        default=STILL_AIR,
        metavar="V",
        help="the air speed in m/s (default: %(default)g)",
    )
    parser.add_argument(
        "--radiant",
        type=_number(-20, 60, "°C"),
        metavar="C",
        help="the mean radiant temperature in °C (default: the air's)",
    )
    for option, parse, name, meaning in (
        ("--seat", _number(0, 1, "clo"), "CLO", "the insulation that a seat adds"),
        (
            "--offset",
            _number(-30, 30, "K"),
            "K",
            "how much warmer than average the person likes it",
        ),
    ):
        parser.add_argument(option, type=parse, default=0.0, metavar=name, help=meaning)
    parser.add_argument(
        "--standard",
        choices=[standard.value for standard in Standard],
        default=Standard.ISO_7730,
        help="the comfort standard (default: %(default)s)",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def _path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("the path is empty")
    # A shell leaves the tilde alone in --draw=~/out. Path.expanduser would raise on "~x.jpg".
    return Path(os.path.expanduser(text))  # noqa: PTH111


def _port(text: str) -> int:
    if not text.strip().isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _number(low: float, high: float, unit: str) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            problem = f"{text!r} is not a number: write it with a decimal point and no unit"
            raise argparse.ArgumentTypeError(problem) from None
        if not low <= value <= high:
            raise argparse.ArgumentTypeError(f"{text} is not between {low} and {high} {unit}")
        return value

    return parse
