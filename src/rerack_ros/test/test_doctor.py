"""The doctor's judgement, on observations made by hand."""

from dataclasses import replace

import numpy as np
import pytest

from rerack_core.body import Intrinsics, Scan
from rerack_core.robot_model import ARM_JOINTS
from rerack_ros.doctor import is_healthy, report, versions
from rerack_ros.doctor.checks import CONTROLLERS, FRAMES, SENSORS, diagnose
from rerack_ros.doctor.observation import Endpoint, Observation, Topic

DRIVER = Endpoint("driver", "sensor_msgs/msg/Image", True)
BASE = Endpoint("base", "geometry_msgs/msg/Twist", True)


def healthy(is_simulated=False):
    topics = {
        role: Topic(f"/{role}", [DRIVER], [], [0.0, 0.02, 0.04, 0.06], [0.01]) for role in SENSORS
    }
    topics |= {role: Topic(f"/{role}", [], [BASE]) for role in ("base", "arm", "gripper")}
    topics["clock"] = Topic("/clock", [DRIVER], [], [1, 2]) if is_simulated else Topic("/clock")
    return Observation(
        is_simulated,
        topics,
        {*ARM_JOINTS, "gripper_left_joint"},
        Scan(0, np.zeros(2), np.array([0, 1.0]), 0.12, 3.5),
        Intrinsics(640, 480, 530, 320, 240),
        (640, 480),
        parents=dict(zip(FRAMES, ("odom", *FRAMES), strict=False)),
        controllers=None if is_simulated else dict.fromkeys(CONTROLLERS, "active"),
    )


def spoilt(role, changes, is_simulated=False):
    seen = healthy(is_simulated)
    if role is None:
        return replace(seen, **changes)
    seen.topics[role] = replace(seen.topics[role], **changes)
    return seen


@pytest.mark.parametrize("is_simulated", [False, True])
def test_a_healthy_robot_passes_every_check(is_simulated):
    assert {finding.status for finding in diagnose(healthy(is_simulated))} == {"ok"}


@pytest.mark.parametrize(
    ("role", "changes", "check", "words"),
    [
        ("lidar", {"publishers": []}, "lidar", "nothing publishes /lidar"),
        ("camera", {"stamps_s": []}, "camera", "0 messages"),
        ("lidar", {"stamps_s": [0, 0.5, 1, 1.5]}, "lidar", "2.0 Hz"),
        ("camera", {"stamps_s": [0, 0, 0, 0]}, "camera", "do not advance"),
        ("odometry", {"publishers": [DRIVER] * 2}, "odometry", "ROS_DOMAIN_ID"),
        ("odometry", {"ages_s": [-4.0]}, "clock", "4.00 s ahead"),
        ("lidar", {"ages_s": [1.7e9]}, "clock", "chrony"),
        ("clock", {"subscribers": [BASE]}, "clock", "base: on simulated time"),
        ("lidar", {"frame": "laser"}, "transforms", "odom to laser"),
        ("arm", {"subscribers": []}, "controllers", "/arm"),
        ("base", {"subscribers": [DRIVER]}, "controllers", "use_stamped_vel"),
        (None, {"joint_names": {"wheel_left_joint"}}, "joints", "firmware"),
        (None, {"scan": Scan(0, np.zeros(2), np.array([0, np.nan]), 0, 8)}, "lidar", "no range"),
        (None, {"intrinsics": Intrinsics(0, 0, 0, 0, 0)}, "intrinsics", "not calibrated"),
        (None, {"intrinsics": Intrinsics(640, 480, 322, 199, 155)}, "intrinsics", "(199, 155)"),
        (None, {"intrinsics": Intrinsics(640, 480, 1330, 320, 240)}, "intrinsics", "27 degrees"),
        (None, {"image_size": (320, 240)}, "intrinsics", "(320, 240)"),
        (None, {"image_problem": "it sends nv21"}, "camera", "nv21"),
        (None, {"parents": {"base_scan": "a", "a": "base_scan"}}, "transforms", "base_scan"),
        (None, {"controllers": None}, "controllers", "/controller_manager"),
        (None, {"controllers": {"arm_controller": "inactive"}}, "controllers", "arm_controller"),
    ],
)
def test_each_fault_fails_its_own_check_with_a_remedy(role, changes, check, words):
    (failure,) = [f for f in diagnose(spoilt(role, changes)) if f.status != "ok"]
    assert (failure.check, failure.status) == (check, "failed")
    assert failure.remedy
    assert words in report([failure])


def test_a_paused_simulator_fails_the_clock():
    findings = diagnose(spoilt("clock", {"stamps_s": [3, 3]}, is_simulated=True))
    assert [finding.check for finding in findings if finding.status != "ok"] == ["clock"]


def test_a_subscriber_that_is_shut_out_is_named_but_stops_nothing():
    best_effort = [DRIVER._replace(is_reliable=False)]
    findings = diagnose(spoilt("lidar", {"publishers": best_effort, "subscribers": [BASE]}))
    assert is_healthy(findings)
    assert "base hears nothing on /lidar" in report(findings)


@pytest.mark.parametrize(
    ("distro", "version", "status"),
    [("humble", "2.2.0", "failed"), ("humble", "1.21.5", "ok"), ("", "2.2.0", "ok")],
)
def test_humble_needs_numpy_1(monkeypatch, distro, version, status):
    monkeypatch.setenv("ROS_DISTRO", distro)
    monkeypatch.setattr(versions.importlib.metadata, "version", lambda _: version)
    finding = versions.check_numpy()
    assert (finding.status, "install-humble" in finding.remedy) == (status, status == "failed")
