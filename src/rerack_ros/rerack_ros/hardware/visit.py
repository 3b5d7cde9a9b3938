"""A short-lived node, for a command that looks at a running graph."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import rclpy
from rclpy.exceptions import InvalidNamespaceException
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from rerack_core.errors import InputError

PATIENCE_S = 0.05


@contextmanager
def visiting(name: str, namespace: str = "") -> Iterator[tuple[Node, Callable[[], None]]]:
    """Gives the node, and a function that handles one of its events or waits a moment for one."""
    context, interrupts = rclpy.Context(), list[int]()
    rclpy.init(context=context, signal_handler_options=SignalHandlerOptions.NO)
    try:
        node = Node(f"{name}_{os.getpid()}", namespace=namespace, context=context)
    except InvalidNamespaceException as error:
        context.try_shutdown()
        raise InputError(f"{namespace!r} is no namespace. Give one such as robot1.") from error
    executor = SingleThreadedExecutor(context=context)
    executor.add_node(node)

    def spin() -> None:
        executor.spin_once(timeout_sec=PATIENCE_S)
        if interrupts:
            raise KeyboardInterrupt

    # Raised inside rclpy's compiled code, Ctrl-C would come out as a RuntimeError.
    before = signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
    try:
        yield node, spin
    finally:
        signal.signal(signal.SIGINT, before)
        executor.shutdown()
        node.destroy_node()
        context.try_shutdown()
