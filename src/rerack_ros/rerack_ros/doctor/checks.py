"""Judges an observation of the robot's topics, clock, transforms and controllers."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rerack_core.body import Intrinsics
from rerack_core.robot_model import ARM_JOINTS, FINGER_JOINTS
from rerack_ros.doctor import Finding
from rerack_ros.doctor.observation import Observation, Topic


class Sensor(NamedTuple):
    """What one sensor must achieve."""

    least_hz: float
    oldest_s: float
    remedy: str  # for its silence, on hardware


OPENCR = "Check that ROBOTIS's bringup runs, and that the OpenCR is on /dev/ttyACM0 and powered."
LIDAR = (
    "Check that it spins on /dev/ttyUSB0 (an LDS-03 on /dev/tb3_lidar), and that lidar:= names it."
)
CAMERA = (
    "Check the camera's cable and driver. camera:= chooses the driver, and compressed:= the topic."
)
# Within these, the skills never find a reading stale.
SENSORS = {
    "odometry": Sensor(10, 0.3, OPENCR),
    "joints": Sensor(10, 0.3, OPENCR),
    "lidar": Sensor(4, 0.25, LIDAR),
    "camera": Sensor(1, 1.0, CAMERA),
    "intrinsics": Sensor(0.5, 5.0, CAMERA),
}
SIMULATOR = "Check that Gazebo runs and is not paused, and read its log and the bridge's."
EARLIEST_S = -0.15
MESSAGES_FOR_A_RATE = 4
MOST_OFF_CENTRE = 0.1  # of the frame's size
FIELDS_OF_VIEW_DEG = (40, 130)  # a cropped sensor gives 27, and a fisheye is no pinhole
CONTROLLERS = (
    "joint_state_broadcaster",
    "diff_drive_controller",
    "arm_controller",
    "gripper_controller",
)
FRAMES = ("base_footprint", "base_scan", "end_effector_link")


def diagnose(seen: Observation) -> list[Finding]:
    """Make every check."""
    return [
        *(_check_sensor(seen, role) for role in SENSORS),
        *_check_quality_of_service(seen),
        _check_clock(seen),
        _check_transforms(seen),
        _check_controllers(seen),
    ]


def _check_sensor(seen: Observation, role: str) -> Finding:
    topic, sensor = seen.topics[role], SENSORS[role]
    remedy = SIMULATOR if seen.is_simulated else sensor.remedy
    if not topic.publishers:
        return Finding(role, "failed", f"nothing publishes {topic.name}", remedy)
    if role in ("odometry", "lidar") and len(topic.publishers) > 1:
        detail = f"{len(topic.publishers)} nodes publish {topic.name}"
        remedy = "Stop the other robot or simulator, or give each its own ROS_DOMAIN_ID."
        return Finding(role, "failed", detail, remedy)
    if len(topic.stamps_s) < MESSAGES_FOR_A_RATE:
        detail = f"{topic.name} has a publisher, but {len(topic.stamps_s)} messages came"
        return Finding(role, "failed", detail, remedy)
    # By stamps, so that a slow simulation is not taken for a slow sensor.
    periods_s = np.diff(np.unique(topic.stamps_s))
    if not len(periods_s):
        detail = f"the stamps on {topic.name} do not advance"
        return Finding(role, "failed", detail, "Have its driver stamp each message with the time.")
    rate_hz = 1 / float(np.median(periods_s))
    detail = f"{topic.name} at {rate_hz:.0f} Hz"
    if rate_hz < sensor.least_hz:
        detail = f"{topic.name} comes at {rate_hz:.1f} Hz, and needs {sensor.least_hz:g}"
        remedy = "Raise its driver's rate, or free the network: compressed:=true sends far less."
        return Finding(role, "failed", detail, remedy)
    if fault := _fault_in_content(seen, role):
        return Finding(role, "failed", *fault)
    return Finding(role, "ok", detail)


def _fault_in_content(seen: Observation, role: str) -> tuple[str, str] | None:
    """The fault and its remedy."""
    absent = [name for name in (*ARM_JOINTS, FINGER_JOINTS[0]) if name not in seen.joint_names]
    if role == "joints" and absent:
        remedy = (
            "Flash the OpenCR with turtlebot3_manipulation's firmware, and check the arm's cable."
        )
        return f"no position for {', '.join(absent)}", remedy
    if role == "lidar" and seen.scan and not np.any(seen.scan.ranges > 0):
        return "its scans hold no range", "Uncover the lidar, and start within 3 m of something."
    if role == "camera" and seen.image_problem:
        return seen.image_problem, "Set the driver's format, or launch with compressed:=true."
    if role == "intrinsics" and (lens := seen.intrinsics):
        remedy = "Calibrate it at the size in use, with camera_calibration's cameracalibrator."
        if not min(lens[:3]) > 0:
            return "the camera is not calibrated", remedy
        if seen.image_size not in (None, lens[:2]):
            return f"they are for {lens[:2]} pixels, and the images have {seen.image_size}", remedy
        if fault := _implausible(lens):
            return fault, remedy
    return None


def _implausible(lens: Intrinsics) -> str:
    """A calibration made at another size has its centre and its field of view far off."""
    off = max(abs(lens.centre_x / lens.width - 0.5), abs(lens.centre_y / lens.height - 0.5))
    if not off <= MOST_OFF_CENTRE:
        centre = f"({lens.centre_x:.0f}, {lens.centre_y:.0f})"
        return f"their centre {centre} is far from the middle of {lens.width} x {lens.height}"
    field_deg = 2 * math.degrees(math.atan(lens.width / 2 / lens.focal))
    if not FIELDS_OF_VIEW_DEG[0] <= field_deg <= FIELDS_OF_VIEW_DEG[1]:
        return f"they give a view {field_deg:.0f} degrees wide, where the Pi camera's is 62"
    return ""


def _check_quality_of_service(seen: Observation) -> Iterator[Finding]:
    """Rerack hears either kind of publisher, so these hinder only others, or cost frames."""
    warnings = [
        Finding(
            "QoS",
            "warning",
            f"{deaf.node} hears nothing on {topic.name}, which is published best effort",
            "Make that subscription best effort.",
        )
        for topic in seen.topics.values()
        if _is_best_effort(topic)
        for deaf in topic.subscribers
        if deaf.is_reliable
    ]
    camera = seen.topics["camera"]
    if _is_best_effort(camera) and camera.publishers[0].type_name.endswith("/Image"):
        detail = f"{camera.name} is published best effort, which loses most raw frames"
        remedy = "Make its driver reliable, or launch with compressed:=true."
        warnings.append(Finding("QoS", "warning", detail, remedy))
    yield from warnings or [Finding("QoS", "ok", "no subscriber is shut out")]


def _is_best_effort(topic: Topic) -> bool:
    return bool(topic.publishers) and not any(offer.is_reliable for offer in topic.publishers)


def _check_clock(seen: Observation) -> Finding:
    clock = seen.topics["clock"]
    if seen.is_simulated and len(set(clock.stamps_s)) < 2:
        return Finding("clock", "failed", f"no time passes on {clock.name}", SIMULATOR)
    if not seen.is_simulated and (nodes := clock.publishers + clock.subscribers):
        detail = f"{', '.join(sorted({end.node for end in nodes}))}: on simulated time"
        remedy = "Stop the simulator, and start every node with use_sim_time:=false."
        return Finding("clock", "failed", detail, remedy)
    for role, sensor in SENSORS.items():
        topic = seen.topics[role]
        # A busy simulator's clock and sensors overtake each other, which is no mismatch.
        slack_s = 2.0 if seen.is_simulated else 0.0
        age_s = min(topic.ages_s, default=0.0)  # the others may have waited in a queue
        if not EARLIEST_S - slack_s <= age_s <= sensor.oldest_s + slack_s:
            side = "behind" if age_s > 0 else "ahead of"
            detail = f"the stamps on {topic.name} are {abs(age_s):,.2f} s {side} the clock"
            remedy = "Synchronise the robot and this computer with chrony, and check the network."
            if seen.is_simulated:
                remedy = "Start its publisher with use_sim_time:=true."
            return Finding("clock", "failed", detail, remedy)
    return Finding("clock", "ok", "simulated time" if seen.is_simulated else "wall time")


def _check_transforms(seen: Observation) -> Finding:
    if seen.parents is None:
        remedy = "Run 'sudo apt install ros-humble-tf2-msgs'."
        return Finding("transforms", "warning", "not checked, as tf2_msgs is absent", remedy)
    frames = dict.fromkeys((*FRAMES, seen.topics["lidar"].frame or FRAMES[0]))
    if adrift := [frame for frame in frames if not _hangs_from("odom", frame, seen.parents)]:
        remedy = (
            "Check that robot_state_publisher runs, that the base publishes odom to "
            "base_footprint, and that the lidar's frame_id is base_scan."
        )
        return Finding("transforms", "failed", f"none from odom to {', '.join(adrift)}", remedy)
    return Finding("transforms", "ok", "odom reaches the base, the lidar and the gripper")


def _hangs_from(root: str, frame: str, parents: dict[str, str]) -> bool:
    for _ in parents:  # no more steps than frames, in case of a loop
        frame = parents.get(frame, "")
        if frame == root:
            return True
    return False


def _check_controllers(seen: Observation) -> Finding:
    remedy = SIMULATOR if seen.is_simulated else OPENCR
    if not seen.is_simulated:
        if seen.controllers is None:
            return Finding("controllers", "failed", "/controller_manager does not answer", remedy)
        if idle := [name for name in CONTROLLERS if seen.controllers.get(name) != "active"]:
            remedy = f"Run 'ros2 run controller_manager spawner {' '.join(idle)}' and read its log."
            return Finding("controllers", "failed", f"not active: {', '.join(idle)}", remedy)
    # On hardware, the gripper's topic is served by a node that starts after this check.
    for role in ("base", "arm", "gripper") if seen.is_simulated else ("base", "arm"):
        if not seen.topics[role].subscribers:
            detail = f"nothing takes commands on {seen.topics[role].name}"
            return Finding("controllers", "failed", detail, remedy)
    base = seen.topics["base"]
    if not any(end.type_name == "geometry_msgs/msg/Twist" for end in base.subscribers):
        remedy = "Set diff_drive_controller's use_stamped_vel to false."
        return Finding("controllers", "failed", f"{base.name} does not take a Twist", remedy)
    return Finding("controllers", "ok", "the base, the arm and the gripper take commands")
