"""What each person is in the middle of, and how long such spells have lasted in this room."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field

from ..activity import MET
from ..observation import Activity

EFFORTS = (1.0, 1.3, 2.0)
"""The mets that part lying, sitting or standing, light work and hard work. A spell keeps to one."""

INTERRUPTION = 4 * 60.0
"""Seconds of something else that end a spell. Less is a pause, or a wrong label."""

KEPT = 30
"""How many spells of each activity are remembered."""

ASSUMED_SPELLS = 2.0
"""How many remembered spells the assumption that long spells last longer counts for."""

Lengths = Mapping[Activity, tuple[float, ...]]
"""The seconds that each activity's latest spells lasted, oldest first."""


@dataclass(slots=True)
class Spell:
    """A stretch of one person's time at one level of effort. Times are in seconds."""

    effort: int
    start: float
    end: float
    spent: dict[Activity, float] = field(default_factory=dict)

    @property
    def activity(self) -> Activity:
        """What most of it was spent on."""
        return max(self.spent, key=self.spent.__getitem__)

    def chance(self, ahead: float, lengths: Lengths) -> float:
        """Give the probability that it goes on for this many seconds more."""
        age, known = self.end - self.start, lengths.get(self.activity, ())
        # With nothing else to go by, a spell is as likely as not to last as long again.
        assumed = age / (age + ahead)
        reached = sum(length >= age for length in known)
        outlasted = sum(length >= age + ahead for length in known)
        return (outlasted + ASSUMED_SPELLS * assumed) / (reached + ASSUMED_SPELLS)


class Spells:
    """Follows everyone in a room from one spell to the next."""

    def __init__(self) -> None:
        self.current: dict[int, Spell] = {}
        self._latest: dict[int, Spell] = {}
        self._time = 0.0

    def interrupt(self) -> None:
        """Drop the spells under way, because nobody can see how they end."""
        self.current, self._latest = {}, {}

    def update(self, lengths: Lengths, time: float, doing: Mapping[int, Activity]) -> Lengths:
        """Take in what each person does at this time in seconds, and add the spells that ended."""
        step, self._time = time - self._time, time
        if not 0 <= step < INTERRUPTION:
            self.interrupt()
            step = 0.0
        for person, activity in doing.items():
            effort = bisect_right(EFFORTS, MET[activity])
            known = (self.current.get(person), self._latest.get(person))
            spell = next((each for each in known if each and each.effort == effort), None)
            self._latest[person] = spell = spell or Spell(effort, time - step, time)
            spell.end, spell.spent[activity] = time, spell.spent.get(activity, 0.0) + step
            self.current.setdefault(person, spell)
        for person, spell in list(self.current.items()):
            if time - spell.end < INTERRUPTION:
                continue
            if (length := round(spell.end - spell.start)) >= INTERRUPTION:
                latest = (*lengths.get(spell.activity, ()), length)[-KEPT:]
                lengths = {**lengths, spell.activity: latest}
            if person in doing:
                self.current[person] = self._latest[person]
            else:
                del self.current[person], self._latest[person]
        return lengths
