"""A skill is a generator. It reads the robot, yields a command, and is resumed on the next step.

So it never sleeps or blocks, and the same code runs in lockstep and under a ROS timer. It ends by
returning, or by raising SkillError; a cancel closes it.
"""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import TypeVar

from rerack_core.body import Command
from rerack_core.skill import Code

T = TypeVar("T")
Steps = Generator[Command, None, T]

STAND_STILL = Command()


@dataclass(frozen=True)
class Done:
    """What a skill returns if it has an answer. The others return just their message."""

    message: str
    answer: object


class SkillError(Exception):
    """Ends a skill as a failure, which the tree may recover from."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = Code(code)
        if self.code is Code.OK:
            raise ValueError("a SkillError is a failure. To succeed, return")


def until(condition: Callable[[], object], steps: Steps[None]) -> Steps[bool]:
    """Run `steps`, and drop them once `condition` holds. Returns whether it came to hold."""
    with closing(steps):
        while not condition():
            command = next(steps, None)
            if command is None:
                return False
            yield command
    return True


def together(base: Steps[None], arm: Steps[None]) -> Steps[None]:
    """Move the base and the arm at once, until both are done."""
    with closing(base), closing(arm):
        for driving, reaching in zip_longest(base, arm, fillvalue=STAND_STILL):
            yield replace(driving, arm=reaching.arm, gripper_m=reaching.gripper_m)
