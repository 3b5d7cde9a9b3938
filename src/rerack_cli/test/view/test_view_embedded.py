import json
import signal
from pathlib import Path
from xml.etree import ElementTree

import pytest

from rerack_behaviors.mission import outline
from rerack_bringup import embedded
from rerack_core.mission import Spectators
from rerack_core.policy import Policy
from rerack_core.scenario import load_scenario
from rerack_viewer.session import Session


def expect(locator):
    return pytest.importorskip("playwright.sync_api").expect(locator)


def wait_until_still(page):
    """Until the robot's place on the map has stayed the same for a second of its time."""
    place, clock = page.locator("#map .robot title"), page.locator("#timeline")
    for _ in range(5):
        before, since_s = place.text_content(), float(clock.get_attribute("aria-valuenow"))
        page.wait_for_function("s => timeline.ariaValueNow > s + 1", arg=since_s)
        if place.text_content() == before:
            return
    pytest.fail("the robot keeps moving")


@pytest.mark.browser
def test_a_mission_is_watched_paused_and_resumed_and_its_recording_replays_without_ros(
    start, page, tmp_path
):
    run = start("rerack_cli", "run", "small.yaml", "--view", "--port=0", "--speed=2",
                "--record=run.mcap", "--json")  # fmt: skip
    page.goto(run.url())
    expect(page.locator("#tree .node")).to_have_count(len(outline().rows))
    expect(page.locator("#camera")).to_have_attribute("aria-label", "The camera sees pink")
    expect(page.locator("#headline")).to_contain_text("pink to block 5 — Go to the block")
    page.click("#pause")
    expect(page.locator("#phase")).to_have_text("paused")
    wait_until_still(page)
    expect(page.locator("#map .load")).to_be_visible()
    page.click("#resume")
    expect(page.locator("#phase")).to_have_text("success")
    run.said("stays up until you close it")
    assert (json.loads(run.output())["recoveries"], run.poll()) == (0, None)
    page.goto("about:blank")
    assert run.wait(60) == 0

    (tmp_path / "rclpy.py").write_text("raise SystemExit('imported')")
    view = start("rerack_cli", "view", "run.mcap", "--port=0", "--json")
    page.goto(view.url())
    page.locator("#timeline [data-kind=learning] rect").click()
    expect(page.locator("#why")).to_have_text("Tried pink to block 5. The referee paid 100.")
    page.locator("#timeline [data-kind=pause] rect").click(force=True)  # its label may cover it
    expect(page.locator("#phase")).to_have_text("paused")
    page.keyboard.press("End")
    expect(page.locator("#why")).to_have_text("Referee: every dumbbell is placed at its goal.")
    view.send_signal(signal.SIGINT)
    assert view.wait(60) == 0


@pytest.mark.browser
def test_stop_ends_the_mission_as_a_failure(start, page):
    run = start("rerack_cli", "run", "--view", "--port=0", "--speed=4", "--json")
    page.goto(run.url())
    expect(page.locator("#phase")).to_have_text("running")
    page.click("#stop")
    expect(page.locator("#why")).to_contain_text("The tree says: stopped on request.")
    run.said("stays up")
    run.send_signal(signal.SIGINT)
    assert run.wait(60) == 1
    assert "stopped on request" in json.loads(run.output())["reason"]


@pytest.mark.browser
def test_a_killed_run_leaves_a_recording_that_opens(start, page):
    run = start("rerack_cli", "run", "small.yaml", "--record=run.mcap")
    run.said("Pick: ")
    run.kill()
    page.goto(start("rerack_cli", "view", "run.mcap", "--port=0").url())
    expect(page.locator("#notice")).to_contain_text("cut short")
    expect(page.locator("#timeline")).to_contain_text("Go to the dumbbell")


def test_watching_changes_nothing_and_with_no_page_open_the_run_ends_by_itself(start, rerack):
    _, plain = rerack("run", "small.yaml")
    status, watched = rerack(
        "run", "small.yaml", "--view", "--port=0", "--speed=1000", "--record=run.mcap"
    )
    assert (status, {**watched, "wall_time_s": 0}) == (0, {**plain, "wall_time_s": 0})


def test_a_pause_that_nobody_ends_stops_the_mission(monkeypatch):
    monkeypatch.setattr(embedded, "LONGEST_PAUSE_S", 0.5)
    scenario, session = load_scenario(), Session()
    session.orders.give("pause")
    spectators = Spectators(watcher=session)
    report = embedded.run_embedded(scenario, Policy(scenario.task, {}), spectators=spectators)
    assert report.progress.failure == "paused for over 0.5 s"


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("run --record old.mcap", "old.mcap: exists already"),
        ("view --record old.mcap old.mcap", "for a running graph"),
        ("run --record small.yaml --overwrite", "End its name in .mcap"),
        ("run --record nowhere/new.mcap", "Name a place that can be written"),
        ("run --record new.mcap --view --port 70000", "cannot listen on 127.0.0.1, port 70000"),
        ("run --record old.mcap --overwrite --video run.gif", "End the name in .mp4"),
        ("run --overwrite", "Add --record"),
        ("run --port 8000", "Add --view"),
        ("run --view --speed 0", "--speed"),
        ("run --view --speed nan", "--speed"),
        ("view small.yaml", "small.yaml: not a recording"),
        ("tree -o small.yaml", "End its name in .svg"),
    ],
)
def test_bad_input_is_named_and_costs_no_file(start, rerack, words, complaint):
    Path("old.mcap").write_bytes(b"\x89MCAP0\r\nprecious")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, message = rerack(*words.split())
    assert (status, complaint in message) == (2, True), message
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_the_tree_is_printed_and_saved_with_no_robot(start, rerack):
    Path("mujoco.py").write_text("raise SystemExit('imported')")
    printing = start("rerack_cli", "tree")
    assert printing.wait(60) == 0
    assert "│   └── Look round (skill)" in printing.output()
    _, result = rerack("tree", "-o", "tree.svg")
    drawn = [text.text for text in ElementTree.parse("tree.svg").iterfind(".//{*}text")]
    assert sorted(name.lstrip("→?◇ ") for name in drawn) == sorted(
        row["name"] for row in result["rows"]
    )
