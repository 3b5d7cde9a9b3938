"""Packs an order box by box, showing a planner only the boxes that it may see."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from rerack_pallet.arrays import Floats
from rerack_pallet.rules import Box, Placement, Rules, Size
from rerack_pallet.stack import Item, Stack

TOO_LARGE, TOO_HEAVY, NO_ROOM, NOT_REACHED = "too large", "too heavy", "no room", "not reached"


class Move(NamedTuple):
    """A planner's choice."""

    slot: int  # which of the boxes at hand
    place: Floats  # in the form of `surface`


# Gets a stack, the boxes to choose from, and those that are seen to follow them.
Planner = Callable[[Stack, Sequence[Item], Sequence[Item]], Move | None]


class Packed(NamedTuple):
    """One box in its place."""

    number: int  # of the box in its order, from 0
    pallet: int
    placement: Placement


@dataclass(frozen=True)
class Packing:
    """What came of one order."""

    pallet: Size
    boxes: Sequence[Box]
    packed: list[Packed]  # in the order of placing
    left_out: dict[int, str]  # the reason, by the box's number

    @property
    def pallets(self) -> list[list[Packed]]:
        """There is always one, if only an empty one."""
        pallets: list[list[Packed]] = [
            [] for _ in range(self.packed[-1].pallet + 1 if self.packed else 1)
        ]
        for packed in self.packed:
            pallets[packed.pallet].append(packed)
        return pallets

    @property
    def utilisation(self) -> float:
        """The share of the pallets' volume that is filled."""
        volume = sum(self.boxes[packed.number].size.volume for packed in self.packed)
        return volume / (len(self.pallets) * self.pallet.volume)

    @property
    def height(self) -> float:
        """Of the tallest stack."""
        return max((place.z + place.height for _, _, place in self.packed), default=0.0)

    @property
    def decisions(self) -> int:
        """The number of boxes that were tried."""
        return len(self.boxes) - sum(reason == NOT_REACHED for reason in self.left_out.values())


def pack(boxes: Sequence[Box], pallet: Size, rules: Rules, planner: Planner) -> Packing:
    """When no box at hand fits, the next pallet is started, or else the oldest is a misfit."""
    stack, pallet_number, load = Stack(pallet, rules.stability), 0, 0.0
    arriving = ((number, stack.item(box, rules.turns(box))) for number, box in enumerate(boxes))
    seen: list[tuple[int, Item]] = []
    packing = Packing(pallet, boxes, [], {})
    while seen := seen + list(islice(arriving, max(rules.lookahead, rules.buffer) - len(seen))):
        items = [item for _, item in seen]
        slots = [
            k for k, (n, _) in enumerate(seen[: rules.buffer]) if rules.carries(load, boxes[n])
        ]
        if slots and (move := planner(stack, [items[k] for k in slots], items[rules.buffer :])):
            number, item = seen.pop(slots[move.slot])
            load += boxes[number].weight or 0.0
            stack.add(item, move.place)
            placement = stack.placement(boxes[number], move.place)
            packing.packed.append(Packed(number, pallet_number, placement))
            continue
        empty = Stack(pallet, rules.stability)
        could_fit = len(empty.places(items[0])) > 0
        if could_fit and rules.carries(0, boxes[seen[0][0]]) and pallet_number + 1 < rules.pallets:
            stack, pallet_number, load = empty, pallet_number + 1, 0.0
            continue
        reason = TOO_LARGE if not could_fit else NO_ROOM if 0 in slots else TOO_HEAVY
        packing.left_out[seen.pop(0)[0]] = reason
        if rules.on_misfit == "stop":
            done = {packed.number for packed in packing.packed} | set(packing.left_out)
            packing.left_out.update({n: NOT_REACHED for n in range(len(boxes)) if n not in done})
            break
    return packing
