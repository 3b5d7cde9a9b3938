"""MoveIt's node. It has a process to itself, because moveit_py holds Python's lock as it plans."""

import os
from typing import Any

from moveit_msgs.action import MoveGroup
from moveit_msgs.msg import MoveItErrorCodes
from rclpy.action import ActionServer

from rerack_ros.moveit import PLAN_ACTION
from rerack_ros.moveit.planner import Planner
from rerack_ros.nodes import RerackNode, run


class PlannerNode(RerackNode):
    def __init__(self) -> None:
        super().__init__("planner")
        self._planner = Planner(stock=self.settings["stock"])
        self._server = ActionServer(self, MoveGroup, PLAN_ACTION, self._plan)

    def halt(self) -> None:
        os._exit(0)  # moveit_py crashes in any orderly exit, and a planner has nothing to save

    def _plan(self, handle: Any) -> MoveGroup.Result:
        result = self._planner.plan(handle.request)
        if result.error_code.val == MoveItErrorCodes.SUCCESS:
            handle.succeed()
        else:
            handle.abort()
        return result


def main() -> None:
    run(PlannerNode)


if __name__ == "__main__":
    main()
