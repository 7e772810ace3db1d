"""MediaPipe Pose on the held-out pictures, each standing alone. It needs its own environment."""

import json

from PIL import ImageOps

from ..evaluation import truth
from ..folders import WORK, labels, picture
from ..teachers.mediapipe_pose import MediaPipePose

BORDER = 0.25
"""LSPET is cropped so tightly that MediaPipe misses many people without a border."""


def main() -> None:
    """Write a line to `mediapipe.jsonl` for each picture in which it finds someone."""
    pose = MediaPipePose()
    files = {body.file for body in truth.lspet() + truth.coco()}
    files |= {row["file"] for row in labels("nobody", "val")}
    pictures = [(file, picture({"file": file})) for file in sorted(files)]
    pictures += [("home", f[1]) for clip in truth.home_clips() for f in truth.home_frames(clip)]
    with (WORK / "mediapipe.jsonl").open("w") as out:
        for file, image in pictures:
            border = int(BORDER * max(image.size)) if file.startswith("joints_lspet") else 0
            if result := pose(ImageOps.expand(image, border)):
                joints = result[0] - (border, border, 0)
                print(json.dumps({"file": file, "joints": joints.tolist()}), file=out)


if __name__ == "__main__":
    main()
