"""`rerack run --sim gazebo`, as a user runs it."""

import json
import math
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import pytest

from rerack_bringup.gazebo import run_gazebo
from rerack_bringup.installation import find_installation
from rerack_bringup.supervisor import supervise
from rerack_cli.learning import learn_policy
from rerack_core.errors import MissingPartError
from rerack_core.geometry import Pose
from rerack_core.mission import Spectators
from rerack_core.policy_files import load_policy
from rerack_core.scenario import Obstacle, Physics, Scenario, load_scenario

RERACK = [sys.executable, "-m", "rerack_cli"]
RUN = [*RERACK, "run", "--sim", "gazebo", "--json"]


@pytest.fixture
def graph_processes(monkeypatch, tmp_path):
    """Gives the command lines, by id, of this test's own descendants. None may be left after it."""
    try:
        find_installation(gui=False)
    except MissingPartError as error:
        pytest.skip(str(error))
    # Each of the graph's processes has a file of the run's scratch folder on its command line.
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def find():
        found = {}
        for path in Path("/proc").glob("[0-9]*/cmdline"):
            with suppress(OSError):
                if f"{tmp_path}/" in (line := path.read_text(errors="replace")):
                    found[int(path.parent.name)] = line
        return found

    yield find
    deadline = time.monotonic() + 10
    while find() and time.monotonic() < deadline:
        time.sleep(0.1)
    assert not find()


@pytest.fixture(scope="module")
def policy(tmp_path_factory):
    path = tmp_path_factory.mktemp("policy") / "policy.json"
    subprocess.run([*RERACK, "learn", "-o", path], check=True, capture_output=True)
    return load_policy(path)


@pytest.mark.gazebo
@pytest.mark.timeout(900)
def test_the_course_mission_succeeds_over_real_actions(graph_processes):
    done = subprocess.run(RUN, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    report, scenario = json.loads(done.stdout), load_scenario()
    assert (report["success"], report["collisions"]) == (True, 0)
    for color, label in scenario.goal.items():
        dumbbell, spot = report["dumbbells"][color], scenario.blocks[label].to_parent((0.7, 0))
        assert math.dist((dumbbell["x"], dumbbell["y"]), spot) < 0.15
        assert dumbbell["upright"]


@pytest.mark.gazebo
def test_pictures_and_collisions_come_through_and_a_killed_node_is_named(graph_processes, policy):
    # Too low for the lidar, and in the way of the tail as the robot turns to look round.
    kerbs = tuple(Obstacle(Pose(-0.15, y), (0.2, 0.1, 0.05)) for y in (-0.205, 0.205))
    scenes = []

    def on_scene(scene, view, _):
        scenes.append((scene, view))
        if len(scenes) == 12:
            (pid,) = (pid for pid, line in graph_processes().items() if "watchdog_node" in line)
            os.kill(pid, signal.SIGKILL)

    scenario = replace(load_scenario(), obstacles=kerbs)
    verdict = run_gazebo(scenario, policy, spectators=Spectators(on_scene=on_scene)).verdict
    assert (verdict.success, verdict.reason) == (False, "the watchdog process died: Killed")
    assert verdict.collisions >= 1
    scene, view = scenes[0]
    assert scene.shape == view.image.shape == (480, 640, 3)
    assert scene.std() > 10
    assert "blue" in {detection.label for detection in view.detections}


@pytest.mark.gazebo
@pytest.mark.timeout(600)
def test_faults_strike_and_a_heavy_load_still_arrives(graph_processes):
    # One for each way in which the fault_injector acts. The others move things, as the first does.
    faults = {"drop", "camera-outage", "lidar-outage", "wheel-slip", "misread-digit"}
    scenario = Scenario(Pose(), {"red": Pose(1.2, 0.1)}, {1: Pose(-2.2, 0.3)}, {"red": 1})
    scenario = replace(scenario, physics=Physics(mass=4))
    report = run_gazebo(scenario, learn_policy(scenario, 0), faults=sorted(faults))
    assert report.verdict.success, report.reason
    assert set(report.faults_struck) == faults
    assert report.progress.recoveries >= 1


@contextmanager
def base_speeds():
    """Yields a function that waits for the next odometry, and gives its time and speed."""
    import rclpy
    from nav_msgs.msg import Odometry
    from rclpy.executors import SingleThreadedExecutor

    context, heard = rclpy.Context(), []
    context.init(args=[])
    node = rclpy.create_node("speedometer", context=context)
    node.create_subscription(Odometry, "/odom", heard.append, 1)
    executor = SingleThreadedExecutor(context=context)
    executor.add_node(node)

    def next_speed():
        deadline = time.monotonic() + 60
        while not heard:
            assert time.monotonic() < deadline, "no odometry"
            executor.spin_once(timeout_sec=0.1)
        message = heard.pop()
        stamp, twist = message.header.stamp, message.twist.twist
        return stamp.sec + stamp.nanosec / 1e9, abs(twist.linear.x) + 0.144 * abs(twist.angular.z)

    try:
        yield next_speed
    finally:
        node.destroy_node()
        context.try_shutdown()


# The robot's own nodes get the simulated time in which the base must stop with no supervisor's
# help: the stated deadline, and 0.5 s to brake from a turn. The others' end ends the simulation.
@pytest.mark.gazebo
@pytest.mark.parametrize(
    ("name", "stops_within_s"),
    [
        *(("tree", 2.6), ("skills", 1.0), ("watchdog", 1.2)),
        *(("controllers", None), ("referee", None), ("relay", None), ("gazebo", None)),
    ],
)
def test_killing_any_process_stops_the_robot_and_is_named(
    graph_processes, policy, monkeypatch, name, stops_within_s
):
    def kill_then_supervise(observer, processes):
        deadline = time.monotonic() + 120
        while not (observer.progress and observer.progress.robot_time_s > 3):
            assert time.monotonic() < deadline, "the mission did not start"
            if observer.verdict:
                observer.request_start()
            observer.listen(0.1)
        with base_speeds() as next_speed:
            while next_speed()[1] < 0.2:
                assert time.monotonic() < deadline, "the robot did not move"
            mark = "world.sdf" if name == "gazebo" else f"/{name}_parameters"
            (pid,) = (pid for pid, line in graph_processes().items() if mark in line)
            os.kill(pid, signal.SIGKILL)
            if stops_within_s:
                due_s = next_speed()[0] + stops_within_s
                while (now := next_speed())[0] < due_s + 1:
                    assert now[0] < due_s or now[1] < 0.02
        return supervise(observer, processes)

    monkeypatch.setattr("rerack_bringup.gazebo.supervise", kill_then_supervise)
    verdict = run_gazebo(load_scenario(), policy).verdict
    assert (verdict.success, verdict.reason) == (False, f"the {name} process died: Killed")


@pytest.mark.gazebo
@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_an_interrupted_run_leaves_no_process(graph_processes, number, status):
    with subprocess.Popen(RUN, stderr=subprocess.PIPE, text=True) as run:
        try:
            assert any("driving" in line or "Go to" in line for line in run.stderr)
            assert len(graph_processes()) == 7
        finally:
            run.send_signal(number)
        assert "Traceback" not in run.communicate(timeout=30)[1]
    assert run.returncode == status


@pytest.mark.gazebo
@pytest.mark.parametrize(
    ("options", "environment", "remedy"),
    [
        (["--gui"], {}, "needs a screen"),
        ([], {"PATH": "/nowhere"}, "apt install ros-humble-ros-gz"),
        ([], {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nowhere"}, "apt install libegl1"),
    ],
    ids=["no screen", "no Gazebo", "no OpenGL"],
)
def test_a_missing_part_gets_its_remedy(graph_processes, options, environment, remedy):
    if find_installation(gui=False).fortress:
        pytest.skip("Fortress always needs a screen")
    environment = {**os.environ, "DISPLAY": "", "WAYLAND_DISPLAY": "", **environment}
    done = subprocess.run([*RUN, *options], env=environment, capture_output=True, text=True)
    assert done.returncode == 2
    assert remedy in done.stderr
    assert "Traceback" not in done.stderr


def test_a_machine_without_ros_is_told_how_to_get_it():
    hide_ros = "import sys; sys.modules['rclpy'] = None; import rerack_cli.__main__"
    command = [sys.executable, "-c", hide_ros, "run", "--sim", "gazebo"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert "source /opt/ros/humble/setup.bash" in done.stderr


@pytest.mark.gazebo
@pytest.mark.usefixtures("graph_processes")
def test_the_tutorials_file_runs_unchanged():
    world = Scenario(Pose(), {"pink": Pose(0.7, 0)}, {5: Pose(2.2, 0.9)}, {"pink": 5})
    bow = Path(__file__).parents[3] / "examples/bow.py"
    report = run_gazebo(world, learn_policy(world, 0), tree=f"{bow}:bowing")
    assert report.verdict.success, report.reason
    assert ("Take a bow", "bowed 2 times") in [(r.name, r.feedback) for r in report.progress.rows]
