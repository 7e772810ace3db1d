"""The library alone, with no server around it: python -m ... ENGINE BACKBONE."""

import sys
from pathlib import Path
from typing import Any

from activity_comfort.vision import Networks, Pipeline

from .serving import Look, serve


def main(engine: str, backbone: str) -> None:
    """Serve frames."""
    networks = Networks(engine, Path(backbone))

    def new_take() -> Look:
        pipeline = Pipeline(networks)

        def look(jpeg: bytes, time: float) -> dict[str, Any]:
            seen = pipeline.observe(jpeg, time)
            return {"postures": [each.posture for each in seen.people], "skipped": seen.skipped}

        return look

    serve(new_take)


if __name__ == "__main__":
    main(*sys.argv[1:])
