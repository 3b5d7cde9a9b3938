"""How near a controller comes to the keyframes: in its targets, and in the hand's pose."""

import numpy as np

from rerack_core.errors import InputError
from rerack_gym.gesture.hand import Hand
from rerack_skills.gesture.actuators import NAMES, Angles
from rerack_skills.gesture.controller import Controller, checked_targets, find_signs
from rerack_skills.gesture.keyframes import Keyframes
from rerack_skills.gesture.playing import STEPS, glide

SETTLE_S = 3.0


def commanded_errors(controller: Controller, keyframes: Keyframes) -> Angles:
    """A row for each keyframe. The controller is told that its last targets were reached."""
    pose, errors = np.zeros(len(NAMES)), []
    for sign, own in _spellings(controller, keyframes).items():
        for frame in range(keyframes.signs[sign]):
            pose = checked_targets(controller, own, frame, pose)
            errors.append(np.abs(pose - keyframes.targets(sign, frame, pose)))
    return np.array(errors)


def pose_errors(
    hand: Hand, controller: Controller, keyframes: Keyframes, episodes: int, seed: int
) -> Angles:
    """A row for each keyframe played and held. An episode makes every sign, in a random order."""
    rng, errors = np.random.default_rng(seed), []
    spellings = list(_spellings(controller, keyframes).items())
    for _ in range(episodes):
        hand.reset()
        for sign, own in (spellings[i] for i in rng.permutation(len(spellings))):
            for frame in range(keyframes.signs[sign]):
                targets = checked_targets(controller, own, frame, hand.pose)
                list(glide(hand, targets, STEPS))
                hand.step(targets, round(SETTLE_S / hand.step_s))
                errors.append(np.abs(hand.pose - keyframes.targets(sign, frame, hand.pose)))
    return np.array(errors)


def _spellings(controller: Controller, keyframes: Keyframes) -> dict[str, str]:
    spellings = dict(zip(keyframes.signs, find_signs(controller, keyframes.signs), strict=True))
    for sign, own in spellings.items():
        if (has := controller.signs[own]) != (wanted := keyframes.signs[sign]):
            raise InputError(
                f"{sign!r} has {wanted} frames in the keyframes, but {has} in the controller. "
                "Give --data the file that it was made for."
            )
    return spellings
