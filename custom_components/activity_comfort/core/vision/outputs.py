"""What the columns of each network's output mean. Training and decoding both read this."""

from ..observation import JOINT_NAMES, Activity, Posture
from .garments import GARMENTS

JOINTS = len(JOINT_NAMES)
POSTURES = (Posture.LYING, Posture.RECLINING, Posture.SEATED, Posture.STANDING)
ACTIVITIES = tuple(Activity)

# Finder, on each patch: a logit, then the distances to the box's four sides in units of REACH
# patches.
FINDER_SCORE = 0
FINDER_SIDES = slice(1, 5)
FINDER_WIDTH = 5
REACH = 4.0

# Joints, on each patch: a heat map logit, and an x and y offset in patches, for each joint.
HEAT = slice(0, JOINTS)
OFFSETS = slice(JOINTS, 3 * JOINTS)
# On the first token: whether each joint is in sight, and how to move the sides of the box that
# was given, in units of BOX_STEP times its width or height.
IN_SIGHT = slice(3 * JOINTS, 4 * JOINTS)
BOX_SHIFT = slice(4 * JOINTS, 4 * JOINTS + 4)
JOINTS_WIDTH = BOX_SHIFT.stop
BOX_STEP = 0.25

# Both classifiers start with these logits.
POSTURE = slice(0, len(POSTURES))
ACTIVITY = slice(POSTURE.stop, POSTURE.stop + len(ACTIVITIES))
SKELETON_WIDTH = ACTIVITY.stop
# Appearance goes on. In training it gives all its logits twice over: the first token's first set is
# added to the mean of the patches' second set. The garments' are not logits but a linear estimate
# of each one's probability.
PERSON = ACTIVITY.stop
WORN = slice(PERSON + 1, PERSON + 1 + len(GARMENTS))
APPEARANCE_WIDTH = WORN.stop
