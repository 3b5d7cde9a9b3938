"""Signs on the Shadow Hand. The command also films them."""

import random
from contextlib import ExitStack
from itertools import count

from rerack_bench.everything.feature import Command, Feature, Given
from rerack_bench.everything.skill_jobs import SkillJob, both_ways
from rerack_core.skill import Gesture
from rerack_gym.gesture.hand import Hand
from rerack_skills.gesture.controller import choose_controller
from rerack_skills.gesture.keyframes import load_keyframes
from rerack_skills.gesture.skill import GestureHost

PERIOD_S = 0.04


def _signs(given: Given) -> list[str]:
    """Those of one keyframe, so that each takes as long."""
    keyframes = load_keyframes()
    still = [sign for sign, frames in keyframes.signs.items() if frames == 1]
    return random.Random(given.seed).choices(still, k=given.size)


def _signing(given: Given, _: ExitStack) -> SkillJob:
    host, clock = GestureHost(Hand(given.hand), choose_controller()), count(0, PERIOD_S)

    def step() -> float:
        host.step(next(clock))
        return PERIOD_S

    return SkillJob(host, [Gesture((sign,)) for sign in _signs(given)], step)


def _words(given: Given) -> list[object]:
    hand = ["--hand", given.hand] if given.hand else []
    return ["gesture", *_signs(given), "--video", "signs.mp4", *hand]


FEATURES = {"gesture": Feature("signs", 2, {"command": Command(_words), **both_ways(_signing)})}
