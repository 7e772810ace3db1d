"""The real networks, and a camera that adds a sensor's noise to any picture."""

import io

import numpy as np
import pytest
from PIL import Image

from activity_comfort.cli.footage import open_footage
from activity_comfort.vision import Networks, Pipeline

INTERVAL = 5.0


class Camera:
    """Sends pictures to a watcher as noisy JPEGs, five seconds apart."""

    def __init__(self, networks):
        self.watcher = Pipeline(networks)
        self.time = 0.0
        self._rng = np.random.default_rng(0)

    def show(self, image, view=None, after=INTERVAL):
        pixels = np.asarray(image.convert("RGB"))
        noisy = pixels + self._rng.integers(-3, 4, (*pixels.shape[:2], 1), np.int16)
        jpeg = io.BytesIO()
        Image.fromarray(noisy.clip(0, 255).astype(np.uint8)).save(jpeg, "JPEG", quality=85)
        self.time += after
        return self.watcher.observe(jpeg.getvalue(), self.time, view)


@pytest.fixture(scope="session")
def networks(backbone):
    return Networks("onnxruntime", backbone)


@pytest.fixture
def camera(networks):
    return Camera(networks)


@pytest.fixture(scope="session")
def clip(data_dir):
    """Give a function that returns a real clip's frames."""

    def frames(name, every=0.5):
        footage = open_footage(data_dir / "video" / f"{name}.mp4", every)
        return [shot.picture for shot in footage.shots]

    return frames
