"""Train every network from the data folder and the teachers' labels."""

import argparse
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

from ..folders import WORK
from .adapt import BATCH, adapt, save
from .feed import Feed
from .outfits import OUTFITS, refit, seen_outfits
from .shapes import train_shapes


def main() -> None:
    """Write `adapted.safetensors` and `skeleton.safetensors` to the work folder."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backbone", type=Path, help="DINOv2-small's model.safetensors")
    parser.add_argument("--minutes", type=float, default=24)
    parser.add_argument("--batch", type=int, default=BATCH, help="crops a step")
    parser.add_argument("--start", type=Path, help="weights to go on from, such as the shipped")
    parser.add_argument("--skeletons", type=int, default=80_000)
    parser.add_argument("--limit", type=int, help="pictures of each data set, for a quick trial")
    args = parser.parse_args()

    torch.set_float32_matmul_precision("high")
    feed = Feed(args.backbone, args.limit)
    model = feed.model()
    if args.start:
        start = load_file(args.start)
        for name, parameter in model.trained():
            parameter.data.copy_(start[name])
    adapted = WORK / "adapted.safetensors"
    adapt(feed, model, args.minutes, args.batch, adapted)
    refit(model, seen_outfits(feed, model, min(args.skeletons, OUTFITS), args.batch))
    save(model, adapted)
    torch.set_num_threads(1)
    skeleton = train_shapes(feed, model, args.skeletons, args.batch)
    save_file(skeleton.state_dict(), WORK / "skeleton.safetensors")


if __name__ == "__main__":
    main()
