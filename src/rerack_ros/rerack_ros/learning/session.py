"""Runs the learner's node within a program that is not itself a node."""

from collections.abc import Callable

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions

from rerack_core.learning.learner import Learner, StalledError
from rerack_ros.learning.learner_node import LearnerNode


def spin_learner(learner: Learner, between_events: Callable[[], None]) -> None:
    """Until it has finished, in the domain that the environment names. Raises StalledError."""
    context = rclpy.Context()
    rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
    try:
        node = LearnerNode(learner, context=context, start_parameter_services=False)
        executor = SingleThreadedExecutor(context=context)
        executor.add_node(node)
        try:
            while not learner.finished:
                between_events()
                executor.spin_once(timeout_sec=0.1)
        except StalledError:
            if not learner.finished:  # otherwise it has no plan, which the caller can see
                raise
        finally:
            node.destroy_node()
    finally:
        context.try_shutdown()
