"""Checks the labels in a goal, which may come from a person's keyboard."""

from collections.abc import Collection

from rerack_core.props import COLORS, LABELS
from rerack_core.skill import Code
from rerack_skills.stepper import SkillError

DIGITS = tuple(map(str, LABELS))


def checked_label(text: str, allowed: Collection[str] = (*COLORS, *DIGITS)) -> str:
    label = text.strip().lower()
    if label not in allowed:
        raise SkillError(Code.BAD_GOAL, f"{text[:40]!r} is not one of {', '.join(allowed)}")
    return label
