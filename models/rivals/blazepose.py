"""MediaPipe Pose on the held-out pictures, each standing alone. It needs its own environment."""

import json

from ..evaluation import truth
from ..folders import WORK, labels, picture
from ..teachers.mediapipe_pose import MediaPipePose


def main() -> None:
    """Write a line to `mediapipe.jsonl` for each picture in which it finds someone."""
    pose = MediaPipePose()
    files = {body.file for body in truth.lspet() + truth.coco()}
    files |= {row["file"] for row in labels("nobody", "val")}
    pictures = [(file, picture({"file": file})) for file in sorted(files)]
    pictures += [("home", f[1]) for clip in truth.home_clips() for f in truth.home_frames(clip)]
    with (WORK / "mediapipe.jsonl").open("w") as out:
        for file, image in pictures:
            if result := pose(image):
                print(json.dumps({"file": file, "joints": result[0].tolist()}), file=out)


if __name__ == "__main__":
    main()
