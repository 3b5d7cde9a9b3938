"""The robot as a skill sees it: its latest readings, its map, and the two ports it moves by."""

import math
from collections.abc import Callable

import numpy as np

from rerack_core.body import ArmTrajectory, JointStates, Odometry, Readings, View
from rerack_core.geometry import Array, Pose
from rerack_core.props import Catalogue, Prop, State
from rerack_core.robot_model import ARM_JOINTS, FINGER_JOINTS, robot_model
from rerack_core.skill import Belief, Code, Landmark
from rerack_skills.arm.kinematics import Kinematics
from rerack_skills.mapping.dead_reckoning import DeadReckoning
from rerack_skills.mapping.world_model import WorldModel
from rerack_skills.stepper import STAND_STILL, SkillError, Steps

# Drives to near a pose of the map. The heading is a hint; docking sets the final one.
Travel = Callable[["Robot", Pose], Steps[None]]
# Finds a way for the arm, from where it is to these joint positions.
ArmPlanner = Callable[["Robot", Array], Steps[ArmTrajectory]]

NO_ROUTE = np.empty((0, 2))
GRIP_TOLERANCE_M = 0.008  # of the gap between the fingers
UNKNOWN_LOAD = "unknown"


class Robot:
    """What a skill reads on each step. It moves the robot by yielding commands."""

    def __init__(
        self,
        odometry: Odometry,
        joints: JointStates,
        start: Pose,
        props: Catalogue,
        travel: Travel,
        plan_arm: ArmPlanner,
    ) -> None:
        self.model = robot_model()
        self.kinematics = Kinematics(self.model)
        self.props = props
        self.travel = travel
        self.plan_arm = plan_arm
        self.reckoning = DeadReckoning(self.model.drive, odometry)
        self.world = WorldModel(self.model, props, odometry, start)
        self.time_s = 0.0  # stands still while the skills wait for a sensor
        self.odometry = odometry
        self.view: View | None = None  # the latest frame
        self.held = ""  # the label of what is in the gripper
        self.stage = ""  # what the running skill is doing, as feedback
        self.route: Array = NO_ROUTE  # the points that it is travelling along, for viewers
        self.arm_order: tuple[float, Array] | None = None  # a moving arm's due time and goal
        self.viewpoints: list[Array] = []  # places from which it has looked all round
        self._take_joints(joints)
        # Drivers start with the fingers at 0, which may be a handle's width too.
        if self.grips(props.bulkiest_load) and abs(self.finger_m) > 0.0005:
            self.held = UNKNOWN_LOAD

    def sense(self, readings: Readings) -> None:
        """Take in the latest readings. The host calls it before each step."""
        readings = self.reckoning.refine(readings)
        self.odometry = readings.odometry or self.odometry
        self.view = readings.view or self.view
        if readings.joints:
            self._take_joints(readings.joints)
        if (load := self.load) and not self.grips(load):
            self.held = ""
        self.world.update(readings, self.held, self.gripper_point[:2])

    @property
    def pose(self) -> Pose:
        """In the map frame, whose origin is where the mission started.

        It includes the commands that are under way, so a skill can steer as if there were no lag.
        """
        return self.world.robot.compose(self.reckoning.lead)

    @property
    def odom_frame(self) -> Pose:
        """The frame of the robot's own odometry, which ROS calls odom, in the map."""
        return self.world.odometry_frame.compose(self.reckoning.driver_frame)

    @property
    def load(self) -> Prop | None:
        """What is held. For one that has yet to be recognised, the bulkiest that it could be."""
        return self.props.get(self.held, self.props.bulkiest_load) if self.held else None

    def grips(self, prop: Prop) -> bool:
        """Whether the fingers are as far apart as its handle is wide."""
        return abs(self._finger_gap_m - prop.handle.size[1]) <= GRIP_TOLERANCE_M

    def note_grasp(self, prop: Prop) -> None:
        """The fingers have closed on it. It counts as held until their gap changes."""
        self.held = prop.label
        self.world.take_up(prop, self.pose.to_parent(self.gripper_point[:2]))

    def note_release(self, prop: Prop) -> None:
        """The fingers have let go of it, where they are now."""
        self.world.put_down(prop, self.pose.to_parent(self.gripper_point[:2]))

    def belief(self) -> Belief:
        """What the robot has sensed. A thing that it has handled counts once it is seen again."""
        landmarks, unsteady = self.world.landmarks, self.world.unsteady
        seen = tuple(
            landmark
            for landmark in landmarks.all()
            if landmark.label not in unsteady or landmark.state is State.FALLEN
        )
        return Belief(self.pose, seen, self.held, landmarks.unsure())

    def landmark(self, label: str) -> Landmark:
        """Raises SkillError unless the robot knows where that stands."""
        landmark = self.world.landmarks.find(label)
        if landmark is None:
            name = self.props[label].name if label in self.props else repr(label)
            raise SkillError(Code.NOT_FOUND, f"does not know where {name} is")
        return landmark

    def target_point(self, label: str) -> Array:
        """A dumbbell's place, or the spot in front of a block."""
        return self.landmark(label).spot.xy

    @property
    def scanned_s(self) -> float:
        """The stamp of the latest scan."""
        return self.world.sweep.stamp_s if self.world.sweep else -math.inf

    def wait(self, duration_s: float) -> Steps[None]:
        """Stand still for this long."""
        end_s = self.time_s + duration_s
        while self.time_s < end_s:
            yield STAND_STILL

    def _take_joints(self, joints: JointStates) -> None:
        self.arm_joints = np.array([joints.positions[name] for name in ARM_JOINTS])
        self.gripper_point = self.kinematics.forward(self.arm_joints)
        # The real gripper reports only its driven finger.
        fingers = [joints.positions[name] for name in FINGER_JOINTS if name in joints.positions]
        self.finger_m = math.fsum(fingers) / len(fingers)
        self._finger_gap_m = 2 * (self.model.joints[FINGER_JOINTS[0]].origin[1] + self.finger_m)
