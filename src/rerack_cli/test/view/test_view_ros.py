"""The page against the ROS 2 graph, with each node in a process of its own."""

import json
import os
import signal
from urllib.parse import urlsplit

import pytest

from rerack_behaviors.mission import outline
from rerack_bringup.isolation import private_graph
from rerack_core.mission import Progress
from rerack_core.policy import Policy, save_policy
from rerack_core.task import Task
from rerack_viewer.recording.reader import Recording

pytest.importorskip("rclpy")
expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = [pytest.mark.ros, pytest.mark.browser]

RERACK_IN_DOMAIN_59 = """
from rerack_bringup import isolation
from rerack_cli.main import main
isolation.DOMAINS = [59]
raise SystemExit(main())
"""


def node(start, module, **parameters):
    settings = (word for pair in parameters.items() for word in ("-p", "{}:={}".format(*pair)))
    return start(module, "--ros-args", *settings)


def test_the_viewer_follows_learning_and_outlasts_a_restart_of_the_tree(start, page, tmp_path):
    with private_graph():
        viewer = start("rerack_cli", "view", "--port=0", "--record=graph.mcap")
        page.goto(viewer.url())
        expect(page.locator("#notice")).to_contain_text("the tree's node is not running")

        learning = [
            node(start, "rerack_ros.learning.phantom_node", seed=0),
            node(start, "rerack_ros.learning.learner_node", seed=0),
        ]
        expect(page.locator("#phase")).to_have_text("learning")
        expect(page.locator("#bars data")).to_have_text(["25"] * 3 + ["0"] * 6)
        for each in learning:
            each.terminate()

        save_policy(Policy(Task(("red",), (1, 2)), {0: {1: 100.0}}), tmp_path / "policy.json")
        tree = node(start, "rerack_behaviors.ros_node", policy="policy.json")
        expect(page.locator("#phase")).to_have_text("not started")
        expect(page.locator("#tree .node")).to_have_count(len(outline().rows))
        expect(page.locator("#bars data")).to_have_text(["100", "0"])
        expect(page.locator("#pause")).to_be_disabled()
        tree.terminate()
        expect(page.locator("#notice")).to_contain_text("the tree's node is not running")

        node(start, "rerack_behaviors.ros_node", policy="policy.json", autostart=True)
        expect(page.locator("#phase")).to_have_text("waiting")
        expect(page.locator("#notice")).to_be_hidden()
        page.click("#stop")
        expect(page.locator("#why")).to_have_text("The tree says: stopped on request.")
        viewer.send_signal(signal.SIGINT)
        assert viewer.wait(60) == 0

        port = urlsplit(viewer.url()).port
        expect(page.locator("#notice")).to_contain_text("cannot be reached")
        node(start, "rerack_viewer.ros_node", port=port)  # after the mission
        expect(page.locator("#notice")).to_be_hidden()
        expect(page.locator("#phase")).to_have_text("failed")
        expect(page.locator("#tree .node")).to_have_count(len(outline().rows))
    with Recording(tmp_path / "graph.mcap") as recording:
        assert (recording.notice, recording.history.phase) == ("", "over")


@pytest.mark.gazebo
@pytest.mark.timeout(600)
def test_a_gazebo_mission_is_controlled_from_the_page_and_survives_a_frozen_and_a_dead_viewer(
    start, page, tmp_path
):
    pytest.importorskip("gz.transport14")
    (tmp_path / "pinned.py").write_text(RERACK_IN_DOMAIN_59)
    run = start("pinned", "run", "small.yaml", "--sim=gazebo", "--view", "--port=0",
                "--speed=2", "--record=run.mcap", "--json")  # fmt: skip
    page.goto(run.url())
    expect(page.locator("#phase")).to_have_text("running", timeout=180_000)
    page.click("#pause")
    expect(page.locator("#phase")).to_have_text("paused")

    # A second viewer joins the same graph in the middle, as a node.
    with private_graph():
        os.environ["ROS_DOMAIN_ID"] = "59"
        viewer = node(start, "rerack_viewer.ros_node", port=0)
    page.goto(viewer.url())
    expect(page.locator("#phase")).to_have_text("paused")
    expect(page.locator("#timeline")).to_contain_text("Look round")  # from before it joined
    expect(page.locator("#camera")).to_be_visible()
    page.click("#resume")
    expect(page.locator("#headline")).to_contain_text("pink to block 5")
    expect(page.locator("#map .dumbbell")).to_be_visible()

    viewer.send_signal(signal.SIGSTOP)
    page.goto(run.url())
    expect(page.locator("#headline")).to_contain_text("Go to the block", timeout=180_000)
    viewer.kill()
    expect(page.locator("#phase")).to_have_text("success", timeout=180_000)
    run.said("stays up")
    run.send_signal(signal.SIGINT)
    assert (run.wait(60), json.loads(run.output())["success"]) == (0, True)
    with Recording(tmp_path / "run.mcap") as recording:
        history = recording.history
        assert history.at(Progress, history.end_s).load().rows[0].status == "SUCCESS"
        assert history.steps.items[-1].name == "Place"
        assert len(history.trail) > 10
