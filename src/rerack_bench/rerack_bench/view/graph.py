"""From an order to the tree's node until the page shows it, through the viewer's node."""

import re
import tempfile
import time
from pathlib import Path
from typing import Any

from rerack_bench.view.pages import delays_ms, new_page, open_tree, sightings
from rerack_bringup.graph import mission_nodes, viewer_node
from rerack_bringup.isolation import private_graph
from rerack_bringup.processes import Processes
from rerack_core.policy import Policy, save_policy

CHANGES = 40
GAP_S = 0.2
START_TIMEOUT_S = 60.0


def measure(browser: Any, policy: Policy) -> dict[str, float]:
    """The delays in milliseconds, and the time to open the page."""
    from std_srvs.srv import Trigger

    from rerack_ros import topics
    from rerack_ros.hardware.visit import visiting

    page, delays = new_page(browser), []
    with tempfile.TemporaryDirectory() as scratch, private_graph():
        folder = Path(scratch)
        save_policy(policy, folder / "policy.json")
        tree, *_ = mission_nodes(folder / "policy.json", "builtin", sim_time=False, autostart=True)
        with Processes(folder) as processes, visiting("benchmark") as (node, spin):
            for each in (tree, viewer_node(port=0)):
                processes.start(each.name, each.command_line(folder))
            clients = [node.create_client(Trigger, name) for name in (topics.PAUSE, topics.RESUME)]
            deadline = time.monotonic() + START_TIMEOUT_S
            while not (
                (url := re.search(r"http\S+", processes.output("viewer")))
                and all(client.service_is_ready() for client in clients)
            ):
                if time.monotonic() > deadline:
                    raise TimeoutError(f"the nodes did not start in {START_TIMEOUT_S:g} s")
                spin()
            open_tree(page, url[0])  # this one may wait for the nodes to find each other
            opening_s = open_tree(page, url[0])
            for number in range(CHANGES):
                time.sleep(GAP_S)
                count, ordered_s = len(sightings(page)), time.time()
                clients[number % 2].call_async(Trigger.Request())
                time.sleep(GAP_S)  # so that looking does not disturb the page
                page.wait_for_function("count => shown.length > count", arg=count)
                delays.append(sightings(page)[count][1] - ordered_s)
    page.close()
    return {"ros_open_s": opening_s, **delays_ms("ros_change", delays)}
