"""How any form is shown, and how its answer is checked and turned into stored values."""

from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import probatio
from homeassistant import data_entry_flow
from homeassistant.config_entries import ConfigEntryBaseFlow, ConfigFlowResult
from homeassistant.helpers.field_visibility import FieldCondition

from .fields import Draft, Field, FormError
from .settings import DEFAULTS


@dataclass(frozen=True, slots=True)
class Section:
    """Fields under a heading of their own."""

    fields: Mapping[str, Field]
    collapsed: bool = False


@dataclass(frozen=True, kw_only=True, slots=True)
class Form:
    """One screen."""

    fields: Mapping[str, Field | Section]
    required: Collection[str] = ()
    """Fields that need a value, besides those that have a default."""
    suggested: Mapping[str, Any] = field(default_factory=dict)
    """Values for where nothing is stored, in place of the defaults."""
    visible: Mapping[str, FieldCondition] = field(default_factory=dict)
    checks: tuple[Callable[[Draft], None], ...] = ()
    """Each raises FormError if the values would contradict each other."""

    def schema(self, draft: Draft) -> probatio.Schema:
        """Give the fields. Those that need a value default to the one that is shown."""
        shown = self._shown(draft)

        def marker(key: str) -> probatio.Marker:
            visible = self.visible.get(key)
            if key not in DEFAULTS and key not in self.required:
                return data_entry_flow.Optional(key, visible=visible)
            default = {"default": shown[key]} if key in shown else {}
            return data_entry_flow.Required(key, visible=visible, **default)

        def build(fields: Mapping[str, Field | Section]) -> probatio.Schema:
            return probatio.Schema(
                {
                    marker(key): (
                        data_entry_flow.section(build(item.fields), {"collapsed": item.collapsed})
                        if isinstance(item, Section)
                        else item.selector(draft.hass, key)
                    )
                    for key, item in fields.items()
                }
            )

        return build(self.fields)

    def shown(self, draft: Draft) -> dict[str, Any]:
        """Give the values to show, in the shape of an answer."""
        shown = self._shown(draft)
        sections = {key: shown for key, item in self.fields.items() if isinstance(item, Section)}
        return shown | sections

    async def async_clean(self, draft: Draft, answer: Mapping[str, Any]) -> dict[str, Any]:
        """Give all values as they are with this answer, or raise FormError."""
        values = dict(draft.values)
        for section, key, item in self._each_field():
            # A section that an answer leaves out stays as it was.
            if (given := answer if section is None else answer.get(section)) is None:
                continue
            values.pop(key, None)
            if (
                key in given
                and (value := await item.async_clean(draft, key, given[key])) is not None
            ):
                values[key] = value
        for check in self.checks:
            check(replace(draft, values=values))
        return values

    def errors(self, error: FormError) -> dict[str, str]:
        """Place an error at its field. Home Assistant shows none inside a section, only above."""
        places = {key: section or key for section, key, _ in self._each_field()}
        return {places.get(error.field, "base"): error.key}

    def _shown(self, draft: Draft) -> dict[str, Any]:
        values = {**DEFAULTS, **self.suggested, **draft.values}
        return {
            key: item.shown(draft.hass, values[key], chosen=key in draft.values)
            for _, key, item in self._each_field()
            if key in values
        }

    def _each_field(self) -> Iterator[tuple[str | None, str, Field]]:
        """Give each field with its section and its key."""
        for key, item in self.fields.items():
            if isinstance(item, Section):
                yield from ((key, *inner) for inner in item.fields.items())
            else:
                yield None, key, item


async def async_ask(
    flow: ConfigEntryBaseFlow,
    step_id: str,
    form: Form,
    draft: Draft,
    answer: dict[str, Any] | None,
    on_answer: Callable[[dict[str, Any]], Awaitable[ConfigFlowResult]],
    *,
    placeholders: Mapping[str, str] | None = None,
    last_step: bool | None = True,
) -> ConfigFlowResult:
    """Show a form until its answer is usable, then pass on all the values."""
    errors, details = None, {}
    if answer is not None:
        try:
            return await on_answer(await form.async_clean(draft, answer))
        except FormError as error:
            errors, details = form.errors(error), error.placeholders
    return flow.async_show_form(
        step_id=step_id,
        data_schema=flow.add_suggested_values_to_schema(
            form.schema(draft), answer or form.shown(draft)
        ),
        errors=errors,
        description_placeholders={**(placeholders or {}), **details},
        last_step=last_step,
    )
