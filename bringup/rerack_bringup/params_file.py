"""A user's own parameter file, which ROS would follow only where each name fits exactly."""

import difflib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from rerack_bringup.graph import RosNode
from rerack_core.documents import Document, Place
from rerack_core.errors import InputError
from rerack_core.files import read_bytes
from rerack_ros.parameters import PARAMETERS, complaint_about

LIMIT_BYTES = 1_000_000
LIMIT_DEPTH = 8  # of namespaces
EVERY_NODE = "**"
FORM = "Give each node's name, and under it 'ros__parameters:' with the values."


class ParamsFile:
    """A node may be named with or without the launch's namespace. Raises InputError."""

    def __init__(self, path: Path, namespace: str) -> None:
        try:
            # Not read_yaml, as other people's parameters have types and capitals.
            self._file = Document(path, yaml.safe_load(read_bytes(path, LIMIT_BYTES)))
        except (yaml.YAMLError, RecursionError) as error:
            raise InputError(f"{path}: not valid YAML. {' '.join(str(error).split())}") from error
        self._prefix = namespace.rstrip("/")
        self._nodes: dict[str, dict[str, Any]] = {}
        for place, values in self._sections(self._file.data, ()):
            full_name = "/" + "/".join(str(step).strip("/") for step in place)
            name = full_name.removeprefix(f"{self._prefix}/").removeprefix("/**/").lstrip("/")
            self._nodes.setdefault(name, {}).update(self._checked(name, values))

    def check_against(self, node: RosNode) -> None:
        """Refuse what would undo a setting that the launch gives this node."""
        for name in (EVERY_NODE, node.name):
            for key, value in self._nodes.get(name, {}).items():
                if (ours := node.parameters.get(key)) not in (None, "", value):
                    problem = f"the launch sets this to {ours!r:.60}. Use the launch's arguments."
                    self._file.fail((name, key), problem)

    def write(self, folder: Path) -> Path:
        """The same values, under each node's full name."""
        path = folder / "users_parameters.yaml"
        sections = {
            "/**" if name == EVERY_NODE else f"{self._prefix}/{name}": {"ros__parameters": values}
            for name, values in self._nodes.items()
        }
        path.write_text(
            json.dumps(sections, default=str)
        )  # YAML without anchors, which ROS refuses
        return path

    def _sections(self, tree: Any, place: Place) -> Iterator[tuple[Place, dict[str, Any]]]:
        if not isinstance(tree, dict) or len(place) > LIMIT_DEPTH:
            self._file.fail(place, f"not a parameter file. {FORM}")
        for key, value in tree.items():
            if key == "ros__parameters" and place and isinstance(value, dict):
                yield place, value
            else:
                yield from self._sections(value, (*place, str(key)))

    def _checked(self, node: str, values: dict[str, Any]) -> dict[str, Any]:
        if node not in PARAMETERS:  # other people's nodes pass, but not a slip in one of our names
            for meant in difflib.get_close_matches(node.lower(), PARAMETERS, 1, cutoff=0.85):
                self._file.fail(node, f"there is no such node. Write {meant}.")
            return values
        known, checked = PARAMETERS[node], dict(values)
        for key, value in values.items():
            if key == "use_sim_time":
                continue
            if key not in known:
                self._file.fail((node, str(key)), f"unknown parameter. Use {', '.join(known)}.")
            if type(default := known[key].default) is float and type(value) is int:
                checked[key] = float(value)
            if type(checked[key]) is not type(default):
                self._file.fail(
                    (node, key), f"{value!r:.40} will not do. Give one like {default!r}."
                )
            if complaint := complaint_about(key, checked[key]):
                self._file.fail((node, key), f"{complaint}.")
        return checked
