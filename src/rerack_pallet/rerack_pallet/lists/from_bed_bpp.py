"""Reads orders in the JSON form of the BED-BPP data set."""

from pathlib import Path
from typing import Any, NoReturn

from rerack_core.documents import parse_json
from rerack_core.errors import InputError
from rerack_core.files import read_bytes
from rerack_pallet.lists.orders import LIMIT_BYTES, BoxList, Order, fault_in, past_limit
from rerack_pallet.rules import Box

REMEDY = "Give BED-BPP's JSON: orders by name, each with an item_sequence."
SIDES = ("length/mm", "width/mm", "height/mm")


def read_bed_bpp(path: Path) -> BoxList:
    """Raises InputError."""
    fields = parse_json(path, read_bytes(path, LIMIT_BYTES), REMEDY)
    if not isinstance(fields, dict) or not fields:
        raise InputError(f"{path}: holds no orders. {REMEDY}")
    orders, total = [], 0
    for name, order in fields.items():
        place = f"{path} (order {name!r:.40}"
        items = order.get("item_sequence") if isinstance(order, dict) else None
        if not isinstance(items, dict) or not items:
            _fail(place, f"has no items. {REMEDY}")
        total += len(items)
        if problem := past_limit(len(items), total):
            _fail(place, problem)
        weighed = any(isinstance(item, dict) and "weight/kg" in item for item in items.values())
        ranked = [
            _ranked_box(f"{place}, item {key!r:.40}", key, item, weighed)
            for key, item in items.items()
        ]
        boxes = [box for _, box in sorted(ranked, key=lambda pair: pair[0])]
        properties = order.get("properties")
        target = properties.get("target") if isinstance(properties, dict) else None
        orders.append(Order(_text(name), boxes, target if isinstance(target, str) else None))
    return BoxList(orders, "mm")


def _ranked_box(place: str, key: str, item: Any, weighed: bool) -> tuple[float, Box]:
    if not isinstance(item, dict):
        _fail(place, f"is no item. {REMEDY}")
    item = {"sequence": key} | item
    length, width, height = (_number(place, item, side) for side in SIDES)
    weight = _number(place, item, "weight/kg") if weighed else None
    box = Box(length, width, height, weight, name=_text(item.get("article") or ""))
    if problem := fault_in(box):
        _fail(place, problem)
    return _number(place, item, "sequence"), box


def _number(place: str, item: dict[str, Any], key: str) -> float:
    try:
        return float(str(item[key]))
    except KeyError:
        _fail(place, f"{key} is missing. Add it.")
    except ValueError:
        _fail(place, f"{key} is {item[key]!r:.40}. Give it one plain number.")


def _text(value: Any) -> str:
    """JSON can hold a NUL or half a character, which no CSV file can."""
    return str(value).replace("\0", "").encode(errors="replace").decode()


def _fail(place: str, problem: str) -> NoReturn:
    raise InputError(f"{place}): {problem}")
