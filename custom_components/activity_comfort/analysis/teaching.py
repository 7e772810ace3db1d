"""The examples that a room has been taught: features of what its camera saw, never pictures."""

from base64 import b64decode, b64encode
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ServiceValidationError

from ..const import DOMAIN
from ..core.observation import (
    MAX_EXAMPLES,
    MAX_FEATURE_BYTES,
    Activity,
    Example,
    Features,
    Observation,
    Status,
)
from ..core.worker.wire import MAX_TEXT_LENGTH
from ..repairs import Issue
from ..storage.records import as_json, read_record
from ..storage.saved_file import async_get_file

NOBODY = "nobody"
LABELS = (*map(str, Activity), NOBODY)
"""What can be taught."""


def _label(example: Example) -> str:
    return NOBODY if example.activity is None else example.activity.value


def _activity(label: str) -> Activity | None:
    return None if label == NOBODY else Activity(label)


@dataclass(frozen=True, slots=True)
class SavedExample:
    """An example as it is stored. The defaults only stand in for a field that is damaged."""

    label: str = NOBODY
    setup: str = "?"
    values: str = "AA=="

    def __post_init__(self) -> None:
        # A worker would refuse all of a room's pictures over one example that is beyond its limits.
        size = len(b64decode(self.values, validate=True))
        fits = 0 < len(self.setup) <= MAX_TEXT_LENGTH and 0 < size <= MAX_FEATURE_BYTES
        if self.label not in LABELS or not fits:
            raise ValueError("Not an example")


@dataclass(frozen=True, slots=True)
class SavedExamples:
    """The file's content, before each example is checked."""

    examples: list[Any] = field(default_factory=list)


def _read(saved: object, faults: list[str]) -> tuple[Example, ...]:
    items, examples = read_record(SavedExamples(), saved, faults).examples, []
    if len(items) > MAX_EXAMPLES:
        faults.append(f"it has more than {MAX_EXAMPLES} examples")
    for number, item in enumerate(items, 1):
        known = len(faults)
        each = read_record(SavedExample(), item, faults, f"example {number}")
        if len(faults) == known:
            features = Features(each.setup, b64decode(each.values))
            examples.append(Example(_activity(each.label), features))
    return tuple(examples[-MAX_EXAMPLES:])


def _refusal(reason: str, **details: str) -> ServiceValidationError:
    return ServiceValidationError(
        translation_domain=DOMAIN, translation_key=reason, translation_placeholders=details
    )


class Teaching:
    """One room's examples, in a store of their own because they are large and seldom change."""

    def __init__(self, hass: HomeAssistant, entry_id: str) -> None:
        self._file = async_get_file(hass, f"{entry_id}.examples")
        self.examples: tuple[Example, ...] = ()

    @property
    def counts(self) -> dict[str, int]:
        """How many examples each label has."""
        return dict(Counter(map(_label, self.examples)))

    async def async_load(self, room: str) -> None:
        """Read what was saved, or else what is sound, with an issue in the room's name."""
        faults: list[str] = []
        saved = await self._file.async_read(faults)
        self.examples = () if saved is None else _read(saved, faults)
        if faults:
            await self._file.async_recover(Issue.DAMAGED_EXAMPLES, room, faults, self._as_json())

    async def async_learn(self, seen: Observation | None, label: str, person: int | None) -> None:
        """Take someone in an observation as an example. Any number can be nobody at once."""
        if seen is None or seen.status is not Status.OK:
            raise _refusal("nothing_seen")
        if not seen.people:
            raise _refusal("nobody_seen")
        meant = [each.features for each in seen.people if person in (None, each.id)]
        if not meant:
            raise _refusal("person_gone")
        if len(meant) > 1 and label != NOBODY:
            raise _refusal("several_people", ids=", ".join(str(each.id) for each in seen.people))
        new = [Example(_activity(label), features) for features in meant if features]
        if len(self.examples) + len(new) > MAX_EXAMPLES:
            raise _refusal("too_many_examples", limit=str(MAX_EXAMPLES))
        await self._async_keep([*self.examples, *new])

    async def async_forget(self, label: str | None) -> None:
        """Drop the examples of one label, or all."""
        await self._async_keep([e for e in self.examples if label not in (None, _label(e))])

    async def async_remove(self) -> None:
        """Delete the file."""
        await self._file.async_remove()

    async def _async_keep(self, examples: list[Example]) -> None:
        self.examples = tuple(examples)
        await self._file.async_save(self._as_json())

    def _as_json(self) -> dict[str, Any]:
        saved = (
            SavedExample(_label(e), e.features.setup, b64encode(e.features.values).decode())
            for e in self.examples
        )
        return {"examples": [as_json(each) for each in saved]}
