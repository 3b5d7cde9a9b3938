"""Walks a YAML file so that every complaint can name its line, its place and a remedy."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import yaml

from rerack_core.errors import InputError
from rerack_core.files import read_bytes

MERGE_KEY = "<<"
OTHER_SPELLINGS = {"colour": "color"}

_Entry = tuple[str, "Field", "Field"]


@dataclass(frozen=True)
class Field:
    """A value in a file. Keys and words are read in any letter case."""

    file: Path
    place: str
    node: yaml.Node

    def fail(self, problem: str) -> NoReturn:
        place = f" ({self.place})" if self.place else ""
        raise InputError(f"{self.file}, line {self.node.start_mark.line + 1}{place}: {problem}")

    def mapping(
        self, required: Collection[str] = (), optional: Collection[str] = ()
    ) -> dict[str, "Field"]:
        known = ", ".join([*required, *optional])
        if not isinstance(self.node, yaml.MappingNode):
            self.fail(f"expected 'key: value' pairs. The keys are {known}.")
        fields: dict[str, Field] = {}
        for key, key_field, value in self._entries():
            if key.isdigit():
                key_field.fail(f"stray number {key}. Write decimals with a point, not a comma.")
            if key not in required and key not in optional:
                key_field.fail(
                    f"unknown key {key!r:.40}. Use {known}, each with a colon and a space."
                )
            if key in fields:
                key_field.fail(f"{key!r} is given twice. Remove one.")
            fields[key] = value
        for key in required:
            if key not in fields:
                self.fail(f"{key!r} is missing. Add it.")
        return fields

    def get(self, wanted: str) -> "Field | None":
        """One value of a mapping, whatever its other keys are."""
        return next((value for key, _, value in self._entries() if key == wanted), None)

    def items(self, fewest: int, most: int) -> list["Field"]:
        is_blank = self.node.tag.endswith(":null")
        if not is_blank and not isinstance(self.node, yaml.SequenceNode):
            self.fail("expected a list. Start each item with '- ', or put them in [brackets].")
        nodes = [] if is_blank else self.node.value
        if not fewest <= len(nodes) <= most:
            wanted = f"{fewest} to {most}" if fewest < most else most
            self.fail(f"has {len(nodes)} items. Give {wanted}.")
        return [Field(self.file, f"{self.place}[{i}]", node) for i, node in enumerate(nodes)]

    def word(self) -> str:
        if not isinstance(self.node, yaml.ScalarNode):
            self.fail("expected a single value. Remove the brackets or the nesting.")
        return str(self.node.value).strip().lower().replace("\N{MINUS SIGN}", "-")

    def choice(self, what: str, choices: Collection[str]) -> str:
        word = self.word()
        if word not in choices:
            self.fail(f"unknown {what} {word!r:.40}. Use one of {', '.join(choices)}.")
        return word

    def flag(self) -> bool:
        return self.choice("setting", ("true", "false", "yes", "no")) in ("true", "yes")

    def number(self, lowest: float, highest: float) -> float:
        value = self._float()
        if not lowest <= value <= highest:
            self.fail(
                f"{self.word()!r:.40} will not do. Give a number from {lowest:g} to {highest:g}, "
                "with a decimal point and no unit."
            )
        return value

    def integer(self, lowest: int, highest: int) -> int:
        value = self._float()
        if not (lowest <= value <= highest and value.is_integer()):
            self.fail(
                f"{self.word()!r:.40} will not do. Give a whole number from {lowest} to {highest}."
            )
        return int(value)

    def _float(self) -> float:
        try:
            return float(self.word())
        except ValueError:
            return math.nan

    def _entries(self, may_merge: bool = True) -> list[_Entry]:
        """Each key, its own field and its value's, with those that `<<: *anchor` brings in."""
        own: list[_Entry] = []
        merged: list[_Entry] = []
        for key_node, node in self.node.value if isinstance(self.node, yaml.MappingNode) else ():
            key_field = Field(self.file, self.place, key_node)
            key = OTHER_SPELLINGS.get(key_field.word(), key_field.word())
            if key != MERGE_KEY:
                place = f"{self.place}.{key}".lstrip(".")
                own.append((key, key_field, Field(self.file, place, node)))
            # Merges within merges can loop, or grow without bound.
            elif may_merge and not merged and isinstance(node, yaml.MappingNode):
                merged = Field(self.file, self.place, node)._entries(may_merge=False)
            else:
                key_field.fail("'<<' takes one mapping that has no '<<'. Write the keys out.")
        overridden = {key for key, _, _ in own}
        return own + [entry for entry in merged if entry[0] not in overridden]


def read_yaml(path: Path, limit_bytes: int) -> Field:
    try:
        node = yaml.compose(read_bytes(path, limit_bytes), Loader=yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(
            f"{path}, line {line}: not valid YAML ({error.problem}). Check the brackets and "
            "colons there, and indent with spaces."
        ) from error
    except yaml.YAMLError as error:
        raise InputError(f"{path}: not a text file. Save it as YAML in UTF-8.") from error
    except RecursionError as error:
        raise InputError(f"{path}: nested far too deeply. Check the brackets.") from error
    if node is None:
        raise InputError(f"{path}: the file is empty. Check that it was saved.")
    return Field(path, "", node)
