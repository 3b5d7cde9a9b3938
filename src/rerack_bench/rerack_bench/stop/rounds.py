"""Launches the mission, presses Ctrl-C while the base moves, and times what follows."""

import os
import signal
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from rerack_bringup.installation import need_program, require_ros
from rerack_bringup.isolation import private_graph
from rerack_core.errors import InputError

LAUNCH = ("ros2", "launch", "rerack_bringup", "sim.launch.py")
PATIENCE_S = 300.0


class Stop(NamedTuple):
    """Wall times from Ctrl-C."""

    stopped_s: float  # to the first stop on /cmd_vel that no motion follows
    gone_s: float  # to the launch's end


def time_a_stop(after_commands: int) -> Stop:
    """Raises InputError."""
    require_ros()
    need_program("nav2_controller", "controller_server")
    from geometry_msgs.msg import Twist

    from rerack_ros import topics
    from rerack_ros.hardware.visit import visiting

    heard: list[tuple[float, bool]] = []  # when, and whether it was a motion

    def note(command: Any) -> None:
        heard.append((time.monotonic(), bool(command.linear.x or command.angular.z)))

    def spin_until(condition: Callable[[], object]) -> None:
        deadline_s = time.monotonic() + PATIENCE_S
        while not condition():
            if time.monotonic() > deadline_s:
                raise InputError(f"'{' '.join(LAUNCH)}' hangs. Run it, to see why.")
            spin()

    with private_graph(), visiting("stopwatch") as (node, spin):
        node.create_subscription(Twist, topics.CMD_VEL, note, 10)
        launch = subprocess.Popen(LAUNCH, stdout=subprocess.DEVNULL, start_new_session=True)
        try:
            spin_until(
                lambda: (
                    launch.poll() is not None
                    or (sum(moves for _, moves in heard) > after_commands and heard[-1][1])
                )
            )
            if launch.poll() is not None:
                raise InputError(f"'{' '.join(LAUNCH)}' fails. Run it, to see why.")
            pressed_s = time.monotonic()
            os.killpg(launch.pid, signal.SIGINT)
            spin_until(lambda: launch.poll() is not None)
            gone_s = time.monotonic()
        finally:
            with suppress(ProcessLookupError):
                os.killpg(launch.pid, signal.SIGKILL)
            launch.wait()
    last_motion_s = max(time_s for time_s, moves in heard if moves)
    stop_s = min((time_s for time_s, _ in heard if time_s > last_motion_s), default=gone_s)
    return Stop(stop_s - pressed_s, gone_s - pressed_s)
