"""`ros2 launch rerack_bringup sim.launch.py`, as a user runs it, on a small scenario."""

import math
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import urlopen

import pytest

pytestmark = [pytest.mark.humble, pytest.mark.timeout(1200)]

LAUNCH = ["ros2", "launch", "rerack_bringup", "sim.launch.py"]
SCENARIO = """
robot: {x: 0, y: 0, yaw: 0}
dumbbells: [{color: red, x: 1.0, y: -0.4}]
blocks: [{label: 1, x: 0.9, y: 1.7, yaw: 0.5}]
goal: {red: 1}
"""
EXAMPLES = Path(__file__).parents[3] / "examples"
COMPLAINT = r"Traceback|.*process has died.{40}"
# Follows the base's commands from a process of its own.
LISTENER = """
import rclpy
from geometry_msgs.msg import Twist
rclpy.init()
node = rclpy.create_node("listener")
note = lambda m: print("moves" if m.linear.x or m.angular.z else "stands", flush=True)
node.create_subscription(Twist, "/cmd_vel", note, 10)
rclpy.spin(node)
"""


def wait_for(condition, timeout_s=600):
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return value


class Program:
    """In a process group of its own, as a terminal would start it."""

    def __init__(self, command, log):
        self._log = log
        with log.open("w") as output:
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    @property
    def output(self):
        return self._log.read_text(errors="replace")

    def says(self, words, timeout_s=600):
        with suppress(AssertionError):
            wait_for(lambda: words in self.output or self.process.poll() is not None, timeout_s)
        return words in self.output

    def members(self):
        found = {}
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                line = (folder / "cmdline").read_text()
                if line and os.getsid(int(folder.name)) == self.process.pid:
                    found[int(folder.name)] = line
        return found


@pytest.fixture
def start(tmp_path, monkeypatch):
    (tmp_path / "scenario.yaml").write_text(SCENARIO)
    monkeypatch.chdir(tmp_path)
    settings = {
        "ROS_DOMAIN_ID": str(30 + os.getpid() % 6),
        "ROS_LOCALHOST_ONLY": "1",
        "PYTHONUNBUFFERED": "1",
    }
    for name, value in {**settings, "ROS_LOG_DIR": str(tmp_path)}.items():
        monkeypatch.setenv(name, value)

    @contextmanager
    def running(*command):
        program = Program(command, tmp_path / f"{time.monotonic_ns()}.log")
        try:
            yield program
        finally:
            # Gently first: a killed process can leave Fast DDS's shared memory locked.
            program.process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                program.process.wait(20)
            with suppress(ProcessLookupError):
                os.killpg(program.process.pid, signal.SIGKILL)
            program.process.wait()
            print(program.output[-4000:])

    return running


def commands(listener):
    """Whether each one told the base to move."""
    return [line == "moves" for line in listener.output.split() if line in ("moves", "stands")]


def write_room(folder):
    """An empty map, 8 m square."""
    (folder / "room.pgm").write_bytes(b"P5 160 160 255\n" + bytes([254]) * 160**2)
    (folder / "room.yaml").write_text(
        "{image: room.pgm, resolution: 0.05, origin: [-4.0, -4.0, 0.0], negate: 0,"
        " occupied_thresh: 0.65, free_thresh: 0.25}"
    )


def test_skills_work_alone_and_the_mission_carries_on_under_watch_on_a_map(start, tmp_path):
    def ask(action, kind, goal):
        command = "ros2", "action", "send_goal", action, f"rerack_interfaces/action/{kind}", goal
        # On a busy machine, Fast DDS can lose a request from a client that has only just started.
        for _ in range(3):
            with start(*command) as client:
                if client.says("Goal accepted", timeout_s=40):
                    wait_for(lambda: "status:" in client.output or launch.process.poll())
                    assert "status: SUCCEEDED" in client.output
                    return
        pytest.fail(f"{action} took no goal")

    write_room(tmp_path)
    arguments = "scenario:=scenario.yaml", "map:=room.yaml", "autostart:=false"
    with start(*LAUNCH, *arguments, "exit_when_done:=true") as launch:
        assert launch.says("the skills are ready")
        with start("py-trees-tree-watcher") as tree, start("py-trees-blackboard-watcher") as board:
            assert tree.says("Ask the policy", 90)  # before its first tick
            assert board.says("move: None", 90)
            ask("/rerack/perceive", "Perceive", "{targets: [red]}")
            ask("/rerack/navigate_to_block", "NavigateToBlock", "{target: red}")
            ask("/rerack/pick", "Pick", "{color: red}")
            ask("/rerack/run_mission", "RunMission", "{}")
            assert board.says("move: red to block 1", 10)
            assert tree.says("docked at block 1", 10)
        assert launch.says("Referee: SUCCESS")
        assert launch.process.wait(30) == 0


@pytest.mark.parametrize("moves", [5, 35, 65])  # from the first turn into Nav2's first drive
def test_ctrl_c_stops_the_base_and_leaves_no_process(start, moves):
    with (
        start(sys.executable, "-c", LISTENER) as listener,
        start(*LAUNCH, "scenario:=scenario.yaml") as launch,
    ):
        wait_for(lambda: sum(commands(listener)) > moves)
        wait_for(lambda: commands(listener)[-1])
        assert len(launch.members()) > 14
        os.killpg(launch.process.pid, signal.SIGINT)
        wait_for(lambda: not launch.members(), timeout_s=30)
        assert not commands(listener)[-1]
        assert not re.findall(COMPLAINT, launch.output)


@pytest.mark.parametrize("whom", [os.kill, os.killpg])
@pytest.mark.parametrize("started", ["[doctor-", "[tree-"])
def test_ctrl_c_while_the_nodes_are_importing_is_quiet(start, started, whom):
    with start(*LAUNCH, "scenario:=scenario.yaml") as launch:
        assert launch.says(started)
        whom(launch.process.pid, signal.SIGINT)
        wait_for(lambda: not launch.members(), timeout_s=30)
        assert not re.findall(COMPLAINT, launch.output)


@pytest.mark.parametrize("victim", ["rerack_ros/watchdog", "sim.launch.py"])
def test_the_death_of_a_vital_node_or_of_the_launch_ends_everything(start, victim):
    with start(
        *LAUNCH, "scenario:=scenario.yaml", "navigator:=direct", "planner:=direct"
    ) as launch:
        assert launch.says("[tree-")
        (pid,) = (pid for pid, line in launch.members().items() if victim in line)
        os.kill(pid, signal.SIGKILL)
        wait_for(lambda: not launch.members(), timeout_s=30)
        if victim == "rerack_ros/watchdog":
            assert launch.process.wait() == 1
            assert "the watchdog process ended" in launch.output


@pytest.mark.parametrize(
    ("argument", "words"),
    [
        ("scenario:=absent.yaml", "absent.yaml"),
        ("navigator:=taxi", "nav2"),
        ("speed:=x", "above 0"),
        ("namespace:=robot-1", "robot1"),
        ("tree:=scenario.yaml:mission", "scenario.yaml"),
        ("params_file:=scenario.yaml", "ros__parameters"),
    ],
)
def test_a_bad_argument_is_named_before_anything_starts(start, argument, words):
    with start(*LAUNCH, argument) as launch:
        assert launch.process.wait(120) == 1
        assert words in launch.output
        assert "process started" not in launch.output


def test_the_viewer_serves_its_page_and_records_nav2s_path(start, tmp_path):
    from rerack_core.evidence import Snapshot, Surroundings
    from rerack_viewer.recording.reader import Recording

    arguments = "scenario:=scenario.yaml", "planner:=direct", "exit_when_done:=true"
    with start(*LAUNCH, *arguments, "viewer:=true", "viewer_port:=0", "record:=run.mcap") as launch:
        assert launch.says("The viewer is at")
        url = re.search(r"The viewer is at (\S+)", launch.output)[1]
        assert b"Behaviour tree" in urlopen(url, timeout=60).read()
        assert launch.says("Referee: SUCCESS")
        assert launch.process.wait(30) == 0
    with Recording(tmp_path / "run.mcap") as recording:
        history = recording.history
        assert (recording.notice, history.phase) == ("", "over")
        assert history.at(Snapshot, history.end_s).load().width == 640
        seen = [history.at(Surroundings, time_s).load() for time_s, _, _ in history.trail]
        routes = [each for each in seen if len(each.route) > 5]
        assert routes
        for each in routes:
            assert min(math.dist(pose[:2], each.belief.robot[:2]) for pose in each.route) < 0.4


def test_two_launches_share_a_domain_each_in_its_namespace(start, tmp_path):
    """One has Nav2 and MoveIt. The other has another world, and a user's tree and parameters."""
    (tmp_path / "other.yaml").write_text(SCENARIO.replace("red", "blue").replace("-0.4", "0.3"))
    (tmp_path / "mine.yaml").write_text("watchdog: {ros__parameters: {scan_timeout_s: 1}}")
    own = f"tree:={EXAMPLES}/bow.py:bowing", "params_file:=mine.yaml", "scenario:=other.yaml"
    direct = "navigator:=direct", "planner:=direct"

    def ask(*words):
        with start("ros2", *words, "--no-daemon", "--spin-time", "8") as program:
            program.process.wait(120)
            return program.output

    with (
        start(*LAUNCH, "namespace:=one", "speed:=0.4", "scenario:=scenario.yaml") as one,
        start(*LAUNCH, "namespace:=two", "speed:=0.4", *direct, *own) as two,
    ):
        assert one.says("Referee: SUCCESS")
        assert two.says("Referee: SUCCESS")
        topics = set(re.findall(r"^/\S+", ask("topic", "list"), re.MULTILINE))
        assert {"/one/scan", "/two/tf"} < topics
        outside = {topic for topic in topics if not topic.startswith(("/one/", "/two/"))}
        assert outside <= {"/rosout", "/parameter_events", "/diagnostics"}
        assert "1.0" in ask("param", "get", "/two/watchdog", "scan_timeout_s")
