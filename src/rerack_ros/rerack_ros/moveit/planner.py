"""moveit_py, with Humble's API. A process can hold one, and crashes if it is ever destroyed."""

import json
import tempfile
import time
from typing import Any

import yaml
from moveit.planning import MoveItPy, PlanRequestParameters
from moveit_msgs.action import MoveGroup
from moveit_msgs.msg import CollisionObject, MoveItErrorCodes

import rerack_config
from rerack_ros.moveit import GROUP

SETTINGS = rerack_config.ROOT / "moveit"
SEARCH_S = 5.0
# A search is random, and a path that grazes a prop can fail the finer check that follows it.
WORTH_RETRYING = (
    MoveItErrorCodes.TIMED_OUT,
    MoveItErrorCodes.PLANNING_FAILED,
    MoveItErrorCodes.INVALID_MOTION_PLAN,
)


class Planner:
    """Plans for the arm, in a scene that each goal brings."""

    def __init__(self, *, stock: bool, namespace: str = "/") -> None:
        # In a file under /**, because a config_dict is also forced on MoveIt's helper nodes.
        with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
            # As JSON, which is YAML without the anchors that ROS cannot read.
            json.dump({"/**": {"ros__parameters": _parameters(stock)}}, file)
            file.flush()
            self._moveit = MoveItPy(
                node_name="moveit",
                launch_params_filepaths=[file.name],
                # Its helper nodes would miss name_space. The moving frames are costly, and unused.
                remappings={
                    "__ns": namespace,
                    "/tf": "rerack/planner/tf",
                    "/tf_static": "tf_static",
                },
            )
        self._arm = self._moveit.get_planning_component(GROUP)
        self._monitor = self._moveit.get_planning_scene_monitor()

    def plan(self, goal: MoveGroup.Goal) -> MoveGroup.Result:
        """The goal brings the whole scene; nothing is kept from the one before."""
        request, world = goal.request, goal.planning_options.planning_scene_diff.world
        with self._monitor.read_write() as scene:
            scene.remove_all_collision_objects()
            scene.current_state.clear_attached_bodies()
            scene.set_current_state(request.start_state)
            scene.current_state.update()
            if scene.is_state_colliding(GROUP):
                return _failure(MoveItErrorCodes.START_STATE_IN_COLLISION)
            _furnish(scene, world.collision_objects)
            self._arm.set_start_state(robot_state=scene.current_state)
        self._arm.set_goal_state(motion_plan_constraints=list(request.goal_constraints))
        self._arm.set_path_constraints(request.path_constraints)
        solution = self._search()
        if not solution:
            return _failure(solution.error_code.val)
        trajectory = solution.trajectory.get_robot_trajectory_msg()
        return MoveGroup.Result(error_code=solution.error_code, planned_trajectory=trajectory)

    def _search(self) -> Any:
        deadline_s = time.monotonic() + SEARCH_S
        solution = self._arm.plan()
        while solution.error_code.val in WORTH_RETRYING and time.monotonic() < deadline_s:
            retry = PlanRequestParameters(self._moveit)
            retry.planner_id, retry.planning_time = "", max(deadline_s - time.monotonic(), 0.1)
            solution = self._arm.plan(retry)
        return solution


def _parameters(stock: bool) -> dict[str, Any]:
    parameters = yaml.safe_load((SETTINGS / "planning.yaml").read_bytes())
    if stock:
        parameters |= yaml.safe_load((SETTINGS / "stock.yaml").read_bytes())
    parameters["robot_description"] = rerack_config.ROBOT_URDF.read_text()
    parameters["robot_description_semantic"] = (SETTINGS / "robot.srdf").read_text()
    return parameters


def _furnish(scene: Any, bodies: list[CollisionObject]) -> None:
    """Leaves out what the arm seems to touch already, or it could never draw back from a handle."""
    for body in bodies:
        scene.apply_collision_object(body)
        if scene.is_state_colliding(GROUP):
            scene.apply_collision_object(CollisionObject(id=body.id, operation=body.REMOVE))


def _failure(code: int) -> MoveGroup.Result:
    return MoveGroup.Result(error_code=MoveItErrorCodes(val=code))
