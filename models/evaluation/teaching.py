"""Scores teaching: ten corrections early in a room's clips, and its errors in all the rest."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from activity_comfort.observation import Activity, Example, View
from activity_comfort.vision import Networks, Pipeline

from ..folders import Row
from .truth import home_activity, home_clips, home_frames

EXAMPLES = 10
EVERY = 0.25
GAP = 0.5
"""Seconds after the half of a clip that examples come from, which are not scored."""


@dataclass(frozen=True)
class Sight:
    """One frame with a known activity, and what was made of it."""

    clip: str
    late: bool
    """Well into the second half of its clip."""
    truth: Activity
    right: bool
    example: Example | None
    """What it would teach, if it lies in the first half."""


def _watch(networks: Networks, clips: list[Row], examples: tuple[Example, ...]) -> list[Sight]:
    sights = []
    for clip in clips:
        frames = list(home_frames(clip, EVERY))
        pipeline, half = Pipeline(networks), frames[-1][0] / 2
        for time, image, _ in frames:
            truth = home_activity(clip["spans"], time)
            teachable = not examples and truth is not None and time < half
            view = View(examples=examples, wants_features=teachable)
            people = pipeline.observe(image, time, view).people
            if truth is not None:
                right = [person.activity for person in people] == [truth]
                features = people[0].features if people else None
                example = Example(truth, features) if features else None
                sights.append(Sight(clip["file"], time >= half + GAP, truth, right, example))
    return sights


def score_room(networks: Networks, room: str) -> Row:
    """Teach mistakes spread over the first halves of a room's clips, and count errors elsewhere."""
    clips = [clip for clip in home_clips() if clip["file"].startswith(f"home_{room}_")]
    before = _watch(networks, clips, ())
    wrong = [sight for sight in before if sight.example and not sight.right]
    chosen = [wrong[i] for i in sorted({*np.linspace(0, len(wrong) - 1, EXAMPLES).astype(int)})]
    examples = tuple(sight.example for sight in chosen if sight.example)
    after = _watch(networks, clips, examples)

    taught_from = {sight.clip for sight in chosen}
    counts: dict[str, Counter[str]] = {}
    for old, new in zip(before, after, strict=True):
        if old.late or old.clip not in taught_from:
            tally = counts.setdefault(old.truth, Counter())
            tally.update(frames=1, before=not old.right, after=not new.right)
    taught = Counter(sight.truth.value for sight in chosen)
    return {
        activity: {"examples": taught[activity], **{key: int(n) for key, n in tally.items()}}
        for activity, tally in counts.items()
    }


def score_teaching(networks: Networks) -> Row:
    """Score each of the two filmed rooms."""
    return {room: score_room(networks, room) for room in ("s1", "s3")}
