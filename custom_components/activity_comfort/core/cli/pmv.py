"""`activity-comfort pmv`."""

import json
import sys
from argparse import Namespace

from ..comfort import Body, Environment, Standard, predict


def run(arguments: Namespace) -> None:
    """Print PMV and PPD. Warnings go to standard error, so that the JSON stays clean."""
    standard = Standard(arguments.standard)
    air = Environment(
        arguments.temperature, arguments.humidity, arguments.air_speed, arguments.radiant, standard
    )
    body = Body(arguments.met, arguments.clo, arguments.seat)
    comfort = predict(air.warmer_by(-arguments.offset), body)
    if arguments.json:
        print(json.dumps({"pmv": round(comfort.pmv, 4), "ppd": round(comfort.ppd, 4)}))
    else:
        print(f"PMV {comfort.pmv:+z.2f} ({comfort.sensation.replace('_', ' ')})")
        print(f"PPD {comfort.ppd:.1f}%")
    if 0 < arguments.humidity <= 1:
        print(f"Warning: the humidity was taken as {arguments.humidity:g}%.", file=sys.stderr)
    if not comfort.in_range:
        name = standard.upper().replace("_", " ")
        print(f"Warning: this is outside the range that {name} vouches for.", file=sys.stderr)
