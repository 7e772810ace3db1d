"""Gets batches to the model, on whichever device it is."""

import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader

from activity_comfort.vision.weights import Pretrained
from activity_comfort.vision.window import positions

from ..networks import Model
from .compose import Composer
from .figures import draw_figures
from .samples import CROP_MIX, CROP_TOKENS, FRAME_TOKENS, Batch, Batches
from .sources import Sources

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
FIGURES = 16_000


class Feed:
    """The training scenes and the pretrained backbone."""

    def __init__(self, backbone: Path, limit: int | None = None) -> None:
        """Load everything, or for a quick trial this many pictures of each data set."""
        figures, rooms = draw_figures(limit or FIGURES)
        self._composer = Composer(Sources(limit), np.random.default_rng(), figures, rooms)
        self._pretrained = Pretrained(backbone)
        self._table = self._pretrained.position_table()
        self._positions: dict[tuple[int, int], Tensor] = {}

    def model(self) -> Model:
        """Return plain DINOv2 with untrained heads."""
        model = Model()
        model.load_pretrained(self._pretrained)
        return model.to(DEVICE)

    def batches(
        self, crops: int, frames: int, seed: int, mix: dict[str | int, float] = CROP_MIX
    ) -> Iterator[tuple[Batch, Batch | None]]:
        """Yield batches of crops and of whole pictures, for ever."""
        loader = DataLoader(
            Batches(self._composer, crops, frames, seed, mix),
            batch_size=None,
            num_workers=max(1, (os.cpu_count() or 1) - 2),
            pin_memory=DEVICE == "cuda",
            multiprocessing_context="fork",
        )
        for crop_batch, frame_batch in loader:
            yield self._prepare(crop_batch), frame_batch and self._prepare(frame_batch)

    def _grid(self, columns: int, rows: int) -> Tensor:
        if (columns, rows) not in self._positions:
            spare = max(*CROP_TOKENS, *FRAME_TOKENS) - columns * rows
            padded = np.pad(positions(self._table, columns, rows), ((0, spare), (0, 0)))
            self._positions[columns, rows] = torch.tensor(padded, device=DEVICE)
        return self._positions[columns, rows]

    def _prepare(self, batch: Batch) -> Batch:
        length = batch["patches"].shape[1]
        grids = torch.stack([self._grid(*grid) for grid in batch["grid"].tolist()])
        batch = {name: value.to(DEVICE, non_blocking=True) for name, value in batch.items()}
        real = torch.arange(length, device=DEVICE) <= batch["grid"].prod(1, keepdim=True)
        return batch | {"positions": grids[:, :length], "real": real}


def trunk(model: Model, batch: Batch) -> Tensor:
    """Run the trunk on a prepared batch."""
    return model.trunk(batch["patches"].float(), batch["positions"], batch["focus"], batch["real"])
