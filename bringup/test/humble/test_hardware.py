"""hardware.launch.py on ROBOTIS's fake hardware, with their real controllers."""

import contextlib
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.humble

HERE = Path(__file__).parent
LAUNCH = ["ros2", "launch", str(HERE.parents[1] / "launch/hardware.launch.py")]
FAKE = ["use_fake_hardware:=true"]
LIGHT = ["navigator:=direct", "planner:=direct"]
ARM = ("joint1", "joint2", "joint3", "joint4")


@pytest.fixture
def start(monkeypatch, tmp_path):
    """Starts a process in a session of its own, which is killed at the end if anything is left."""
    monkeypatch.setenv("ROS_LOCALHOST_ONLY", "1")
    monkeypatch.setenv("ROS_DOMAIN_ID", "37")
    monkeypatch.setenv("ROS_LOG_DIR", str(tmp_path))
    started = []

    def start(*command):
        log = tmp_path / f"{len(started)}.log"
        with log.open("w") as file:
            process = subprocess.Popen(command, stdout=file, stderr=file, start_new_session=True)
        process.output = log.read_text
        started.append(process)
        return process

    yield start
    for process in started:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        print(process.output())


def has_left_nothing(launch):
    try:
        os.killpg(launch.pid, 0)
    except ProcessLookupError:
        return True
    return False


@pytest.mark.parametrize(
    ("present", "absent", "topic"),
    [("camera", "lidar", "/scan"), ("lidar", "camera", "/camera/image_raw/compressed")],
)
def test_an_absent_sensor_is_named_and_the_mission_never_starts(start, present, absent, topic):
    launch = start(*LAUNCH, *FAKE, *LIGHT, f"{absent}:=none", "compressed:=true", "wait:=15")
    assert launch.wait(90) != 0
    assert f"FAILED   {absent}: nothing publishes {topic}" in launch.output()
    assert f"ok       {present}" in launch.output()
    assert "[skills" not in launch.output()
    assert has_left_nothing(launch)


def test_it_waits_for_the_start_command_moves_and_parks_at_ctrl_c(start):
    from nav_msgs.msg import Odometry
    from sensor_msgs.msg import JointState
    from std_srvs.srv import Trigger

    from rerack_core.robot_model import robot_model
    from rerack_interfaces.msg import Readiness
    from rerack_ros import topics
    from rerack_ros.hardware.visit import visiting
    from rerack_skills.arm.kinematics import Kinematics
    from rerack_skills.park import PARKED

    launch, latest = start(*LAUNCH, *FAKE), {}
    with visiting("test") as (node, spin):

        def wait_for(condition, timeout_s):
            deadline_s = time.monotonic() + timeout_s
            while not condition():
                assert launch.poll() is None
                assert time.monotonic() < deadline_s, latest
                spin()

        def follow(kind, topic, qos, take):
            node.create_subscription(kind, topic, lambda m: latest.update(take(m)), qos)

        def positions(message):
            return zip(message.name, message.position, strict=True)

        follow(JointState, topics.JOINT_STATES, topics.NEWEST, positions)
        follow(Odometry, topics.ODOMETRY, topics.NEWEST, lambda m: {"pose": m.pose.pose})
        follow(Readiness, topics.READINESS, topics.LATCHED, lambda m: {"missing": m.missing})
        starter = node.create_client(Trigger, topics.START)
        wait_for(lambda: latest.get("missing") == [] and starter.service_is_ready(), 120)
        ready_s = time.monotonic()
        wait_for(lambda: time.monotonic() > ready_s + 2, 10)
        assert [latest[name] for name in (*ARM, "gripper_left_joint")] == [0] * 5
        assert (latest["pose"].position.x, latest["pose"].orientation.z) == (0, 0)

        def is_drawn_back():
            gripper = Kinematics(robot_model()).forward([latest[name] for name in ARM])
            return gripper == pytest.approx([0.11, 0, 0.2025], abs=0.002)

        starter.call_async(Trigger.Request())
        wait_for(lambda: latest["gripper_left_joint"] == pytest.approx(0.019), 30)
        wait_for(is_drawn_back, 30)
        wait_for(lambda: abs(latest["pose"].orientation.z) > 0.2, 30)

        os.killpg(launch.pid, signal.SIGINT)  # as a terminal does, to every process at once
        wait_for(lambda: [latest[name] for name in ARM] == pytest.approx(PARKED, abs=0.04), 30)
    assert launch.wait(30) == 0
    assert "parked the arm" in launch.output()
    assert not re.search(r"Traceback|\[(skills|tree|gripper|ros2_control).*died", launch.output())
    assert has_left_nothing(launch)


@pytest.mark.parametrize(
    ("argument", "words"),
    [
        ("lidar:=LDS-9", "Use LDS-01, LDS-02"),
        ("autostart:=true", "/rerack/start"),
        ("props:=/no/such.yaml", "/no/such.yaml"),
        ("wait:=soon", "seconds"),
    ],
)
def test_a_bad_argument_is_refused_before_anything_starts(start, argument, words):
    launch = start(*LAUNCH, *FAKE, *LIGHT, argument)
    assert launch.wait(60) != 0
    assert words in launch.output()
    assert "process started" not in launch.output()
