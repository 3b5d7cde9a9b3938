"""Configures and activates Nav2's servers, and then ends.

Fast DDS drops a reply to a client that it has not yet discovered. Humble's lifecycle manager then
waits for ever. Here each step starts from the server's own state, so a lost reply is only a delay.
"""

import argparse
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from lifecycle_msgs.msg import State, Transition
from lifecycle_msgs.srv import ChangeState, GetState
from rclpy.node import Node
from rclpy.utilities import remove_ros_args

from rerack_core.errors import InputError
from rerack_ros.hardware.visit import visiting

PATIENCE_S = 600.0  # a costmap waits for its frames, which a person may have yet to provide
ASK_AGAIN_S = 2.0
# Each state that a server must leave, and how. All are configured before any is activated.
STAGES = (
    (State.PRIMARY_STATE_UNCONFIGURED, Transition.TRANSITION_CONFIGURE),
    (State.PRIMARY_STATE_INACTIVE, Transition.TRANSITION_ACTIVATE),
)


def activate(
    node: Node, spin: Callable[[], None], servers: Sequence[str], patience_s: float = PATIENCE_S
) -> None:
    """Bring them up in this order. Raises InputError if one refuses, or takes too long."""
    deadline_s = time.monotonic() + patience_s
    states = {name: node.create_client(GetState, f"{name}/get_state") for name in servers}
    changes = {name: node.create_client(ChangeState, f"{name}/change_state") for name in servers}

    def ask(client: Any, request: Any) -> Any:
        """The reply, or None."""
        until_s, reply = min(time.monotonic() + ASK_AGAIN_S, deadline_s), None
        while time.monotonic() < until_s:
            if reply is None and client.service_is_ready():
                reply = client.call_async(request)
            spin()
            if reply is not None and reply.done():
                return reply.result()
        return None

    for before, transition in STAGES:
        change = ChangeState.Request(transition=Transition(id=transition))
        for name in servers:
            has_refused = False
            while True:
                answer = ask(states[name], GetState.Request())
                state = answer.current_state.id if answer else State.PRIMARY_STATE_UNKNOWN
                if before < state <= State.PRIMARY_STATE_ACTIVE:
                    break
                if has_refused and answer:
                    raise InputError(f"Nav2's {name} refuses to start. Its own messages say why.")
                if time.monotonic() > deadline_s:
                    raise InputError(
                        f"Nav2's {name} has not started in {patience_s:g} s. Check its messages, "
                        "and with a map, that something places the robot on it."
                    )
                if state == before and (reply := ask(changes[name], change)):
                    has_refused = not reply.success


def main() -> None:
    """The status is 0 once all are active, and after Ctrl-C."""
    parser = argparse.ArgumentParser()
    parser.add_argument("servers", nargs="+")
    servers = parser.parse_args(remove_ros_args()[1:]).servers
    try:
        with suppress(KeyboardInterrupt), visiting("nav2_activator") as (node, spin):
            activate(node, spin, servers)
    except InputError as error:
        sys.exit(str(error))
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a second Ctrl-C would kill Python as it exits
