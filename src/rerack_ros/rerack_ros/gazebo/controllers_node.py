"""What ros2_control does on the real robot: the base's limits and odometry, and the arm's path."""

import math
from typing import Any

import numpy as np
from geometry_msgs.msg import Twist
from nav_msgs.msg import Odometry
from rclpy.serialization import deserialize_message
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import JointState
from std_msgs.msg import Float64MultiArray
from trajectory_msgs.msg import JointTrajectory

from rerack_core.robot_model import ARM_JOINTS, WHEEL_JOINTS, robot_model
from rerack_ros import topics
from rerack_ros.gazebo.table import Throttle
from rerack_ros.gazebo.transform import OdometryTransform
from rerack_ros.messages import header_stamp_ns
from rerack_ros.messages.body import (
    fill_odometry,
    joints_of,
    trajectory_message,
    trajectory_of,
    twist_message,
)
from rerack_ros.nodes import RerackNode, run
from rerack_sim.base import MotorDriver, Tyres, WheelOdometer
from rerack_sim.gazebo.servos import step_by_step


class ControllersNode(RerackNode):
    """Also gives the graph its clock, because Gazebo's own ticks on every physics step."""

    def __init__(self, **options: Any) -> None:
        super().__init__("controllers", **options)
        self._robot = robot_model()
        self._motors = MotorDriver(self._robot)
        self._tyres, self._traction = Tyres(self._robot), (1.0, 1.0)
        rng = np.random.default_rng(self.settings["seed"])
        self._odometer = WheelOdometer(self._robot, rng, self.settings["odometry_error"])
        self._time_s = self._command_s = -math.inf
        self._command = self._velocity = (0.0, 0.0)
        self._odometry = Odometry(child_frame_id=topics.BASE_FRAME)
        self._odometry.header.frame_id = topics.ODOM_FRAME
        self._tf = OdometryTransform(self, self._odometry) if self.settings["publish_tf"] else None
        self._odometry_output = self.create_publisher(Odometry, topics.ODOMETRY, 10)
        self._joints_output = self.create_publisher(JointState, topics.JOINT_STATES, 10)
        self._clock_output = self.create_publisher(Clock, topics.CLOCK, 1)
        self._cycles = Throttle(self._robot.odometry.rate_hz)
        self._clock_ticks = Throttle(self.settings["clock_rate_hz"])
        self._drive = self.create_publisher(Twist, topics.DRIVE, 1)
        self._servos = self.create_publisher(JointTrajectory, topics.SERVOS, 10)
        self._arm = np.zeros(len(ARM_JOINTS))
        self.create_subscription(JointTrajectory, topics.ARM, self._on_trajectory, 10)
        self.create_subscription(Twist, topics.CMD_VEL, self._on_command, topics.NEWEST)
        self.create_subscription(Float64MultiArray, topics.TRACTION, self._on_slip, topics.LATCHED)
        # Raw, because ros_gz_bridge sends every physics step, and most are passed over.
        self.create_subscription(
            JointState, topics.RAW_JOINT_STATES, self._on_joints, topics.NEWEST, raw=True
        )

    def halt(self) -> None:
        self._drive.publish(Twist())

    def _on_command(self, command: Twist) -> None:
        if math.isfinite(command.linear.x + command.angular.z):
            self._command, self._command_s = (command.linear.x, command.angular.z), self._time_s

    def _on_slip(self, message: Float64MultiArray) -> None:
        self._traction = message.data[0], message.data[1]

    def _on_trajectory(self, message: JointTrajectory) -> None:
        try:
            steps = step_by_step(trajectory_of(message), self._arm)
        except ValueError as error:
            self.get_logger().error(f"ignored a trajectory for the arm: {error}")
        else:
            self._servos.publish(trajectory_message(steps))

    def _on_joints(self, serialized: bytes) -> None:
        stamp_ns = header_stamp_ns(serialized)
        if not self._cycles.passes(stamp_ns):
            return
        message = deserialize_message(serialized, JointState)
        joints = joints_of(message)
        period_s, self._time_s = joints.stamp_s - self._time_s, joints.stamp_s
        self._follow_command(period_s if 0 < period_s < math.inf else 0.0)
        self._arm = np.array([joints.positions[name] for name in ARM_JOINTS])
        wheels = np.array([joints.positions[name] for name in WHEEL_JOINTS])
        wheels += self._tyres.slipped_rad
        fill_odometry(self._odometry, self._odometer.update(joints.stamp_s, wheels))
        self._odometry_output.publish(self._odometry)
        self._joints_output.publish(message)
        # Last, so that the steps that it sets off have this moment's readings.
        if self._clock_ticks.passes(stamp_ns):
            if self._tf:
                self._tf.publish()
            self._clock_output.publish(Clock(clock=message.header.stamp))

    def _follow_command(self, period_s: float) -> None:
        fresh = 0 <= self._time_s - self._command_s <= self._robot.drive.command_timeout_s
        linear, angular = self._command if fresh else (0.0, 0.0)
        wished = self._motors.follow(linear, angular, period_s)
        drive = self._robot.drive
        left, right = self._tyres.grip(*wished, self._traction, period_s) * drive.wheel_radius_m
        velocity = (left + right) / 2, (right - left) / drive.wheel_separation_m
        if velocity != self._velocity:
            self._velocity = velocity
            self._drive.publish(twist_message(*velocity))


def main() -> None:
    """The node's whole process."""
    run(ControllersNode)


if __name__ == "__main__":
    main()
