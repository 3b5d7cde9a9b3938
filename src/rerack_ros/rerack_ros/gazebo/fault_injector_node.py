"""Injects faults into Gazebo. Like the referee, it sees the truth, and tells the robot nothing."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from nav_msgs.msg import Odometry
from sensor_msgs.msg import Image, LaserScan
from std_msgs.msg import Float64, Float64MultiArray, String

from rerack_core.geometry import Pose
from rerack_core.robot_model import robot_model
from rerack_core.scenario import Scenario, load_scenario
from rerack_interfaces.msg import Detections
from rerack_ros import topics
from rerack_ros.gazebo.mover import bridged_mover, direct_mover
from rerack_ros.gazebo.referee_node import follow_contacts
from rerack_ros.messages.body import odometry_of
from rerack_ros.nodes import RerackNode, run
from rerack_sim.faults import OFFSTAGE, FaultInjector, Impairments
from rerack_sim.gazebo.masks import MASKS
from rerack_sim.referee import Referee
from rerack_sim.world import dumbbell_name, quaternion_of


class FaultInjectorNode(RerackNode):
    """A Stage. Its time counts from the robot's first movement, as start-up takes a while."""

    def __init__(self, **options: Any) -> None:
        super().__init__("fault_injector", **options)
        self._scenario = load_scenario(Path(self.settings["scenario"]))
        self._referee = Referee(self._scenario)
        self._dumbbells = {dumbbell_name(c): pose for c, pose in self._scenario.dumbbells.items()}
        self._moving_since_s = math.inf
        self._misread: dict[str, str] = {}
        self.move_prop = bridged_mover(self) if self.settings["bridged"] else direct_mover()
        self.impairments = Impairments()
        self.labels_in_view: set[str] = set()
        self.robot, self.time_s, self.speed_m_s = self._scenario.robot, 0.0, 0.0
        self.is_closing_gripper = False
        rng = np.random.default_rng(self.settings["seed"])
        self._injector = FaultInjector(self, self.settings["faults"].split(","), rng)

        self._traction = self.create_publisher(Float64MultiArray, topics.TRACTION, topics.LATCHED)
        self._struck = self.create_publisher(String, topics.STRUCK, topics.LATCHED)
        self._pass_on(LaserScan, topics.SCAN, unless="lidar_out")
        self._pass_on(Image, topics.IMAGE, unless="camera_out")
        follow_contacts(self, self._referee)
        self.create_subscription(Odometry, topics.TRUE_ROBOT, self._on_robot, topics.NEWEST)
        self.create_subscription(Odometry, topics.TRUE_POSES, self._on_dumbbell, 100)
        self.create_subscription(Float64, topics.GRIPPER, self._on_gripper, 10)
        self.create_subscription(Detections, topics.DETECTIONS, self._on_detections, 10)

    @property
    def load(self) -> str:
        return self._referee.load

    @property
    def world(self) -> Scenario:
        standing = [color for color in self._scenario.goal if color != self.load]
        poses = {color: self._dumbbells[dumbbell_name(color)] for color in standing}
        return replace(self._scenario, dumbbells=poses)

    def _pass_on(self, kind: Any, topic: str, unless: str) -> None:
        publisher = self.create_publisher(kind, topic, 10)

        def forward(serialized: bytes) -> None:
            if not getattr(self.impairments, unless):
                publisher.publish(serialized)

        self.create_subscription(kind, topics.BEFORE_FAULTS + topic, forward, 10, raw=True)

    def _on_robot(self, message: Odometry) -> None:
        truth = odometry_of(message)
        self.robot, self.speed_m_s = truth.pose, abs(truth.linear_m_s)
        if max(self.speed_m_s, abs(truth.angular_rad_s)) > 0.1:
            self._moving_since_s = min(self._moving_since_s, truth.stamp_s)
        self.time_s = max(0.0, truth.stamp_s - self._moving_since_s)
        self._referee.watch(truth.stamp_s, ())

        traction, struck = self.impairments.traction, len(self._injector.struck)
        self._injector.step()
        self._update_masks()
        if self.impairments.traction != traction:
            self._traction.publish(Float64MultiArray(data=[*map(float, self.impairments.traction)]))
        if len(self._injector.struck) > struck:
            self._struck.publish(String(data=",".join(self._injector.struck)))

    def _on_dumbbell(self, message: Odometry) -> None:
        self._dumbbells[message.child_frame_id] = odometry_of(message).pose

    def _on_gripper(self, message: Float64) -> None:
        self.is_closing_gripper = message.data < 0

    def _on_detections(self, message: Detections) -> None:
        read = {detection.label for detection in message.detections}
        self.labels_in_view = {
            str(label)
            for label, pose in self._scenario.blocks.items()
            if abs(self.robot.polar(pose.xy)[1]) < robot_model().camera.horizontal_fov_rad / 2
            and self._misread.get(str(label), str(label)) in read
        }

    def _update_masks(self) -> None:
        before, self._misread = self._misread, self.impairments.misread
        for _, wrong in before.items() - self._misread.items():
            self._put_mask(wrong, OFFSTAGE)
        for label, wrong in self._misread.items() - before.items():
            self._put_mask(wrong, self._scenario.blocks[int(label)])

    def _put_mask(self, label: str, pose: Pose) -> None:
        mask = MASKS[int(label)]
        self.move_prop(mask.name, (pose.x, pose.y, mask.z), quaternion_of(pose.yaw))


def main() -> None:
    """The node's whole process."""
    run(FaultInjectorNode)


if __name__ == "__main__":
    main()
