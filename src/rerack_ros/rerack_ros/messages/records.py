"""Makes a message from a dataclass or NamedTuple with its fields. See rerack_core.records."""

import enum
import re
from typing import Any

from rerack_interfaces import msg

_PLAIN = {"string": str, "boolean": bool, "double": float, "float": float}


def message_of(record: Any, message_type: Any) -> Any:
    """Nested records and sequences are converted too."""
    fields = message_type.get_fields_and_field_types()
    return message_type(
        **{name: _field_of(getattr(record, name), kind) for name, kind in fields.items()}
    )


def _field_of(value: Any, kind: str) -> Any:
    if items := re.fullmatch(r"sequence<([^,]+).*>|(.+)\[\d+\]", kind):
        return [_field_of(item, items[1] or items[2]) for item in value]
    if "/" in kind:
        return message_of(value, getattr(msg, kind.partition("/")[2]))
    if isinstance(value, enum.Enum):
        value = value.value
    return _PLAIN.get(kind.partition("<")[0], int)(value)
