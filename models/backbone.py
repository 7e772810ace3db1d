"""Print the path of DINOv2-small's weights, downloaded once into the checkout's cache."""

import asyncio

from activity_comfort.cli.loading import fetch_backbone

from .folders import BACKBONE_CACHE

if __name__ == "__main__":
    print(asyncio.run(fetch_backbone(BACKBONE_CACHE)))
