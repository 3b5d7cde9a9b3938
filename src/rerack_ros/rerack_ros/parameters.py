"""Every node's parameters. Times are on the node's clock, unless they are called wall time."""

import math
from dataclasses import asdict
from typing import NamedTuple

from rerack_core.learning.settings import Settings


class Parameter(NamedTuple):
    """A live one takes effect when it is set. Any other is read-only once its node has started."""

    default: bool | int | float | str
    meaning: str
    is_live: bool = False


def complaint_about(name: str, value: object) -> str:
    """Why a value of the right type will not do, or nothing."""
    is_positive = name.endswith(("_timeout_s", "_hz"))
    if is_positive and isinstance(value, float) and not 0 < value < math.inf:
        return f"{name} is {value:g}. Give a number above 0"
    return ""


_CLIENT_TIMEOUT = Parameter(2.0, "A goal is cancelled when its client's heartbeat stops this long")
_SCENARIO = Parameter("", "A scenario file; otherwise the course's")
_TREE = Parameter("", "FILE.py:FUNCTION, a user's own tree and skills")

PARAMETERS: dict[str, dict[str, Parameter]] = {
    "skills": {
        "tree": _TREE,
        "reader": Parameter("builtin", "For digits. Or easyocr, FILE.onnx or MODULE:FUNCTION"),
        "look_policy": Parameter("", "For Inspect, from 'rerack train look --rules solid'"),
        "navigator": Parameter("direct", "What drives the base: direct or nav2"),
        "planner": Parameter("direct", "What plans the arm's motions: direct or moveit"),
        "compressed": Parameter(False, "Read the camera's compressed topic"),
        "lidar": Parameter("", "LDS-01, LDS-02 or LDS-03, whose habits are then allowed for"),
        "imu": Parameter(False, "Go by the wheels' angles and the gyro, and not by the odometry"),
        "colors": Parameter("", "A file of colour ranges"),
        "props": Parameter("", "A file of prop sizes"),
        "park_at_exit": Parameter(False, "Put down any load and fold the arm at the end", True),
        "rate_hz": Parameter(25.0, "How often the running skill is stepped"),
        "client_timeout_s": _CLIENT_TIMEOUT,
    },
    "watchdog": {
        "rate_hz": Parameter(25.0, "How often the time-outs are checked"),
        "command_timeout_s": Parameter(0.3, "The base stops when its command is this old", True),
        "scan_timeout_s": Parameter(0.45, "The base stops when the last scan is this old", True),
        "open_floor": Parameter(False, "Count a scan with no return, which the skills judge", True),
    },
    "tree": {
        "tree": _TREE,
        "policy": Parameter("", "A policy file or a Q table"),
        "watchable": Parameter(False, "Run under py_trees_ros, for its watchers and its viewer"),
        "autostart": Parameter(False, "Start without a call to rerack/start"),
        "rate_hz": Parameter(25.0, "How often the tree is ticked"),
        "ready_timeout_s": Parameter(90.0, "Wall time in which the robot must get ready", True),
        "server_timeout_s": Parameter(3.0, "A goal fails when its server is silent this long"),
    },
    "viewer": {
        "host": Parameter("127.0.0.1", "Its address. Any other than loopback needs a token"),
        "port": Parameter(8642, "0 for any. If this default is taken, any serves"),
        "browser": Parameter(False, "Open the page, where there is a screen"),
        "record": Parameter("", "An .mcap file to write"),
        "overwrite": Parameter(False, "Let the recording replace a file"),
    },
    "planner": {"stock": Parameter(False, "Use ROBOTIS's MoveIt settings, as a baseline")},
    "gripper": {"answer_timeout_s": Parameter(5.0, "How long the controller may take", True)},
    "stand_ins": {
        "lidar": Parameter(True, "Publish the scans of an empty round room"),
        "camera": Parameter(True, "Publish grey frames"),
    },
    "gesture": {
        "hand": Parameter("", "Menagerie's shadow_hand folder; otherwise mujoco-menagerie's"),
        "policy": Parameter("", "A trained policy; otherwise the shipped one"),
        "data": Parameter("", "A gesture file, played directly in place of a policy"),
        "controller": Parameter("", "FILE.py:NAME or MODULE:NAME, in place of a policy"),
        "steps": Parameter(200, "Physics steps between keyframes, for a goal that names none"),
        "rate_hz": Parameter(50.0, "How often the hand is stepped and published"),
        "client_timeout_s": _CLIENT_TIMEOUT,
    },
    "pallet": {
        "pallet": Parameter("euro", "A name, for mm, or LENGTHxWIDTHxHEIGHT in the goals' unit"),
        "max_weight": Parameter(0.0, "On one pallet. 0 is a named one's rated load, or no limit"),
        "orientations": Parameter(2, "2 keeps every box upright, and 6 turns it any way"),
        "stability": Parameter("firm", "firm, stable or none"),
        "effort": Parameter(10, "As for 'rerack pack'"),
        "policy": Parameter("", "A trained policy; otherwise the shipped ones"),
        "client_timeout_s": _CLIENT_TIMEOUT,
    },
    "phantom": {"scenario": _SCENARIO, "seed": Parameter(0, "Of the rewards' noise")},
    "learner": {
        "policy": Parameter("", "Where to save the policy"),
        "ready_timeout_s": Parameter(30.0, "Wall time until the first reply"),
        "reply_timeout_s": Parameter(5.0, "Wall time until each later reply", True),
        "resend_period_s": Parameter(0.2, "Wall time after which a trial is asked again", True),
        **{
            name: Parameter(value, "As for 'rerack learn'")
            for name, value in asdict(Settings()).items()
        },
    },
    "referee": {
        "scenario": _SCENARIO,
        "exit_when_done": Parameter(False, "End at the verdict, with 0 for a success", True),
    },
    "fault_injector": {
        "scenario": _SCENARIO,
        "faults": Parameter("", "Their names, with commas between"),
        "seed": Parameter(0, "Of their moments"),
        "bridged": Parameter(False, "Move things through ros_gz_bridge"),
    },
    "controllers": {
        "seed": Parameter(0, "Of the odometry's errors"),
        "odometry_error": Parameter(1.0, "A factor on their size"),
        "clock_rate_hz": Parameter(25.0, "Of the simulated clock, whose ticks wake every node"),
        "publish_tf": Parameter(False, "Publish odom to base_footprint, for Nav2 and RViz"),
    },
    "relay": {"config_file": Parameter("", "A table of the topics to relay")},
}
