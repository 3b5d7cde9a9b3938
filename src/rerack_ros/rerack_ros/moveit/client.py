"""The skills' side of MoveIt: an ArmPlanner that asks the planner's node, and never blocks."""

from typing import Any

from moveit_msgs.action import MoveGroup
from moveit_msgs.msg import MoveItErrorCodes
from rclpy.action import ActionClient
from rclpy.node import Node
from rclpy.task import Future

from rerack_core.body import ArmTrajectory
from rerack_core.geometry import Array
from rerack_core.skill import Code
from rerack_ros.messages.body import trajectory_of
from rerack_ros.moveit import PLAN_ACTION
from rerack_ros.moveit.pacing import paced
from rerack_ros.moveit.request import plan_request
from rerack_skills.arm.motions import plan_directly
from rerack_skills.robot import Robot
from rerack_skills.stepper import STAND_STILL, SkillError, Steps

DEADLINE_S = 8.0  # longer than MoveIt is allowed to search
ERROR_NAMES = {
    getattr(MoveItErrorCodes, name): name for name in dir(type(MoveItErrorCodes)) if name.isupper()
}


class MoveItPlanner:
    """An ArmPlanner."""

    def __init__(self, node: Node) -> None:
        self._client = ActionClient(node, MoveGroup, PLAN_ACTION)

    def missing(self) -> list[str]:
        """What has yet to start."""
        return [] if self._client.server_is_ready() else [f"MoveIt's planner on {PLAN_ACTION}"]

    def __call__(self, robot: Robot, goal: Array) -> Steps[ArmTrajectory]:
        """Fails with OUT_OF_REACH if there is no way, and NO_SERVER if there is no answer."""
        # A plan starts where the arm was when it was asked for, so the arm must be at rest.
        if robot.arm_order:
            yield from robot.wait(robot.arm_order[0] - robot.time_s)
        result = yield from self._ask(robot, plan_request(robot, goal))
        if (code := result.error_code.val) != MoveItErrorCodes.SUCCESS:
            cause = ERROR_NAMES.get(code, code)
            raise SkillError(Code.OUT_OF_REACH, f"MoveIt finds no way for the arm: {cause}")
        direct = yield from plan_directly(robot, goal)
        planned = trajectory_of(result.planned_trajectory.joint_trajectory)
        return paced(planned, direct, loaded=bool(robot.held))

    def _ask(self, robot: Robot, request: MoveGroup.Goal) -> Steps[Any]:
        if not self._client.server_is_ready():
            raise SkillError(Code.NO_SERVER, f"MoveIt's planner is not serving {PLAN_ACTION}")
        # A plan moves nothing, so one that is no longer wanted needs no cancel.
        results: list[Future] = []
        self._client.send_goal_async(request).add_done_callback(
            lambda accepted: results.append(accepted.result().get_result_async())
        )
        deadline_s = robot.time_s + DEADLINE_S
        while not (results and results[0].done()):
            if robot.time_s > deadline_s:
                raise SkillError(Code.NO_SERVER, f"{PLAN_ACTION} was silent for {DEADLINE_S:g} s")
            yield STAND_STILL
        return results[0].result().result
