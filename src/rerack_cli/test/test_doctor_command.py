import json
import os
import subprocess
import sys

import pytest

from rerack_cli.main import main


def test_with_no_ros_it_says_what_cannot_run_and_fails_only_if_a_robot_is_expected(
    monkeypatch, capsys
):
    monkeypatch.setitem(sys.modules, "rclpy", None)
    monkeypatch.setenv("AMENT_PREFIX_PATH", "")
    assert main(["doctor", "--json"]) == 0
    checks = {check["check"]: check for check in json.loads(capsys.readouterr().out)["checks"]}
    assert checks["NumPy"]["status"] == "ok"
    assert {checks[name]["status"] for name in ("Gazebo", "MoveIt", "robot")} == {"warning"}
    assert "ros-humble-moveit-py" in checks["MoveIt"]["remedy"]
    assert main(["doctor", "--robot", "hardware"]) == 1


@pytest.mark.ros
def test_an_absent_robot_fails_with_a_remedy_for_each_part():
    pytest.importorskip("rclpy")
    command = [sys.executable, "-m", "rerack_cli", "doctor", "--robot", "hardware", "--wait", "1"]
    environment = {**os.environ, "ROS_DOMAIN_ID": "36"}
    done = subprocess.run([*command, "--json"], env=environment, capture_output=True, timeout=60)
    failures = [c for c in json.loads(done.stdout)["checks"] if c["status"] == "failed"]
    assert done.returncode == 1
    assert {"odometry", "lidar", "camera", "controllers"} <= {c["check"] for c in failures}
    assert all(failure["remedy"] for failure in failures)
