"""Checks the labels in a goal, which may come from a person's keyboard."""

from rerack_core.props import Catalogue, Kind, Prop
from rerack_core.skill import Code
from rerack_skills.stepper import SkillError


def named_prop(props: Catalogue, text: str, kind: Kind | None = None) -> Prop:
    """The prop that `text` names, in any letter case. Raises SkillError."""
    allowed = {prop.label.lower(): prop for prop in props.values() if kind in (None, prop.kind)}
    if (prop := allowed.get(text.strip().lower())) is None:
        raise SkillError(Code.BAD_GOAL, f"{text[:40]!r} is not one of {', '.join(allowed)}")
    return prop
