"""Have MediaPipe give joints and masks to the training photos. Run it after `boxes`."""

import json
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps
from tqdm import tqdm

from activity_comfort.vision.skeleton import MIRRORED

from ..folders import WORK, Row, labels, picture, read_lines
from ..meanings import SURE_BOX, acting_box
from .mediapipe_pose import MediaPipePose

Array = NDArray[np.float64]

# Two opinions on a joint agree within this share of the person's longer side.
AGREEMENT = 0.07
VISIBLE, HIDDEN = 0.6, 0.15
LEAST_AGREED_JOINTS = 4
CONTEXT = 1.3
SMALLEST_BYSTANDER = 60


def subjects() -> Iterator[Row]:
    """Yield each person to label, with a box if they do not fill the picture."""
    yield from labels("joints_lspet", "train")
    yield from labels("clothing_ccp", "train")
    yield from labels("actions_stanford40", "train")
    for row in labels("postures", "train"):
        yield row | row["people"][0]
    found = {row["file"]: row["boxes"] for row in read_lines(WORK / "boxes.jsonl")}
    for row in labels("actions_har", "train"):
        yield row | {"box": acting_box(found[row["file"]])}
    yield from bystanders()


def bystanders() -> Iterator[Row]:
    """Yield everyone in the photos of several people, with their place among the boxes."""
    for row in read_lines(WORK / "boxes.jsonl"):
        sure = [(index, box) for index, box in enumerate(row["boxes"]) if box[4] >= SURE_BOX]
        for index, box in sure if len(sure) > 1 else ():
            if box[3] - box[1] >= SMALLEST_BYSTANDER:
                yield {"file": row["file"], "box": box[:4], "bystander": index}


def estimate(
    pose: MediaPipePose, square: Image.Image, turn: int, *, mirror: bool
) -> tuple[Array, Image.Image] | None:
    """Run on a turned or mirrored copy of a square picture, and undo that in the result."""
    turned = square.rotate(90 * turn)
    result = pose(ImageOps.mirror(turned) if mirror else turned)
    if result is None:
        return None
    joints, mask = result
    if mirror:
        joints, mask = joints[MIRRORED], ImageOps.mirror(mask)
        joints[:, 0] = square.width - joints[:, 0]
    for _ in range(turn):
        joints[:, 0], joints[:, 1] = square.width - joints[:, 1], joints[:, 0].copy()
    return joints, mask.rotate(-90 * turn)


def label(pose: MediaPipePose, row: Row) -> tuple[Row, Image.Image] | None:
    """Keep what a second opinion confirms: the data set's joints, or a mirrored run.

    A joint's third value is 1 if confirmed, 0 if out of sight and -1 if in doubt.
    """
    photo = picture(row)
    box = np.array(row.get("box", (0, 0, *photo.size)), dtype=float)
    extent = max(box[2:] - box[:2])
    side = int(extent * (CONTEXT if "box" in row else 1))
    left, top = ((box[:2] + box[2:] - side) // 2).astype(int).tolist()
    square = photo.crop((left, top, left + side, top + side))
    # MediaPipe starts from an upright face, so it misses most people who lie down.
    lying = row.get("action") == "sleeping" or row.get("posture") == "fallen"
    for turn in (0, 1, 3) if lying else (0,):
        if (first := estimate(pose, square, turn, mirror=False)) is None:
            continue
        joints = first[0] + (left, top, 0)
        if "joints" in row:
            other = np.array(row["joints"], dtype=float)
        elif second := estimate(pose, square, turn, mirror=True):
            other = second[0] + (left, top, 0)
        else:
            continue
        inside = ((joints[:, :2] >= 0) & (joints[:, :2] < photo.size)).all(1)
        seen = inside & (np.minimum(joints[:, 2], other[:, 2]) > VISIBLE)
        close = np.linalg.norm(joints[:, :2] - other[:, :2], axis=1) < AGREEMENT * extent
        agreed = seen & close
        if agreed.sum() < max(LEAST_AGREED_JOINTS, 0.6 * seen.sum()):
            continue
        hidden = ~inside | (np.maximum(joints[:, 2], other[:, 2]) < HIDDEN)
        merged = (joints + other) / 2
        merged[:, 2] = np.select([agreed, hidden], [1, 0], -1)
        mask = first[1].crop((-left, -top, photo.width - left, photo.height - top))
        result = {
            "file": row["file"],
            "bystander": row.get("bystander"),
            "joints": merged.round(1).tolist(),
            "agreement": round(float(agreed.sum() / seen.sum()), 2),
        }
        return result, mask.point(lambda value: 255 * (value > 255 / 2)).convert("1")
    return None


def main() -> None:
    """Write `poses.jsonl`, and a mask for each of its pictures."""
    pose = MediaPipePose()
    WORK.mkdir(parents=True, exist_ok=True)
    with (WORK / "poses.jsonl").open("w") as out:
        for row in tqdm(subjects(), desc="poses"):
            if result := label(pose, row):
                print(json.dumps(result[0]), file=out, flush=True)
                if "bystander" not in row:
                    path = (WORK / "masks" / row["file"]).with_suffix(".png")
                    path.parent.mkdir(parents=True, exist_ok=True)
                    result[1].save(path)


if __name__ == "__main__":
    main()
