"""Starts a node's module so that Ctrl-C ends it quietly, even in the seconds that imports take.

The nodes' executables are made here, and `python -m rerack_ros.programs MODULE` starts any node.
"""

import functools
import importlib
import os
import signal
import sys
from collections.abc import Callable

ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM)
# Put before a command, this holds Ctrl-C back while Python itself starts.
HOLDING_INTERRUPTS = ("env", "--block-signal=INT")


def start(module: str) -> None:
    """Import the module and call its `main`, which may take the signals over."""
    for number in ENDING_SIGNALS:
        signal.signal(number, lambda *_: os._exit(0))  # nothing has begun that needs an end
    signal.pthread_sigmask(signal.SIG_UNBLOCK, ENDING_SIGNALS)
    importlib.import_module(module).main()


def program(module: str) -> Callable[[], None]:
    """An executable's entry point."""
    return functools.partial(start, module)


controllers = program("rerack_ros.gazebo.controllers_node")
doctor = program("rerack_ros.doctor.preflight")
fault_injector = program("rerack_ros.gazebo.fault_injector_node")
gesture = program("rerack_ros.gesture_node")
gripper = program("rerack_ros.hardware.gripper_node")
learner = program("rerack_ros.learning.learner_node")
nav2_activator = program("rerack_ros.nav2.activator")
pallet = program("rerack_ros.pallet_node")
phantom = program("rerack_ros.learning.phantom_node")
planner = program("rerack_ros.moveit.planner_node")
referee = program("rerack_ros.gazebo.referee_node")
relay = program("rerack_ros.gazebo.relay_node")
skills = program("rerack_ros.skills_node")
stand_ins = program("rerack_ros.hardware.stand_ins_node")
watchdog = program("rerack_ros.watchdog_node")

if __name__ == "__main__":
    start(sys.argv.pop(1))
