"""Builds SDF elements from Python values."""

from collections.abc import Iterable
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement


def add(parent: Element, tag: str, name: str = "", **children: object) -> Element:
    """Add an element. A child that is a dict nests, and one that is a sequence is spaced out."""
    element = SubElement(parent, tag, {"name": name} if name else {})
    for key, value in children.items():
        if isinstance(value, dict):
            add(element, key, **value)
        else:
            SubElement(element, key).text = _text(value)
    return element


@dataclass(frozen=True)
class Systems:
    """Adds Gazebo's own plugins, which Fortress spells in its own way."""

    fortress: bool = False

    def add(self, parent: Element, system: str, **children: object) -> Element:
        """`system` is as in its file's name, such as "diff-drive"."""
        prefix = "ignition-gazebo" if self.fortress else "gz-sim"
        name = f"{prefix.replace('-', '::')}::systems::{system.title().replace('-', '')}"
        plugin = add(parent, "plugin", name, **children)
        plugin.set("filename", f"{prefix}-{system}-system")
        return plugin


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Iterable) and not isinstance(value, str):
        return " ".join(map(str, value))
    return str(value)
