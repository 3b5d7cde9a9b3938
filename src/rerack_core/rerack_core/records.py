"""Reads a dataclass or a NamedTuple from a message that has the same fields."""

import array
import dataclasses
import functools
import typing
from typing import Any

from rerack_core.body import Box

_hints = functools.cache(typing.get_type_hints)


def record_of(value: Any, kind: Any) -> Any:
    """`kind` is a record's class, a tuple of one type of item, or a plain type.

    A field that the message lacks keeps its default.
    """
    if kind is Box:
        return Box(*map(int, value))
    if kind is array.array:
        return array.array("f", value.tobytes())
    if typing.get_origin(kind) is tuple:
        item_kind = typing.get_args(kind)[0]
        return tuple(record_of(item, item_kind) for item in value)
    if dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"):
        record: Any = kind
        fields = ((name, hint) for name, hint in _hints(kind).items() if hasattr(value, name))
        return record(**{name: record_of(getattr(value, name), hint) for name, hint in fields})
    return kind(value)
