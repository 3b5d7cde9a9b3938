import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from rerack_bringup.graph import ONE_INTERRUPT
from rerack_bringup.isolation import private_graph
from rerack_bringup.processes import Processes

STUBBORN = "trap '' INT TERM; echo $$; exec sleep 600"
PARENT = f"""
import pathlib, sys, time
from rerack_bringup.processes import Processes
with Processes(pathlib.Path(sys.argv[1])) as processes:
    processes.start("child", ["sh", "-c", {STUBBORN!r}])
    time.sleep(600)
"""


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def is_running(pid):
    try:
        return bool(Path(f"/proc/{pid}/cmdline").read_bytes())  # a zombie has none
    except OSError:
        return False


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_child_that_ignores_signals_still_ends_with_its_parent(tmp_path, number):
    log = tmp_path / "child.log"
    with subprocess.Popen([sys.executable, "-c", PARENT, tmp_path]) as parent:
        try:
            child = int(wait_for(lambda: log.exists() and log.read_text()))
            assert wait_for(lambda: is_running(child))
        finally:
            parent.send_signal(number)
    wait_for(lambda: not is_running(child))


def test_grandchildren_end_too(tmp_path):
    with Processes(tmp_path) as processes:
        processes.start("child", ["sh", "-c", "sleep 600 & echo $!; exit 3"])
        assert wait_for(processes.ended) == {"child": 3}
        grandchild = int(processes.output("child"))
        assert wait_for(lambda: is_running(grandchild))
    wait_for(lambda: not is_running(grandchild))


def test_two_runs_never_meet_and_leave_the_environment_as_it_was(monkeypatch):
    monkeypatch.setenv("ROS_STATIC_PEERS", "127.0.0.1")
    before = dict(os.environ)
    with private_graph():
        first = dict(os.environ)
        with private_graph():
            second = dict(os.environ)
    for name in ("ROS_DOMAIN_ID", "GZ_PARTITION", "IGN_PARTITION"):
        assert first[name] != second[name]
    assert (first["GZ_IP"], first["ROS_AUTOMATIC_DISCOVERY_RANGE"]) == ("127.0.0.1", "LOCALHOST")
    assert "ROS_STATIC_PEERS" not in first
    assert os.environ == before


COUNTING = """
import signal, sys, time
heard = []
signal.signal(signal.SIGINT, lambda *_: heard.append(1))
print("ready", flush=True)
while not heard:
    time.sleep(0.01)
time.sleep(0.3)
print(len(heard))
sys.exit(3)
"""


def test_another_projects_node_hears_one_interrupt_and_then_counts_as_done():
    command = [*ONE_INTERRUPT, sys.executable, "-c", COUNTING]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as node:
        assert node.stdout.readline() == "ready\n"
        for _ in range(3):
            os.killpg(node.pid, signal.SIGINT)
            time.sleep(0.05)
        assert (node.stdout.read(), node.wait(30)) == ("1\n", 0)
    assert subprocess.run([*ONE_INTERRUPT, "sh", "-c", "exit 3"], timeout=30).returncode == 3
