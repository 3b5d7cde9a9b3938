"""What the tree's behaviours share on the blackboard."""

from typing import Any

from py_trees.behaviour import Behaviour
from py_trees.blackboard import Client
from py_trees.common import Access

from rerack_core.geometry import Pose
from rerack_core.skill import Belief

INITIAL_VALUES: dict[str, Any] = {
    "belief": Belief(Pose(), ()),  # from the last skill that ended
    "move": None,  # the one being made
    "setback": None,  # the last skill that failed
    "attempts": {},  # moves begun, by colour
    "given_up": {},  # the reason, by colour
}


def open_board(namespace: str) -> Client:
    """A client that may write every key, each of which starts at its initial value."""
    board = Client(name="Mission", namespace=namespace)
    for key, value in INITIAL_VALUES.items():
        board.register_key(key, Access.WRITE)
        board.set(key, value)
    return board


class Leaf(Behaviour):
    """Declares its blackboard access. The namespace keeps two missions in one process apart."""

    def __init__(
        self, name: str, namespace: str, reads: tuple[str, ...] = (), writes: tuple[str, ...] = ()
    ) -> None:
        super().__init__(name)
        self.board = self.attach_blackboard_client(namespace=namespace)
        for access, keys in ((Access.READ, reads), (Access.WRITE, writes)):
            for key in keys:
                self.board.register_key(key, access)
