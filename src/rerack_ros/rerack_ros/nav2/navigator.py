"""Connects the skills to Nav2: their obstacles go to its costmaps, and its velocities come back."""

import math
import time

import numpy as np
from geometry_msgs.msg import Twist
from lifecycle_msgs.msg import State
from lifecycle_msgs.srv import GetState
from nav_msgs.msg import OccupancyGrid, Path
from rclpy.node import Node
from rclpy.task import Future

from rerack_core.body import Command
from rerack_core.geometry import Pose
from rerack_ros import topics
from rerack_ros.nav2 import OBSTACLES, VELOCITY
from rerack_ros.nav2.commander import Commander
from rerack_ros.nav2.grid import obstacle_grid
from rerack_ros.nav2.travel import Trip, travel_by_nav2
from rerack_ros.nodes import now_s
from rerack_skills.robot import NO_ROUTE, Robot
from rerack_skills.stepper import STAND_STILL, Steps

PLAN = "plan"
POINTS_OF_A_PLAN = 40
COMMAND_LIFE_S = 0.5
GRID_PERIOD_S = 0.4
ASK_STATE_EVERY_S = 1.0  # wall time


class Nav2Navigator:
    """A Travel. Call `update` after each step of the skills."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self.commander = Commander()
        self._wish, self._wish_s = STAND_STILL, -math.inf
        self._grid = node.create_publisher(OccupancyGrid, OBSTACLES, topics.LATCHED)
        self._grid_s = self._asked_s = -math.inf
        self._state = node.create_client(GetState, "bt_navigator/get_state")
        self._active = False
        node.create_subscription(Twist, VELOCITY, self._on_velocity, topics.NEWEST)
        self._plan: Path | None = None  # a new one, until the robot has it
        node.create_subscription(Path, PLAN, self._on_plan, topics.NEWEST)
        self._is_travelling = False

    def __call__(self, robot: Robot, goal: Pose) -> Steps[None]:
        return travel_by_nav2(self, robot, goal)

    def pursue(self, trip: Trip | None) -> None:
        self._is_travelling = trip is not None
        self.commander.pursue(trip)

    def velocity(self) -> Command:
        return self._wish if now_s(self._node) - self._wish_s <= COMMAND_LIFE_S else STAND_STILL

    def update(self, robot: Robot) -> None:
        self._share_route(robot)
        if abs(now_s(self._node) - self._grid_s) >= GRID_PERIOD_S:
            self._grid_s, frame = now_s(self._node), robot.odom_frame
            points = frame.to_local(robot.world.obstacles())
            self._grid.publish(obstacle_grid(points, frame.to_local(robot.pose.xy)))

    def missing(self) -> list[str]:
        # Not waitUntilNav2Active, which has no deadline and sleeps for 4 s at the least.
        if self._active:
            return []
        if self._state.service_is_ready() and time.monotonic() > self._asked_s + ASK_STATE_EVERY_S:
            self._asked_s = time.monotonic()
            self._state.call_async(GetState.Request()).add_done_callback(self._on_state)
        return ["an active Nav2 (bt_navigator)"]

    def _share_route(self, robot: Robot) -> None:
        plan, self._plan = self._plan, None
        if not self._is_travelling:
            robot.route = NO_ROUTE
        elif plan and plan.poses:
            poses = [*plan.poses[:: len(plan.poses) // POINTS_OF_A_PLAN + 1], plan.poses[-1]]
            points = np.array([(each.pose.position.x, each.pose.position.y) for each in poses])
            # A map's origin is where the robot started, as that of the skills' own frame is.
            is_odometry = plan.header.frame_id == topics.ODOM_FRAME
            robot.route = robot.odom_frame.to_parent(points) if is_odometry else points

    def _on_plan(self, message: Path) -> None:
        self._plan = message

    def _on_state(self, answer: Future) -> None:
        self._active |= answer.result().current_state.id == State.PRIMARY_STATE_ACTIVE

    def _on_velocity(self, message: Twist) -> None:
        self._wish, self._wish_s = Command(message.linear.x, message.angular.z), now_s(self._node)
