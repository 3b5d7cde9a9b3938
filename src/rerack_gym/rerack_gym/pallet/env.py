"""Online packing on a height map, as a Gymnasium environment."""

import dataclasses
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from scipy import ndimage

from rerack_pallet.arrays import Floats
from rerack_pallet.packing import Packed
from rerack_pallet.rules import (
    BIN,
    ORIGINAL_PALLET,
    ORIGINAL_RULES,
    ORIGINAL_SEQUENCE,
    SETTINGS,
    Box,
    OnMisfit,
    Size,
    Stability,
    draw_sequence,
)
from rerack_pallet.stack import Item, Stack
from rerack_pallet.surface import TURN, X, Y

Observation = dict[str, NDArray[Any]]
Info = dict[str, Any]
ABSENT, PENDING, LOADED, DISCARDED = range(4)
ROUGHNESS_FILTER = np.array([[-1, -1, -1], [-1, 8, -1], [-1, -1, -1]])


def roughness(heights: Floats) -> float:
    """The edge cells are repeated beyond the pallet, so a level map has none."""
    filtered = ndimage.convolve(heights.astype(float), ROUGHNESS_FILTER, mode="nearest")
    return float(np.sqrt(np.mean(filtered**2)) / heights.size)


class PalletEnv(gymnasium.Env[Observation, np.int64]):
    """Lower each box of a sequence on to a pallet: `rerack/Pallet-v0`.

    Actions: (orientation x length + x) x width + y, for the box's lowest corner, with the
        orientations of `rules.TURNS`. `info["action_mask"]` and `action_masks()` mark those that
        fit and stand. Any other makes the box a misfit, and so does having none.
    Observations: `heights`, the height map; `boxes`, the length, width, height and weight of the
        last `history` boxes, the current one, and `lookahead` - 1 more; and their `status`: 0 past
        either end of the sequence, 1 pending, 2 loaded, 3 discarded.
    Start state: an empty pallet, and the given sequence or 150 of the benchmarks' boxes.
    Rewards: a loaded box's share of the pallet's volume, less `roughness_penalty` times the
        `roughness` of the new map. A misfit pays 0.
    Ending: terminates after the last box, or at the first misfit if `on_misfit` is "stop".
    Arguments: `setting`, which is "original", 1, 2 or 3, gives the defaults of the others.
        `pallet` and the sides in `sequence` are whole numbers. `render_mode` may be "rgb_array".
    History: v0 is the first version.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 4}  # noqa: RUF012 (Gymnasium's own)

    def __init__(
        self,
        setting: int | str = "original",
        *,
        pallet: tuple[int, int, int] | None = None,
        sequence: Sequence[Box | tuple[int, int, int]] | None = None,
        orientations: int | None = None,
        stability: Stability | None = None,
        on_misfit: OnMisfit | None = None,
        lookahead: int | None = None,
        history: int | None = None,
        roughness_penalty: float = 0.0,
        render_mode: str | None = None,
    ) -> None:
        if (is_original := setting == "original") and sequence is None:
            sequence = ORIGINAL_SEQUENCE
        if not is_original and setting not in SETTINGS:
            raise ValueError(f"{setting!r} is no setting. Give 'original', 1, 2 or 3.")
        given: dict[str, Any] = {
            "orientations": orientations,
            "stability": stability,
            "on_misfit": on_misfit,
            "lookahead": lookahead,
        }
        self.rules = dataclasses.replace(
            ORIGINAL_RULES if is_original else SETTINGS[int(setting)],
            **{name: value for name, value in given.items() if value is not None},
        )
        self.pallet = Size(*(pallet or (ORIGINAL_PALLET if is_original else BIN)))
        self.boxes = [box if isinstance(box, Box) else Box(*box) for box in sequence or ()]
        sides = [*self.pallet, *(side for box in self.boxes for side in box.size)]
        if any(side < 1 or side % 1 for side in sides) or (sequence is not None and not sequence):
            raise ValueError("Give at least one box, and sides that are whole numbers from 1.")
        self._history = self.rules.lookahead * is_original if history is None else history
        self._drawn = None if self.boxes else int(setting)
        self._penalty, self.render_mode = roughness_penalty, render_mode
        self._shape = (self.rules.orientations, int(self.pallet.length), int(self.pallet.width))
        seen = self._history + self.rules.lookahead
        largest = max((max(*box.size, box.mass) for box in self.boxes), default=125)
        self.action_space = spaces.Discrete(int(np.prod(self._shape)))
        self.observation_space: Any = spaces.Dict(
            heights=spaces.Box(0, self.pallet.height, self._shape[1:]),
            boxes=spaces.Box(0, np.float32(largest), (seen, 4)),
            status=spaces.MultiDiscrete([4] * seen),
        )

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        if self._drawn:
            self.boxes = draw_sequence(self.np_random, self._drawn)
        self.stack = Stack(self.pallet, self.rules.stability)
        self.packed: list[Packed] = []
        self._heights = np.zeros(self._shape[1:], np.float32)
        self._status = [PENDING] * len(self.boxes)
        self._current = self._volume = 0
        self._find_places()
        return self._observation(), self._info()

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, Info]:
        if not self.action_space.contains(action):
            raise ValueError(f"{action!r} is no action. Give 0 to {np.prod(self._shape) - 1}.")
        if self._has_ended():
            raise gymnasium.error.ResetNeeded("The episode has ended. Call reset().")
        chosen = self._places[self._actions == action]
        reward = self._load(chosen[0]) if len(chosen) else 0.0
        self._advance(LOADED if len(chosen) else DISCARDED)
        while not self._has_ended() and not len(self._places):
            self._advance(DISCARDED)
        return self._observation(), reward, self._has_ended(), False, self._info()

    @property
    def item(self) -> Item:
        """The current box, as a planner takes it along with `stack`."""
        box = self.boxes[self._current]
        return self.stack.item(box, self.rules.turns(box))

    def action_for(self, places: Floats) -> Any:
        """The action for a planner's place, or for each of an array of them."""
        x, y = (np.rint(places[..., axis] / self.stack.unit).astype(int) for axis in (X, Y))
        return np.ravel_multi_index((places[..., TURN].astype(int), x, y), self._shape)

    def action_masks(self) -> NDArray[np.bool_]:
        """Under the name that sb3-contrib's MaskablePPO looks for."""
        mask = np.zeros(np.prod(self._shape), bool)
        mask[self._actions] = True
        return mask

    def render(self) -> Any:
        from rerack_pallet.picture import draw_pallet

        return np.asarray(draw_pallet(self.pallet, self.packed)) if self.render_mode else None

    def _load(self, place: Floats) -> float:
        placement = self.stack.placement(self.boxes[self._current], place)
        self.stack.add(self.item, place)
        self.packed.append(Packed(self._current, 0, placement))
        x, y, z, length, width, height = map(int, placement)
        self._heights[x : x + length, y : y + width] = z + height
        self._volume += length * width * height
        penalty = self._penalty * roughness(self._heights) if self._penalty else 0.0
        return length * width * height / self.pallet.volume - penalty

    def _advance(self, status: int) -> None:
        self._status[self._current] = status
        self._current += 1
        self._find_places()

    def _has_ended(self) -> bool:
        last = self._status[self._current - 1] if self._current else PENDING
        stopped = last == DISCARDED and self.rules.on_misfit == "stop"
        return stopped or self._current == len(self.boxes)

    def _find_places(self) -> None:
        self._places = np.empty((0, TURN + 1))
        if not self._has_ended():
            places = self.stack.grid_places(self.item)
            self._places = places[self.stack.standing(self.item, places)]
        self._actions = self.action_for(self._places)

    def _observation(self) -> Observation:
        first, last = self._current - self._history, self._current + self.rules.lookahead
        boxes, status = np.zeros((last - first, 4), np.float32), np.full(last - first, ABSENT)
        for k in range(max(first, 0), min(last, len(self.boxes))):
            boxes[k - first] = (*self.boxes[k].size, self.boxes[k].mass)
            status[k - first] = self._status[k]
        return {"heights": self._heights.copy(), "boxes": boxes, "status": status}

    def _info(self) -> Info:
        # Discrete.sample takes its mask as int8.
        mask = self.action_masks().astype(np.int8)
        return {"action_mask": mask, "utilisation": self._volume / self.pallet.volume}
