"""The real networks, and a camera that adds a sensor's noise to any picture."""

import io

import numpy as np
import pytest
from PIL import Image

from activity_comfort.cli.footage import open_footage
from activity_comfort.observation import BURST_GAP, Frame
from activity_comfort.vision import Networks, Pipeline

INTERVAL = 5.0


class Camera:
    """Sends pictures to a pipeline as noisy JPEGs, five seconds apart."""

    def __init__(self, networks):
        self.pipeline = Pipeline(networks)
        self.time = 0.0
        self._rng = np.random.default_rng(0)

    def _jpeg(self, image):
        pixels = np.asarray(image.convert("RGB"))
        noisy = pixels + self._rng.integers(-3, 4, (*pixels.shape[:2], 1), np.int16)
        jpeg = io.BytesIO()
        Image.fromarray(noisy.clip(0, 255).astype(np.uint8)).save(jpeg, "JPEG", quality=85)
        return jpeg.getvalue()

    def show(self, image, view=None, after=INTERVAL):
        self.time += after
        return self.pipeline.observe(self._jpeg(image), self.time, view)

    def burst(self, images, view=None):
        self.time += INTERVAL
        times = self.time - BURST_GAP * np.arange(len(images))[::-1]
        frames = map(Frame, map(self._jpeg, images), times.tolist())
        return self.pipeline.observe_burst(list(frames), view)

    def film(self, scene, view=None):
        """Send a burst of a function from seconds to pictures."""
        return self.burst([scene(self.time + step * BURST_GAP) for step in range(3)], view)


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
