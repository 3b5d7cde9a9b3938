"""Reads YAML and JSON files, so that every complaint names the file, the place and a remedy.

A file is parsed into a Document, and checked against a Voluptuous schema. rerack_core.schemas
has the parts of those.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

import voluptuous as vol
import yaml

from rerack_core.errors import InputError
from rerack_core.files import read_bytes
from rerack_core.schemas import FOUND, UnknownKey, exactly, whole_number

Place = tuple[str | int, ...]  # the keys and indexes that lead to a value

LIMIT_JSON_CONTAINERS = 2_000_000  # each takes twenty times its bytes in memory
LIMIT_YAML_VALUES = 50_000  # aliases can multiply a small file's values without bound
MERGE_KEY = "<<"
NEWER = "written by a newer Rerack. Upgrade Rerack to read it."
OTHER_SPELLINGS = {"colour": "color"}


@dataclass(frozen=True)
class Document:
    """A file's plain values. Each method raises InputError for what is wrong with them."""

    file: Path
    data: Any
    remedy: str = ""  # for any problem of a file that a program wrote
    lines: Mapping[Place, int] = field(default_factory=dict)  # where each value starts, in YAML
    key_lines: Mapping[Place, int] = field(default_factory=dict)

    def fail(self, place: Place | str, problem: str, line: int | None = None) -> NoReturn:
        """Refuse the file."""
        place = (place,) if isinstance(place, str) else place
        line = line or self.lines.get(place)
        where = f", line {line}" * bool(line) + f" ({name_of(place)})" * bool(place)
        raise InputError(f"{self.file}{where}: {problem}{f'. {self.remedy}' * bool(self.remedy)}")

    def read(self, schema: Any) -> Any:
        """The values, as the schema converts them."""
        try:
            return vol.Schema(schema)(self.data)
        except vol.MultipleInvalid as errors:
            # A key that seems to be missing may be among the unknown ones, misspelt.
            self._refuse(min(errors.errors, key=lambda e: isinstance(e, vol.RequiredFieldInvalid)))

    def get(self, key: str, kind: type) -> Any:
        """One value of a JSON object, whatever its other keys are."""
        return self.read({vol.Required(key, "is missing"): exactly(kind), vol.Extra: object})[key]

    def _refuse(self, error: vol.Invalid) -> NoReturn:
        place = tuple(getattr(step, "schema", step) for step in error.path)
        if isinstance(error, vol.RequiredFieldInvalid):
            self.fail(place[:-1] if self.lines else place, error.msg)
        if isinstance(error, UnknownKey):
            problem = error.msg.replace(FOUND, f"{place[-1]!r:.40}")
            self.fail(place[:-1], problem, self.key_lines.get(place))
        found = self.data
        for step in place:
            found = found[step]
        self.fail(place, error.msg.replace(FOUND, f"{found!r:.40}"))


def name_of(place: Place) -> str:
    """Such as blocks[1].label."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in place)
    return "".join(steps).removeprefix(".")


def read_yaml(path: Path, limit_bytes: int, version: int) -> Document:
    """A file that people type, in `version` of its format or an earlier one. Raises InputError.

    Every key and single value is text in lower case, and the key `version` is left out.
    """
    try:
        node = yaml.compose(read_bytes(path, limit_bytes), Loader=yaml.SafeLoader)
        if node is None:
            raise InputError(f"{path}: the file is empty. Check that it was saved.")
        document = _YamlWalk(path).document_of(node)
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
    # First, as a newer file's keys would otherwise be blamed.
    if isinstance(document.data, dict) and "version" in document.data:
        if document.read({"version": whole_number(1, 999), str: object})["version"] > version:
            document.fail("version", NEWER)
        del document.data["version"]
    return document


class _YamlWalk:
    """Turns PyYAML's nodes into plain values, and notes their lines."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines: dict[Place, int] = {}
        self._key_lines: dict[Place, int] = {}

    def document_of(self, node: yaml.Node) -> Document:
        return Document(self._path, self._value(node, ()), "", self._lines, self._key_lines)

    def _value(self, node: yaml.Node, place: Place) -> Any:
        self._lines[place] = node.start_mark.line + 1
        if len(self._lines) > LIMIT_YAML_VALUES:
            self._fail(node, (), f"past the limit of {LIMIT_YAML_VALUES:,} values. Use no aliases.")
        if isinstance(node, yaml.SequenceNode):
            return [self._value(item, (*place, i)) for i, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            entries = self._entries(node, place, may_merge=True)
            return {key: self._value(value, (*place, key)) for key, value in entries.items()}
        return self._word(node, place)

    def _entries(self, node: yaml.Node, place: Place, may_merge: bool) -> dict[str, yaml.Node]:
        """Each key's value, with those that `<<: *anchor` brings in."""
        own: dict[str, yaml.Node] = {}
        merged: dict[str, yaml.Node] = {}
        for key_node, value in node.value:
            key = OTHER_SPELLINGS.get(word := self._word(key_node, place), word)
            if key.isdigit():
                remedy = "Write decimals with a point, not a comma."
                self._fail(key_node, place, f"stray number {key}. {remedy}")
            if key in own:
                self._fail(key_node, place, f"{key!r:.40} is given twice. Remove one.")
            if key != MERGE_KEY:
                own[key], self._key_lines[(*place, key)] = value, key_node.start_mark.line + 1
            # Merges within merges can loop, or grow without bound.
            elif may_merge and not merged and isinstance(value, yaml.MappingNode):
                merged = self._entries(value, place, may_merge=False)
            else:
                problem = "'<<' takes one mapping that has no '<<'. Write the keys out."
                self._fail(key_node, place, problem)
        return own | {key: value for key, value in merged.items() if key not in own}

    def _word(self, node: yaml.Node, place: Place) -> str:
        if not isinstance(node, yaml.ScalarNode):
            self._fail(node, place, "expected a single value. Remove the brackets or the nesting.")
        return str(node.value).strip().lower().replace("\N{MINUS SIGN}", "-")

    def _fail(self, node: yaml.Node, place: Place, problem: str) -> NoReturn:
        Document(self._path, None).fail(place, problem, node.start_mark.line + 1)


def parse_json(path: Path, content: bytes, remedy: str) -> Any:
    """Raises InputError, also for a key that is given twice."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for key, value in pairs:
            if key in fields:
                raise InputError(f"{path}: the key {key!r:.40} is given twice. {remedy}")
            fields[key] = value
        return fields

    if content.count(b"[") + content.count(b"{") > LIMIT_JSON_CONTAINERS:
        raise InputError(f"{path}: past the limit of {LIMIT_JSON_CONTAINERS:,} lists and objects.")
    try:
        return json.loads(content, object_pairs_hook=unique)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}, column {error.colno}: not valid JSON ({error.msg}). "
            + remedy
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not readable as JSON. {remedy}") from error
