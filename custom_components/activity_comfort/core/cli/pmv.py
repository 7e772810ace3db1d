"""`activity-comfort pmv`."""

import json
import sys
from argparse import Namespace

from ..comfort import Body, Environment, predict


def run(arguments: Namespace) -> None:
    """Print PMV and PPD. Warnings go to standard error, so that the JSON stays clean."""
    comfort = predict(
        Environment(
            arguments.temperature, arguments.humidity, arguments.air_speed, arguments.radiant
        ),
        Body(arguments.met, arguments.clo),
    )
    if arguments.json:
        print(json.dumps({"pmv": round(comfort.pmv, 4), "ppd": round(comfort.ppd, 4)}))
    else:
        print(f"PMV {comfort.pmv:+z.2f} ({comfort.sensation.replace('_', ' ')})")
        print(f"PPD {comfort.ppd:.1f}%")
    if 0 < arguments.humidity <= 1:
        print(f"Warning: the humidity was taken as {arguments.humidity:g}%.", file=sys.stderr)
    if not comfort.in_range:
        print("Warning: this is outside the range that ISO 7730 vouches for.", file=sys.stderr)
