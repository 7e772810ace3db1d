"""MediaPipe Pose as its documentation uses it on video: the default model, in tracking mode."""

from typing import Any

import cv2
import mediapipe
import numpy as np

from .serving import Look, serve


def main() -> None:
    """Serve frames."""
    # Converting colours on several threads would only add to MediaPipe's CPU time.
    cv2.setNumThreads(1)
    pose = mediapipe.solutions.pose.Pose(static_image_mode=False)

    def look(jpeg: bytes, _time: float) -> dict[str, Any]:
        pixels = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
        cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB, pixels)
        # This lets MediaPipe take the pixels without copying them.
        pixels.flags.writeable = False
        return {"postures": ["unknown"] if pose.process(pixels).pose_landmarks else []}

    def new_take() -> Look:
        pose.reset()
        return look

    serve(new_take)


if __name__ == "__main__":
    main()
