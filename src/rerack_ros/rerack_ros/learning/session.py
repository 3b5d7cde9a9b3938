"""Runs the phantom's and the learner's nodes within a program that is not itself a node."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter
from rclpy.signals import SignalHandlerOptions

from rerack_core.learning.learner import Learner, StalledError
from rerack_ros.learning.learner_node import LearnerNode
from rerack_ros.learning.phantom_node import PhantomNode


def spin_both(learner: Learner, scenario: Path, on_event: Callable[[], None]) -> None:
    """Until `learner` has finished, in the environment's domain. Raises StalledError."""
    context = rclpy.Context()
    rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
    with ExitStack() as stack:
        stack.callback(context.try_shutdown)
        executor = SingleThreadedExecutor(context=context)
        options = {"context": context, "start_parameter_services": False}
        parameters = [
            Parameter("scenario", value=str(scenario)),
            Parameter("seed", value=learner.settings.seed % 2**63),
        ]
        phantom = PhantomNode(parameter_overrides=parameters, **options)
        for node in (phantom, LearnerNode(learner, **options)):
            stack.callback(node.destroy_node)
            executor.add_node(node)
        try:
            while not learner.finished:
                executor.spin_once(timeout_sec=0.1)
                on_event()
        except StalledError:
            if not learner.finished:  # otherwise it has no plan, which the caller can see
                raise
