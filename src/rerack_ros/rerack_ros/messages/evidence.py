"""What the skills and the tree show a viewer."""

import array
from dataclasses import replace
from typing import Any

from rerack_core.evidence import Snapshot, Surroundings
from rerack_interfaces import msg
from rerack_ros.messages.records import message_of


def evidence_message(event: Snapshot | Surroundings) -> Any:
    """Its one long array goes in whole, as converting each item would take milliseconds."""
    if isinstance(event, Snapshot):
        message = message_of(replace(event, jpeg=b""), msg.Snapshot)
        message.jpeg = array.array("B", event.jpeg)
    else:
        message = message_of(replace(event, ranges=array.array("f")), msg.Surroundings)
        message.ranges = event.ranges
    return message
