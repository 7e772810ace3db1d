"""Dataclasses to JSON and back, keeping whatever is sound of a damaged one."""

from dataclasses import fields, replace
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, get_type_hints

from homeassistant.helpers.json import json_bytes
from homeassistant.util.json import json_loads
from mashumaro.codecs import BasicDecoder, BasicEncoder

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Record = TypeVar("Record", bound="DataclassInstance")

LARGEST = 1e11
"""No stored number is larger. Times end in the year 5000."""


def as_json(record: Any) -> dict[str, Any]:
    """Give a dataclass as JSON types."""
    kind: Any = type(record)
    encoded: dict[str, Any] = _encoder(kind).encode(record)
    return encoded


def read_record(default: Record, saved: object, faults: list[str], where: str = "") -> Record:
    """Read each field that is sound, and note the rest. A note quotes no value.

    A field is sound if it has its type exactly, and the record's `__post_init__` accepts it.
    """
    if not isinstance(saved, dict):
        faults.append(f"{where or 'the content'} has the wrong shape")
        return default
    record, prefix, types = default, where and f"{where}: ", _field_types(type(default))
    faults += (f"{prefix}{key:.40} is unknown" for key in saved if key not in types)
    for name, kind in types.items():
        try:
            value = _decoder(kind).decode(saved[name])
            # mashumaro takes "off" for True, so what it read has to give the same JSON again.
            if not _agrees(saved[name], json_loads(json_bytes(_encoder(kind).encode(value)))):
                raise ValueError(name)
            record = replace(record, **{name: value})
        except (AttributeError, LookupError, TypeError, ValueError):
            faults.append(f"{prefix}{name} is {'wrong' if name in saved else 'missing'}")
    return record


def _agrees(saved: object, written: object) -> bool:
    if isinstance(saved, dict) and isinstance(written, dict):
        return all(key in written and _agrees(part, written[key]) for key, part in saved.items())
    if isinstance(saved, list | tuple) and isinstance(written, list):
        return len(saved) == len(written) and all(map(_agrees, saved, written))
    return saved == written and not (isinstance(saved, int | float) and abs(saved) > LARGEST)


@cache
def _field_types(record: Any) -> dict[str, Any]:
    hints = get_type_hints(record)
    return {each.name: hints[each.name] for each in fields(record)}


@cache
def _decoder(kind: Any) -> BasicDecoder[Any]:
    return BasicDecoder(kind)


@cache
def _encoder(kind: Any) -> BasicEncoder[Any]:
    return BasicEncoder(kind)
