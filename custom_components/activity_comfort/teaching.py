"""The examples that a room has been taught: features of what its camera saw, never pictures."""

from base64 import b64decode, b64encode
from collections import Counter
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers.storage import Store

from .const import DOMAIN
from .core.observation import MAX_EXAMPLES, Activity, Example, Features, Observation, Status

VERSION = 1

NOBODY = "nobody"
LABELS = (*map(str, Activity), NOBODY)
"""What can be taught."""


def _label(example: Example) -> str:
    return NOBODY if example.activity is None else example.activity.value


def _activity(label: str) -> Activity | None:
    return None if label == NOBODY else Activity(label)


def _refusal(reason: str, **details: str) -> ServiceValidationError:
    return ServiceValidationError(
        translation_domain=DOMAIN, translation_key=reason, translation_placeholders=details
    )


class Teaching:
    """One room's examples, in a store of their own because they are large and seldom change."""

    def __init__(self, hass: HomeAssistant, entry_id: str) -> None:
        self._store = Store[dict[str, Any]](
            hass, VERSION, f"{DOMAIN}.{entry_id}.examples", private=True, atomic_writes=True
        )
        self.examples: tuple[Example, ...] = ()

    @property
    def counts(self) -> dict[str, int]:
        """How many examples each label has."""
        return dict(Counter(map(_label, self.examples)))

    async def async_load(self) -> None:
        """Read what was saved."""
        saved = await self._store.async_load() or {"examples": []}
        self.examples = tuple(
            Example(_activity(item["label"]), Features(item["setup"], b64decode(item["values"])))
            for item in saved["examples"]
        )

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
        await self._store.async_remove()

    async def _async_keep(self, examples: list[Example]) -> None:
        self.examples = tuple(examples)
        saved = [
            {
                "label": _label(example),
                "setup": example.features.setup,
                "values": b64encode(example.features.values).decode(),
            }
            for example in examples
        ]
        await self._store.async_save({"examples": saved})
