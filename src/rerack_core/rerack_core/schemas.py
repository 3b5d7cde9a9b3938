"""Voluptuous schemas for the values of users' files, each with its remedy. See documents.py."""

from collections.abc import Collection, Mapping
from typing import Any, NoReturn

import voluptuous as vol

FOUND = "{found}"  # in a message, stands for what the file holds
BLANK = ("", "~", "null")


class UnknownKey(vol.Invalid):
    """Its path ends in a key that the schema lacks."""


def mapping(required: Mapping[str, Any], optional: Mapping[str, Any] | None = None) -> Any:
    """These keys, each with its schema, and no other."""
    known = ", ".join([*required, *(optional or ())])

    def unknown(_: object) -> NoReturn:
        raise UnknownKey(f"unknown key {FOUND}. Use {known}, each with a colon and a space.")

    keys = {vol.Required(key, f"{key!r} is missing. Add it."): required[key] for key in required}
    is_mapping = vol.All(dict, msg=f"expected 'key: value' pairs. The keys are {known}.")
    return vol.All(is_mapping, {**keys, **(optional or {}), str: unknown})


def items(schema: Any, fewest: int, most: int) -> Any:
    """A list, which may be left blank to have no items."""

    def counted(values: Any) -> list[Any]:
        values = [] if values in BLANK else values
        if not isinstance(values, list):
            raise vol.Invalid(
                "expected a list. Start each item with '- ', or put them in [brackets]."
            )
        if not fewest <= len(values) <= most:
            wanted = f"{fewest} to {most}" if fewest < most else most
            raise vol.Invalid(f"has {len(values)} items. Give {wanted}.")
        return values

    return vol.All(counted, [schema])


def choice(what: str, choices: Collection[str]) -> Any:
    """One of these words."""
    return _single(vol.In(choices), f"unknown {what} {FOUND}. Use one of {', '.join(choices)}.")


def flag() -> Any:
    """True or false."""
    return vol.All(choice("setting", ("true", "false", "yes", "no")), vol.Boolean())


def number(lowest: float, highest: float) -> Any:
    """A float within these limits."""
    return _single(
        vol.All(vol.Coerce(float), vol.Range(lowest, highest)),
        f"{FOUND} will not do. Give a number from {lowest:g} to {highest:g}, with a decimal point "
        "and no unit.",
    )


def whole_number(lowest: int, highest: int) -> Any:
    """An int within these limits, which may be written as 3.0."""
    return _single(
        vol.All(vol.Coerce(float), vol.In(range(lowest, highest + 1)), vol.Coerce(int)),
        f"{FOUND} will not do. Give a whole number from {lowest} to {highest}.",
    )


def exactly(kind: type) -> Any:
    """A JSON value of this type. True is no int here."""
    is_right = vol.truth(lambda value: type(value) is kind)
    return vol.All(is_right, msg=f"expected {kind.__name__}, found {FOUND}")


def _single(schema: Any, message: str) -> Any:
    is_single = vol.All(str, msg="expected a single value. Remove the brackets or the nesting.")
    return vol.All(is_single, vol.All(schema, msg=message))
