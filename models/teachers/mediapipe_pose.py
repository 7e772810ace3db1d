"""MediaPipe Pose, with its landmarks turned into the papers' 14 joints."""

import mediapipe
import numpy as np
from numpy.typing import NDArray
from PIL import Image

LIMB_LANDMARKS = [28, 26, 24, 23, 25, 27, 16, 14, 12, 11, 13, 15]
SHOULDERS = [11, 12]
EARS = [7, 8]
# Neck and top of the head along the line from mid-shoulders (0) to mid-ears (1): the medians
# over 133 LSPET training pictures.
NECK_AND_HEAD = np.array([[0.34], [1.58]])


class MediaPipePose:
    """Finds at most one person in a picture that stands alone."""

    def __init__(self) -> None:
        """Load the full-size model that the package carries."""
        self._pose = mediapipe.solutions.pose.Pose(static_image_mode=True, enable_segmentation=True)

    def __call__(self, picture: Image.Image) -> tuple[NDArray[np.float64], Image.Image] | None:
        """Return the joints as x, y and visibility, and the person's mask."""
        result = self._pose.process(np.asarray(picture))
        if result.pose_landmarks is None:
            return None
        marks = np.array([(m.x, m.y, m.visibility) for m in result.pose_landmarks.landmark])
        marks[:, :2] *= picture.size
        shoulders, ears = marks[SHOULDERS].mean(0), marks[EARS].mean(0)
        top = shoulders + NECK_AND_HEAD * (ears - shoulders)
        top[:, 2] = min(shoulders[2], ears[2])
        mask = Image.fromarray((result.segmentation_mask * 255).astype(np.uint8))
        return np.concatenate([marks[LIMB_LANDMARKS], top]), mask
