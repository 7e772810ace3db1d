"""Random, plausible poses for each activity.

No random draw depends on the time, so one seed gives one person moving smoothly.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import numpy as np

from activity_comfort.observation import Activity

from .body import Arm, Limb, Pose, Reach
from .geometry import swing
from .seats import DESK_HEIGHT, Seat

T = TypeVar("T")
Range = tuple[float, float]

SITTING_PELVIS = 0.09
"""The hip joints' height above a seat."""
STRIDE_PERIOD = 1.17
EXERCISE_PERIOD = 1.37
SECONDS_PER_EXERCISE = 2.9
"""The periods share no multiple with usual frame intervals, which would hide the movement."""


class Poser:
    """Draws one pose."""

    def __init__(self, rng: np.random.Generator, seat: Seat, time: float) -> None:
        """Prepare to pose a figure on a seat at a moment."""
        self._rng = rng
        self._seat = seat
        self._time = time

    def pose(self, activity: Activity) -> Pose:
        """Return a pose for the activity, with the small movements of a living body."""
        poses: dict[Activity, Callable[[], Pose]] = {
            Activity.SLEEPING: self._sleeping,
            Activity.RECLINING: self._reclining,
            Activity.SEATED_QUIET: self._seated,
            Activity.READING: self._reading,
            Activity.WRITING: self._writing,
            Activity.TYPING: self._typing,
            Activity.STANDING_RELAXED: self._standing,
            Activity.FILING_SEATED: self._filing_seated,
            Activity.FILING_STANDING: self._filing_standing,
            Activity.WALKING: self._walking,
            Activity.COOKING: self._cooking,
            Activity.CLEANING: self._cleaning,
            Activity.EXERCISING: self._exercising,
        }
        pose = poses[activity]()
        alert = 0.2 if activity is Activity.SLEEPING else 1.0
        return replace(
            pose,
            slouch=pose.slouch + self._wave(4.3),
            sway=pose.sway + alert * (self._between(-4, 4) + self._wave(13.1)),
            turn=pose.turn + alert * 9 * self._wave(17.3),
            nod=pose.nod + alert * 3 * self._wave(7.7),
        )

    def _between(self, low: float, high: float) -> float:
        return low + (high - low) * self._rng.random()

    def _pick(self, *options: T) -> T:
        return options[int(self._rng.random() * len(options))]

    def _wave(self, period: float) -> float:
        return swing(self._time, period, self._rng.random())

    def _limb(self, *ranges: Range) -> Limb:
        return Limb(*(self._between(*limits) for limits in ranges))

    def _limbs(self, *ranges: Range) -> tuple[Limb, Limb]:
        return self._limb(*ranges), self._limb(*ranges)

    def _reach(self, outward: Range, ahead: Range, up: Range, *, chest: bool = False) -> Reach:
        return Reach(self._between(*outward), self._between(*ahead), self._between(*up), chest)

    def _either_way(self, first: T, second: T) -> tuple[T, T]:
        return self._pick((first, second), (second, first))

    def _pair(self, *options: Callable[[], T]) -> tuple[T, T]:
        """Return two limbs, more often than not doing the same thing."""
        first = self._pick(*options)
        second = first if self._rng.random() < 0.5 else self._pick(*options)
        return first(), second()

    def _hanging(self) -> Arm:
        return self._limb((-10, 14), (4, 16), (-30, 5), (4, 30))

    def _folded(self) -> Arm:
        return self._reach((-0.12, -0.03), (0.14, 0.19), (-0.3, -0.2), chest=True)

    def _at_face(self) -> Arm:
        return self._reach((0.03, 0.12), (0.08, 0.17), (-0.06, 0.06), chest=True)

    def _behind_head(self) -> Arm:
        return self._limb((0, 20), (115, 145), (75, 95), (105, 135))

    def _on_belly(self) -> Arm:
        return self._reach((0.03, 0.14), (0.13, 0.18), (-0.46, -0.25), chest=True)

    def _on_thigh(self) -> Arm:
        return self._reach((0.04, 0.18), (0.15, 0.36), (0.09, 0.15))

    def _on_seat(self) -> Arm:
        return self._reach((0.24, 0.42), (-0.18, 0.15), (-0.04, 0.1))

    def _gesturing(self) -> Arm:
        return self._limb((0, 60), (5, 40), (-50, 30), (40, 120))

    def _leg_out(self) -> Limb:
        return self._limb((87, 92), (-3, 18), (0, 30), (0, 10))

    def _knee_up(self) -> Limb:
        rise = self._between(15, 55)
        return Limb(88 + rise, self._between(0, 18), self._between(0, 12), 2 * rise)

    def _sleeping(self) -> Pose:
        narrow = self._seat is Seat.ALONG_SOFA
        spread = 6 if narrow else self._pick(10, 12, 30)
        side = self._pick("back", "back", "side", "side", "front")
        lean = slouch = 0.0
        arms: tuple[Arm, Arm]

        def straight() -> Limb:
            return self._limb((-2, 3), (-3, spread), (0, 35), (0, 8))

        def knee_up() -> Limb:
            rise = self._between(15, 58)
            return Limb(rise, self._between(0, spread), 0, 2 * rise)

        def knee_out() -> Limb:
            out = self._between(10, 2 * spread)
            return Limb(0, out, 85, out * self._between(1.2, 2.2))

        def flung() -> Arm:
            out = self._between(10, 30 if narrow else 160)
            return Limb(0, out, 88 if out > 70 else -80, self._between(0, 100))

        if side == "side":
            spin = self._pick(-1, 1) * self._between(70, 105)
            curl = self._between(5, 85)
            lean, slouch = curl * self._between(0, 0.25), self._between(0, 25)
            legs = self._limbs((curl * 0.5, curl + 12), (-7, 0), (-5, 5), (curl * 0.7, curl + 35))
            arms = self._limbs((5, 115), (-18, 3), (-25, 5), (10, 125))
        elif side == "back":
            spin, lean = self._between(-15, 15), self._between(0, 7)
            legs = self._pair(straight, straight, knee_up, knee_out)
            arms = self._pair(self._hanging, self._on_belly, self._behind_head, flung, flung)
        else:
            spin = self._between(165, 195)
            legs = self._pair(straight, straight, knee_out)
            arms = self._pair(self._hanging, self._behind_head, flung)
        return Pose(
            legs,
            arms,
            lean=lean,
            slouch=slouch,
            nod=self._between(0, 15),
            turn=self._pick(-70, 70) if side == "front" else self._between(-35, 35),
            spin=spin,
            pelvis=self._seat.height + (0.16 if side == "side" else 0.1),
            support=self._seat.height,
        )

    def _reclining(self) -> Pose:
        if self._seat.feet_up:
            lean, legs = self._between(-65, -35), self._pair(self._leg_out, self._knee_up)
        else:
            lean, legs = self._between(-50, -36), self._limbs((68, 84), (-3, 16), (0, 15), (5, 40))
        arms = self._pair(
            self._on_belly, self._folded, self._behind_head, self._hanging, self._gesturing
        )
        return replace(self._sat(legs, arms), lean=lean, nod=self._between(5, 35))

    def _sat(self, legs: tuple[Limb, Limb], arms: tuple[Arm, Arm]) -> Pose:
        return Pose(
            legs,
            arms,
            slouch=self._between(0, 24),
            twist=self._between(-10, 10),
            pelvis=self._seat.height + SITTING_PELVIS,
            support=self._seat.height if self._seat.feet_up else 0,
        )

    def _seated_legs(self) -> tuple[Limb, Limb]:
        if self._seat.feet_up:
            if self._rng.random() < 0.45:
                return self._limbs((92, 104), (35, 50), (68, 80), (125, 145))
            return self._pair(self._leg_out, self._knee_up)
        planted = self._limbs((80, 94), (-2, 22), (-4, 14), (62, 112))
        crossed = self._limb((104, 112), (-20, -12), (8, 22), (70, 95))
        on_knee = self._limb((100, 110), (12, 25), (70, 85), (95, 112))
        stretched = self._limbs((68, 78), (-4, 12), (0, 15), (15, 45))
        other = self._limb((85, 90), (-6, 2), (0, 5), (75, 100))
        return self._pick(
            *[planted] * 5,
            stretched,
            self._either_way(crossed, other),
            self._either_way(self._pick(crossed, on_knee), other),
        )

    def _seated(self) -> Pose:
        arms = self._pair(
            self._on_thigh, self._on_thigh, self._on_seat, self._folded, self._at_face
        )
        lean = self._pick(self._between(-20, 5), self._between(-8, 15), self._between(10, 42))
        pose = self._sat(self._seated_legs(), arms)
        return replace(pose, lean=lean, nod=self._between(-15, 15), turn=self._between(-35, 35))

    def _reading(self) -> Pose:
        hand = self._reach((0.11, 0.16), (0.22, 0.32), (-0.33, -0.12), chest=True)
        hand = hand._replace(up=hand.up + 0.012 * self._wave(9.1))
        pose = self._sat(self._seated_legs(), (hand, hand))
        return replace(pose, lean=self._between(-18, 14), nod=self._between(12, 35))

    def _desk_hand(self, outward: Range, ahead: Range, stir: float) -> Reach:
        top = DESK_HEIGHT - self._seat.height - SITTING_PELVIS + 0.06
        hand = self._reach(outward, ahead, (top, top + 0.015))
        return hand._replace(outward=hand.outward + stir * self._wave(1.9))

    def _writing(self) -> Pose:
        pen = self._desk_hand((0.05, 0.15), (0.38, 0.46), 0.03)
        rest = self._pick(*[self._desk_hand((0.0, 0.2), (0.33, 0.42), 0)] * 3, self._at_face())
        pose = self._sat(self._seated_legs(), self._pick(*[(pen, rest)] * 6, (rest, pen)))
        return replace(pose, lean=self._between(14, 34), nod=self._between(15, 35))

    def _typing(self) -> Pose:
        if self._seat is Seat.CHAIR:
            right, left = (self._desk_hand((0.09, 0.17), (0.35, 0.41), 0.015) for _ in range(2))
        else:
            right, left = (self._reach((0.09, 0.14), (0.2, 0.24), (0.16, 0.18)) for _ in range(2))
        pose = self._sat(self._seated_legs(), (right, left))
        return replace(pose, lean=self._between(-5, 15), nod=self._between(-8, 14))

    def _filing_arms(self, low: float, high: float) -> tuple[Arm, Arm]:
        far = self._reach((0.05, 0.4), (0.42, 0.62), (low, high))
        far = far._replace(ahead=far.ahead + 0.08 * self._wave(3.7))
        near = self._reach((0.0, 0.2), (0.25, 0.45), (low, (low + high) / 2))
        return self._either_way(far, near._replace(up=near.up + 0.05 * self._wave(4.7)))

    def _filing_seated(self) -> Pose:
        pose = self._sat(self._seated_legs(), self._filing_arms(0.15, 0.6))
        return replace(
            pose, lean=self._between(5, 32), twist=self._between(-28, 28), nod=self._between(0, 25)
        )

    def _stood(self, arms: tuple[Arm, Arm], lean: float) -> Pose:
        give = max(lean, 0) * self._between(0, 0.35)
        firm = self._limb((give - 2, give + 4), (0, 7), (0, 20), (give, give + 6))
        loose = self._limb((give - 6, give + 16), (-4, 13), (0, 30), (give, give + 22))
        return Pose(
            self._either_way(firm, loose),
            arms,
            lean=lean,
            slouch=self._between(0, 12) + give / 2,
            twist=self._between(-12, 12),
            nod=self._between(-5, 22),
        )

    def _standing(self) -> Pose:
        if self._rng.random() < 0.14:
            lean = self._between(25, 80)
            down = self._limbs((lean - 25, lean + 15), (0, 15), (-20, 0), (5, 45))
            return self._stood(down, lean)
        arms = self._pair(
            *[self._hanging] * 5,
            self._folded,
            self._at_face,
            self._gesturing,
            lambda: self._reach((0.17, 0.2), (0.0, 0.07), (0.0, 0.18)),
            lambda: self._reach((0.03, 0.08), (-0.17, -0.14), (0.0, 0.08)),
            lambda: self._pick(
                self._behind_head(), self._limb((40, 160), (5, 40), (0, 0), (0, 40))
            ),
        )
        return replace(self._stood(arms, self._between(-4, 6)), turn=self._between(-40, 40))

    def _filing_standing(self) -> Pose:
        lean = self._pick(self._between(0, 12), self._between(8, 35))
        return self._stood(self._filing_arms(0.2 - lean / 150, 0.8 - lean / 70), lean)

    def _cooking(self) -> Pose:
        spoon = self._reach((0.04, 0.16), (0.3, 0.38), (0.16, 0.3))
        spoon = spoon._replace(outward=spoon.outward + 0.05 * self._wave(1.7))
        handle = self._reach((0.08, 0.22), (0.24, 0.36), (0.06, 0.16))
        other = self._pick(handle, handle, handle, self._hanging())
        pose = self._stood((spoon, other), self._between(2, 16))
        return replace(pose, nod=self._between(15, 35))

    def _cleaning(self) -> Pose:
        push, lean = self._wave(2.3), self._between(12, 42)
        across = self._between(-0.12, 0.12)
        low = Reach(across, 0.3 + lean / 200 + 0.12 * push, 0.08 - lean / 250)
        high = Reach(-across - 0.05, 0.16 + lean / 250 + 0.1 * push, 0.3 - lean / 200)
        legs = self._either_way(
            self._limb((14, 32), (2, 10), (0, 15), (12, 32)),
            self._limb((-16, 0), (2, 10), (0, 25), (2, 15)),
        )
        return replace(self._stood((low, high), lean + 5 * push), legs=legs)

    def _gait(self, period: float, stride: float, lift: float, elbow: float) -> Pose:
        phase = self._rng.random()
        legs, arms = [], []
        for half in (0, 0.5):
            ahead = swing(self._time, period, phase + half)
            lifted = max(swing(self._time, period, phase + half + 0.3), 0) ** 2
            legs.append(Limb(4 + stride * ahead + lift * 0.3 * lifted, 2, 6, 8 + lift * lifted))
            arms.append(Limb(-stride * 0.9 * ahead, 8, -12, elbow - 10 * ahead))
        return Pose((legs[0], legs[1]), (arms[0], arms[1]), lean=self._between(0, 8))

    def _walking(self) -> Pose:
        pose = self._gait(
            STRIDE_PERIOD, self._between(16, 28), self._between(40, 60), self._between(14, 32)
        )
        right = self._pick(*[pose.arms[0]] * 5, self._gesturing(), self._at_face())
        return replace(pose, arms=(right, pose.arms[1]), nod=self._between(-5, 18))

    def _exercising(self) -> Pose:
        effort = (1 + self._wave(EXERCISE_PERIOD)) / 2
        depth = 0.3 + 0.7 * effort
        jack_arm = Limb(5, 35 + 130 * effort, 80, self._between(5, 30))
        jack_leg = Limb(4, 5 + 19 * effort, 15, 10)
        squat_leg = Limb(88 * depth, self._between(8, 22), 10, 112 * depth)
        squat_arm = self._limb((75, 115), (0, 15), (-30, 0), (0, self._pick(15, 100)))
        lunge = self._either_way(
            Limb(25 + 58 * depth, 4, 0, 88 * depth), Limb(-28 + 12 * depth, 4, 0, 78 * depth)
        )
        lunge_arm = self._pick(jack_arm, self._behind_head(), Reach(0.18, 0.04, 0.16))
        run = self._gait(EXERCISE_PERIOD / 2, self._between(35, 48), self._between(95, 120), 90)
        run_right, run_left = (leg._replace(forward=leg.forward + 20) for leg in run.legs)
        wide = Limb(0, self._between(14, 22), 15, 4)
        moves = (
            Pose((jack_leg, jack_leg), (jack_arm, jack_arm), jump=0.3 * effort * (1 - effort)),
            Pose((squat_leg, squat_leg), (squat_arm, squat_arm), lean=36 * depth, nod=-15),
            replace(run, legs=(run_right, run_left), jump=0.04),
            Pose(lunge, (lunge_arm, lunge_arm), lean=self._between(0, 12)),
            Pose((wide, wide), (Limb(0, 165, 85, 30), Limb(0, 50, -80, 80)), sway=-32 * depth),
        )
        move = self._between(0, len(moves)) + self._time / SECONDS_PER_EXERCISE
        return moves[int(move) % len(moves)]
