"""What the commands do, as functions. Each imports what it needs when it is called."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from py_trees.behaviour import Behaviour

from rerack_behaviors.tree import TreeParts
from rerack_core.body import Detection, Image
from rerack_core.errors import InputError
from rerack_core.learning.settings import Settings
from rerack_core.mission import MissionReport
from rerack_core.policy import Policy
from rerack_core.scenario import Scenario
from rerack_pallet.rules import Box, Rules
from rerack_skills.vision import make_detector
from rerack_skills.vision.pictures import load_picture

if TYPE_CHECKING:
    from rerack_pallet.packing import Packing


def learn(scenario: Scenario, *, seed: int = 0, **settings: Any) -> Policy:
    """Learn from reward where each dumbbell belongs. Raises InputError if that does not settle.

    `settings` are those of `rerack learn`, such as `method` and `gamma`.
    """
    from rerack_bringup.learning import learn

    lesson = learn(scenario, Settings(seed=seed, **settings))
    if not lesson.succeeded:
        raise InputError(f"{lesson.summary()} {lesson.remedy()}")
    return lesson.policy


def run(
    scenario: Scenario,
    policy: Policy | None = None,
    *,
    seed: int = 0,
    sim: str = "embedded",
    tree: str | Callable[[TreeParts], Behaviour] | None = None,
    reader: str = "builtin",
    faults: Sequence[str] = (),
) -> MissionReport:
    """Carry out a whole mission in a simulator, learning a policy first if none is given.

    `tree` is FILE.py:FUNCTION or, on the embedded body, the function itself. Raises InputError.
    """
    from rerack_bringup.simulators import mission_runner

    policy = policy or learn(scenario, seed=seed)
    if policy.task != scenario.task:
        raise InputError(f"the policy is for {policy.task}, but the scenario has {scenario.task}.")
    return mission_runner(sim)(scenario, policy, seed=seed, tree=tree, reader=reader, faults=faults)


def see(
    picture: Image | Path | str, *, reader: str = "builtin", colors: Path | str | None = None
) -> list[Detection]:
    """Find dumbbells and digits in a file or an RGB array. For many, use `make_detector`."""
    image = picture if isinstance(picture, np.ndarray) else load_picture(Path(picture))
    return make_detector(reader, Path(colors) if colors else None)(image)


def pack(
    boxes: Iterable[Box | Sequence[float]] | Path | str,
    pallet: str | None = None,
    *,
    order: str | None = None,
    effort: int = 10,
    max_weight_kg: float | None = None,
    **rules: Any,
) -> "Packing":
    """Stack boxes as they come: a file, or each one's length, width, height and any weight.

    `order` picks one of a file's. `rules` are options of `rerack pack`, such as `pallets` and
    `orientations`. Raises InputError.
    """
    from rerack_pallet.lists.loading import list_of, load_boxes, pallet_for, with_weight_limit
    from rerack_pallet.packing import pack
    from rerack_pallet.planners import make_planner

    listed = load_boxes(Path(boxes)) if isinstance(boxes, Path | str) else list_of(boxes)
    chosen = [each for each in listed.orders if order in (None, each.name)]
    if len(chosen) != 1:
        names = ", ".join(each.name for each in listed.orders)
        raise InputError(f"give `order` as one of the list's: {names:.200}.")
    limited = with_weight_limit(Rules(**rules), chosen[0], listed, pallet, max_weight_kg)
    size = pallet_for(chosen[0], listed, pallet)
    return pack(chosen[0].boxes, size, limited, make_planner(effort=effort))
