"""A tree's recipe: the function that builds it, and the skills that go with it."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from rerack_behaviors.tree import TreeParts
from rerack_core.skill import Goal
from rerack_core.user_code import UserCodeError, blaming, first_line, is_users, load_function

if TYPE_CHECKING:
    from rerack_skills.skill import Skill

Build = Callable[[TreeParts], Behaviour]


@dataclass(frozen=True)
class UserTree:
    """A user's own tree. Each way to make or use one raises UserCodeError for a mistake in it."""

    build: Build
    skills: Mapping[type[Goal], "Skill"] = field(repr=False)  # the stock ones too

    @classmethod
    def of(cls, tree: "str | Build") -> "UserTree":
        """From FILE.py:FUNCTION, or from a function, with the skills that its file defines."""
        from rerack_skills.user_skills import skills_with  # slow to import, for the stock tree

        build, definitions = (
            load_function(tree)
            if isinstance(tree, str)
            else (tree, getattr(tree, "__globals__", {}))
        )
        return cls(build, skills_with(definitions))

    @property
    def place(self) -> str:
        """What to blame for a mistake that has no line of its own."""
        return first_line(self.build)

    def root(self, parts: TreeParts) -> Behaviour:
        """A new tree."""
        with blaming(self.place):
            root = self.build(parts)
            if not isinstance(root, Behaviour):
                raise TypeError(f"it returned {root!r:.40}. Return the tree's root")
            for behaviour in root.iterate():
                _check_updates(behaviour)
        return root


def _check_updates(behaviour: Any) -> None:
    """py_trees only logs an update that returns no status, and then ticks on for ever."""
    update = behaviour.update
    if not (inspect.ismethod(update) and is_users(update.__module__, inspect.getfile(update))):
        return

    def checked() -> Status:
        if not isinstance(status := update(), Status):
            raise UserCodeError(
                f"{first_line(update)}: update returned {status!r:.40}. Return a "
                "py_trees.common.Status."
            )
        return status

    behaviour.update = checked
