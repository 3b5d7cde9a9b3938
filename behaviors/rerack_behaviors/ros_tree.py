"""Runs the mission under py_trees_ros, which serves its watchers and its viewer."""

import math
import time
from typing import Any

from py_trees.behaviours import Dummy
from py_trees.blackboard import Blackboard
from py_trees.visitors import VisitorBase
from py_trees_ros.blackboard import SubBlackboard
from py_trees_ros.trees import BehaviourTree
from py_trees_ros_interfaces.msg import Statistics
from std_msgs.msg import String

from rerack_behaviors.mission import Mission
from rerack_core.mission import Progress

IDLE_PERIOD_S = 1.0  # how long a new watcher waits for a resting tree


class WatchedTree:
    """One for the node's life, whatever its mission: py_trees_ros declares parameters."""

    def __init__(self, node: Any) -> None:
        # Its own raises on a tuple, such as a move, so that a watcher would end the mission.
        SubBlackboard.__str__ = _watched_values
        self._tree = BehaviourTree(Dummy("No mission"))  # each mission sets its own behaviours up
        self._tree.setup(node=node, visitor=VisitorBase())  # the default logs a line for each leaf
        self._tree.statistics = Statistics()
        self._shown_s = -math.inf

    def tick(self, mission: Mission) -> Progress:
        """Tick the mission, and publish it to the watchers."""
        self._tree.root = mission.root
        return mission.tick(self._tree.tick)

    def show(self, mission: Mission) -> None:
        """py_trees_ros publishes only after a tick, which would leave a resting tree unseen."""
        if time.monotonic() - self._shown_s > IDLE_PERIOD_S:
            self._tree.root, self._shown_s = mission.root, time.monotonic()
            self._tree.tree_update_handler()
            # Its own handler sends only changes, and drops a watcher that has yet to subscribe.
            for view in self._tree.blackboard_exchange.views:
                view.is_changed(set())  # takes in the present values
                view.publisher.publish(String(data=str(view.sub_blackboard)))


def _watched_values(view: Any) -> str:
    return "\n".join(
        f"    {name}: {Blackboard.get(name) if Blackboard.exists(name) else '-'}"
        for name in sorted(view.variable_names)
    )
