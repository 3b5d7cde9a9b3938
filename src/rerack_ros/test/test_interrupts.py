"""Ctrl-C ends a node quietly and with status 0, whenever it comes and however often."""

import itertools
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.ros


def is_handled(pid):
    """Whether the process blocks or catches SIGINT. Before that, nothing of ours has run."""
    masks = re.findall(r"Sig(?:Blk|Cgt):\s+(\w+)", Path(f"/proc/{pid}/status").read_text())
    return any(int(mask, 16) >> (signal.SIGINT - 1) & 1 for mask in masks)


@pytest.mark.parametrize("loaded", ["python", "_rclpy", "rmw_fastrtps", "all of it"])
def test_a_node_ends_quietly(monkeypatch, tmp_path, loaded):
    from rerack_bringup.graph import mission_nodes

    monkeypatch.setenv("ROS_DOMAIN_ID", str(40 + os.getpid() % 20))
    _, skills, _ = mission_nodes(Path(), "builtin", sim_time=False, autostart=False)
    with subprocess.Popen(skills.command_line(tmp_path), stderr=subprocess.PIPE, text=True) as node:
        try:
            if " " in loaded:  # it runs, and has missed its sensors
                assert any("nothing on" in line for line in node.stderr)
            while " " not in loaded and not (
                is_handled(node.pid) and loaded in Path(f"/proc/{node.pid}/maps").read_text()
            ):
                time.sleep(0.001)
            for _ in itertools.takewhile(lambda _: node.poll() is None, range(6000)):
                node.send_signal(signal.SIGINT)
                time.sleep(0.005)
        finally:
            node.kill()
        assert (node.wait(), "Traceback" in node.stderr.read()) == (0, False)
