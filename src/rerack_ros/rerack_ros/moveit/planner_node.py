"""MoveIt's node. It has a process to itself, because moveit_py holds Python's lock as it plans."""

import os
import re
from pathlib import Path
from typing import Any

from moveit_msgs.action import MoveGroup
from moveit_msgs.msg import MoveItErrorCodes
from rclpy.action import ActionServer

from rerack_ros.moveit import PLAN_ACTION
from rerack_ros.moveit.planner import Planner
from rerack_ros.nodes import RerackNode, run


class PlannerNode(RerackNode):
    """Serves plans as MoveIt's MoveGroup action."""

    def __init__(self) -> None:
        super().__init__("planner")
        self._planner = Planner(stock=self.settings["stock"], namespace=self.get_namespace())
        self._server = ActionServer(self, MoveGroup, PLAN_ACTION, self._plan)

    def halt(self) -> None:
        self._server.destroy()

    def _plan(self, handle: Any) -> MoveGroup.Result:
        result = self._planner.plan(handle.request)
        if result.error_code.val == MoveItErrorCodes.SUCCESS:
            handle.succeed()
        else:
            handle.abort()
        return result


def _free_shared_memory() -> None:
    """MoveIt's node never ends, so Fast DDS would keep the megabytes that it holds a lock on."""
    for descriptor in list(Path("/proc/self/fd").iterdir()):
        lock = descriptor.resolve()
        if segment := re.fullmatch(r"(/dev/shm/fastrtps_[0-9a-f]+)_el", str(lock)):
            Path(segment[1]).unlink(missing_ok=True)
            lock.unlink(missing_ok=True)


def main() -> None:
    """The node's whole process."""
    nodes: list[PlannerNode] = []

    def make_node() -> PlannerNode:
        nodes.append(PlannerNode())
        return nodes[0]

    run(make_node)
    _free_shared_memory()
    os._exit(0)  # with the node still held, because moveit_py crashes when it is destroyed


if __name__ == "__main__":
    main()
