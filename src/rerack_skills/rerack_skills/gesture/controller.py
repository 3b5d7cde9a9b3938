"""The interface to whatever decides the hand's targets, and the ways to choose one."""

import pkgutil
import runpy
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike

from rerack_core.errors import InputError
from rerack_skills.gesture.actuators import LOWER, NAMES, UPPER, Angles, complaint_about
from rerack_skills.gesture.keyframes import load_keyframes, plain_name
from rerack_skills.gesture.policy import SHIPPED_FILE, load_gesture_policy

SIGNS_LISTED = 12


@runtime_checkable
class Controller(Protocol):
    """Decides the hand's targets for each sign."""

    @property
    def signs(self) -> Mapping[str, int]:
        """The signs that it knows, each with its number of keyframes."""

    def targets(self, sign: str, frame: int, pose: Angles) -> ArrayLike:
        """The 20 actuators' targets for a keyframe, counted from 0. `pose` is where they are."""


def choose_controller(
    policy: Path | None = None, data: Path | None = None, own: str | None = None
) -> Controller:
    """At most one may be given; the default is the shipped policy. Raises InputError."""
    if sum(map(bool, (policy, data, own))) > 1:
        raise InputError("the hand has one controller. Give a policy, data or a controller.")
    if own:
        return _own_controller(own)
    return load_keyframes(data) if data else load_gesture_policy(policy or SHIPPED_FILE)


def find_signs(controller: Controller, names: Iterable[str]) -> list[str]:
    """The controller's own spelling of each. Raises InputError."""
    known = {plain_name(sign): sign for sign in controller.signs}
    try:
        return [known[plain_name(name)] for name in names]
    except KeyError as error:
        listed = ", ".join(map(repr, list(controller.signs)[:SIGNS_LISTED]))
        more = f" and {len(known) - SIGNS_LISTED:,} more" if len(known) > SIGNS_LISTED else ""
        raise InputError(f"there is no sign {error!s:.60}. Use one of {listed}{more}.") from None


def checked_targets(controller: Controller, sign: str, frame: int, pose: Angles) -> Angles:
    """Raises InputError, so that a wrong answer never moves the hand."""
    answer = controller.targets(sign, frame, pose)
    place = f"{type(controller).__name__}, in frame {frame} of {sign!r}"
    try:
        targets = np.array(answer, float).reshape(len(NAMES))
    except (TypeError, ValueError):
        raise InputError(f"{place}: gave {answer!r:.60}. Give {len(NAMES)} numbers.") from None
    if complaint := complaint_about(targets):
        raise InputError(f"{place}: {complaint}. Give a value within it.")
    return np.clip(targets, LOWER, UPPER)


def _own_controller(place: str) -> Controller:
    """Call NAME, from FILE.py:NAME or MODULE:NAME."""
    source, _, name = place.rpartition(":")
    try:
        is_file = source.endswith(".py")
        make = runpy.run_path(source)[name] if is_file else pkgutil.resolve_name(place)
        controller = make()
    except Exception as error:  # a user's code can raise anything
        raise InputError(
            f"{place}: gave no controller ({type(error).__name__}: {error}). Name a class as "
            "FILE.py:NAME or MODULE:NAME."
        ) from error
    if not (
        isinstance(controller, Controller)
        and isinstance(signs := controller.signs, Mapping)
        and signs
        and all(isinstance(s, str) and isinstance(n, int) and n > 0 for s, n in signs.items())
    ):
        raise InputError(
            f"{place}: not a controller. Give it `signs`, a dict from names to numbers of "
            "keyframes, and `targets(sign, frame, pose)`."
        )
    return controller
