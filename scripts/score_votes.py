"""Scores PMV and the personal offset on field votes: `python -m scripts.score_votes`.

Each person's votes are taken in order of time. A vote is predicted first, and only then does a
wish for warmer or cooler press the matching button, so no vote informs its own prediction.
"""

import csv
import gzip
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from activity_comfort.comfort import Body, Environment, predict
from activity_comfort.comfort.offset import feedback_step
from models.folders import DATA

BAND = 0.5
WISHES = {"warmer": -1, "no change": 0, "no_change": 0, "cooler": 1}
"""On PMV's scale: somebody who wants it cooler is too warm."""

FEWEST_VOTES = 10
EARLIER = 5
"""A person's first votes only teach, and the later ones are scored."""

TROPICAL_OFFICE = Body(1.1, 0.5, 0.1)
"""The smartwatch study recorded neither activity nor clothing."""


@dataclass(frozen=True)
class Vote:
    """One answer, and the conditions that it was given in."""

    person: tuple[str, ...] | None
    time: str
    season: str
    environment: Environment
    body: Body
    wish: int | None
    sensation: float | None = None


def read_ashrae(folder: Path) -> list[Vote]:
    """Read the ASHRAE Global Thermal Comfort Database II."""
    with gzip.open(folder / "ashrae_votes.csv.gz", "rt") as file:
        return [
            Vote(
                (row["building_id"], row["subject_id"]) if row["subject_id"] else None,
                row["timestamp"],
                row["season"],
                Environment(
                    float(row["ta"]),
                    float(row["rh"]),
                    float(row["vel"]),
                    float(row["tr"] or row["ta"]),
                ),
                Body(float(row["met"]), float(row["clo"])),
                WISHES.get(row["thermal_preference"]),
                float(row["thermal_sensation"]),
            )
            for row in csv.DictReader(file)
        ]


def read_cozie(folder: Path) -> list[Vote]:
    """Read the BUDS Lab's smartwatch votes."""
    with (folder / "cozie_votes.csv").open() as file:
        return [
            Vote(
                (row["user_id"],),
                row["time"],
                "",
                Environment(float(row["temperature_sensing"]), float(row["humidity_sensing"])),
                TROPICAL_OFFICE,
                WISHES.get(row["preference"]),
            )
            for row in csv.DictReader(file)
        ]


def histories(votes: Iterable[Vote]) -> list[list[Vote]]:
    """Give the votes of each person who voted often enough in one season, oldest first."""
    people: dict[tuple[str, ...], list[Vote]] = {}
    for vote in votes:
        if vote.person and vote.time and vote.wish is not None:
            people.setdefault((*vote.person, vote.season), []).append(vote)
    often = (own for own in people.values() if len(own) >= FEWEST_VOTES)
    return [sorted(own, key=lambda vote: vote.time) for own in often]


def predictions(history: Sequence[Vote], *, learning: bool) -> list[float]:
    """Give the PMV that the room would have shown just before each vote."""
    offset, shown = 0.0, []
    for vote in history:
        shown.append(predict(vote.environment.warmer_by(-offset), vote.body).pmv)
        if learning and vote.wish:
            offset += feedback_step(offset, too_cold=vote.wish < 0)
    return shown


def _line(name: str, votes: Sequence[Vote], shown: Sequence[float]) -> str:
    pairs = list(zip(votes, shown, strict=True))
    hits = [(vote.wish, vote.wish == (pmv > BAND) - (pmv < -BAND)) for vote, pmv in pairs]
    recalls = [fmean(hit for wish, hit in hits if wish == kind) for kind in (-1, 0, 1)]
    errors = [abs(pmv - vote.sensation) for vote, pmv in pairs if vote.sensation is not None]
    right = fmean(hit for wish, hit in hits if wish is not None)
    error = f", sensation off by {fmean(errors):.2f}" if errors else ""
    return f"  {name:<16} wish right {right:.1%}, balanced {fmean(recalls):.1%}{error}"


def main() -> None:
    """Print the scores."""
    ashrae = read_ashrae(DATA / "comfort")
    print(f"ASHRAE, all {len(ashrae)} votes")
    print(_line("always neutral", ashrae, [0.0] * len(ashrae)))
    print(_line("plain PMV", ashrae, predictions(ashrae, learning=False)))
    for name, votes in (("ASHRAE", ashrae), ("Cozie", read_cozie(DATA / "comfort"))):
        people = histories(votes)
        later = [vote for own in people for vote in own[EARLIER:]]
        print(
            f"{name}, {len(later)} later votes of {len({own[0].person for own in people})} people"
        )
        print(_line("always neutral", later, [0.0] * len(later)))
        for label, learning in (("plain PMV", False), ("with the offset", True)):
            shown = [pmv for own in people for pmv in predictions(own, learning=learning)[EARLIER:]]
            print(_line(label, later, shown))


if __name__ == "__main__":
    main()
