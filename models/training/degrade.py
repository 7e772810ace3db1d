"""What a cheap camera in a dim room does to a picture."""

import io

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageFilter


def degrade(image: Image.Image, rng: Generator) -> Image.Image:
    """Return the picture blurred, tinted, darkened, greyed, noisy and compressed, by chance."""
    size = image.size
    harsh = rng.random() < 0.6
    if harsh and rng.random() < 0.6:
        shrink = rng.uniform(0.33, 0.9)
        image = image.resize((int(size[0] * shrink), int(size[1] * shrink)), Image.Resampling.BOX)
    if harsh and rng.random() < 0.2:
        image = image.filter(ImageFilter.BoxBlur((rng.uniform(0, 2), rng.uniform(0, 1))))

    gain = np.exp(rng.normal(0, 0.12 if harsh else 0.04, 3)) * rng.uniform(0.8, 1.25)
    if harsh and rng.random() < 0.25:
        gain *= rng.uniform(0.2, 0.7)
    haze = rng.uniform(0, 0.25) * (rng.random() < 0.25)
    levels = haze + (1 - haze) * np.linspace(0, 1, 256) ** np.exp(rng.normal(0.05, 0.25))
    tables = (255 * gain[:, None] * levels).clip(0, 255).astype(np.uint8)
    pixels = np.asarray(image)
    image = Image.fromarray(np.dstack([tables[c].take(pixels[..., c]) for c in range(3)]))
    if rng.random() < 0.2:
        # Under infrared light, dyes are not as dark as they look by day: mix the channels freely.
        mix = rng.dirichlet((2, 2, 1))
        image = image.convert("L", (*mix.tolist(), 0)).convert("RGB")

    if harsh and rng.random() < 0.4:
        noise = rng.standard_normal((image.height, image.width, 1), np.float32) * rng.uniform(1, 7)
        image = Image.fromarray((np.asarray(image) + noise).clip(0, 255).astype(np.uint8))
    if harsh and rng.random() < 0.6:
        compressed = io.BytesIO()
        image.save(compressed, "JPEG", quality=int(rng.integers(25, 90)))
        image = Image.open(compressed)
    return image.resize(size, Image.Resampling.BICUBIC)
