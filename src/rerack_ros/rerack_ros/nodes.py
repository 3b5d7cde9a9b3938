"""What all the nodes share: parameters, clocks and an orderly end."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import rclpy
from rcl_interfaces.msg import ParameterDescriptor, SetParametersResult
from rclpy.clock import Clock, ClockType
from rclpy.exceptions import InvalidParameterTypeException
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from rerack_core.errors import InputError, MissingPartError
from rerack_ros.parameters import PARAMETERS, complaint_about
from rerack_ros.programs import ENDING_SIGNALS

# A terminal and a launch may each pass one Ctrl-C on. A signal after this long is a new one.
SAME_SIGNAL_S = 1.0


class RerackNode(Node):
    """Declares its parameters from parameters.py. `settings` has their present values."""

    farewell_s = 0.5  # the most wall time from `halt` until `is_halted`

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, **options)
        self.settings: dict[str, Any] = {}
        for key, (default, meaning, is_live) in PARAMETERS[name].items():
            descriptor = ParameterDescriptor(description=meaning, read_only=not is_live)
            try:
                self.settings[key] = self.declare_parameter(key, default, descriptor).value
            except InvalidParameterTypeException as error:
                raise InputError(f"{name}: give {key} a value such as {default!r}.") from error
            if complaint := complaint_about(key, self.settings[key]):
                raise InputError(f"{name}: {complaint}.")
        self.add_on_set_parameters_callback(self._take_parameters)

    def _take_parameters(self, parameters: list[Any]) -> SetParametersResult:
        """rclpy has checked their types, and refused the read-only ones."""
        ours = {each.name: each.value for each in parameters if each.name in self.settings}
        for key, value in ours.items():
            complaint = "it cannot be removed" if value is None else complaint_about(key, value)
            if complaint:
                return SetParametersResult(successful=False, reason=complaint)
        self.settings.update(ours)
        return SetParametersResult(successful=True)

    def halt(self) -> None:
        """Called when the process is told to end, while messages can still be sent."""

    def cut_short(self) -> None:
        """Called if it is told again before it has halted."""

    def is_halted(self) -> bool:
        """Whether all that `halt` began is done."""
        return True


@contextmanager
def needing(apt_package: str) -> Iterator[None]:
    """For the import of a part that only Humble has."""
    try:
        yield
    except ModuleNotFoundError as error:
        remedy = f"Run 'sudo apt install {apt_package}'."
        raise MissingPartError(f"{error.name} is not installed. {remedy}") from error


def now_s(node: Node) -> float:
    """On the node's clock, which may be simulated."""
    return node.get_clock().now().nanoseconds / 1e9


def create_wall_timer(node: Node, period_s: float, callback: Callable[[], None]) -> Any:
    """A timer that runs even while simulated time stands still."""
    return node.create_timer(period_s, callback, clock=Clock(clock_type=ClockType.STEADY_TIME))


def run(make_node: Callable[[], RerackNode]) -> None:
    """A node's whole process. Bad input ends it with one message and status 2."""
    signalled_s: list[float] = []
    # rclpy's own handlers close the context at once, so that no cancel or stop could be sent.
    for number in ENDING_SIGNALS:
        signal.signal(number, lambda *_: signalled_s.append(time.monotonic()))
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    try:
        node = make_node()
        executor = SingleThreadedExecutor()  # on simulated time, a threaded one burns a core
        executor.add_node(node)
        while not signalled_s:
            executor.spin_once(timeout_sec=0.1)
        node.halt()
        deadline = time.monotonic() + node.farewell_s
        while not node.is_halted() and time.monotonic() < deadline:
            if signalled_s[-1] > signalled_s[0] + SAME_SIGNAL_S:
                node.cut_short()
                break
            executor.spin_once(timeout_sec=0.02)
        node.destroy_node()
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    finally:
        # Python's exit restores the default handlers, and a late signal would then kill it.
        for number in ENDING_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        rclpy.try_shutdown()
