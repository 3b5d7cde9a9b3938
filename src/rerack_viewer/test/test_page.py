"""The page in Chromium, on made-up missions. rerack_cli's tests drive it on real ones."""

from dataclasses import replace
from urllib.parse import urlsplit

import pytest

from rerack_core.body import Box, Detection
from rerack_core.evidence import Snapshot
from rerack_core.mission import Progress, Verdict
from rerack_core.orders import Orders
from rerack_viewer.address import Address
from rerack_viewer.history import History
from rerack_viewer.recording.reader import Recording
from rerack_viewer.server import Server

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

BRIGHTNESS = """shade => {
    const pixel = document.getElementById('camera').getContext('2d').getImageData(1, 46, 1, 1);
    return Math.abs(pixel.data[0] - shade) < 3;
}"""


def live(port=0):
    return Server(Address(port=port), History(), Orders(), "test")


def x_of(page, time_s):
    timeline = page.locator("#timeline")
    box = timeline.bounding_box()
    low, high = (float(timeline.get_attribute(f"aria-value{end}")) for end in ("min", "max"))
    return box["x"] + 8 + (box["width"] - 16) * (time_s - low) / (high - low), box["y"] + 88


def test_a_replay_is_scrubbed_by_mouse_and_keys_and_every_panel_follows(page, recorded):
    with Recording(recorded) as file, Server(Address(port=0), file.history, None, "x") as viewer:
        page.goto(viewer.url)
        page.wait_for_selector("#timeline svg")
        expect(page.locator("#controls")).to_be_hidden()
        page.mouse.move(*x_of(page, -1.5))
        page.mouse.down()
        expect(page.locator("#why")).to_have_text("Tried red to block 1. The referee paid 0.")
        expect(page.locator("#bars data")).to_have_text(["40", "0"])
        page.mouse.move(*x_of(page, 5.7), steps=5)
        page.mouse.up()
        expect(page.locator("#headline")).to_have_text("red to block 2 — Place: lowering")
        expect(page.locator("#bars .chosen")).to_have_text("red to block 2100")
        expect(page.locator("#tree .edge[data-status=RUNNING]")).to_have_id("edge-3")
        expect(page.locator("#camera")).to_have_attribute("aria-label", "The camera sees 2")
        page.wait_for_function(BRIGHTNESS, arg=150)
        expect(page.locator("#map .robot title")).to_have_text("robot: 1.88, 0.00 m")
        for part in (".block", ".dumbbell", ".spot.current", ".route", ".scan"):
            expect(page.locator(f"#map {part}")).to_be_visible()

        page.click("#failures button")
        expect(page.locator("#clock")).to_have_text("2.0 s")
        expect(page.locator("#row-2")).to_have_attribute("data-status", "FAILURE")
        expect(page.locator("#why")).to_have_text("“Pick” failed: closed on nothing (GRASP_MISSED)")
        page.wait_for_function(BRIGHTNESS, arg=80)
        page.keyboard.press("PageDown")
        expect(page.locator("#row-2")).to_contain_text("reaching again")
        expect(page.locator("#phase")).to_have_text("recovering")

        page.click("#row-1")
        expect(page.locator("#row-1 text")).to_have_text(["◇ Fetch +1", "Pick"])
        expect(page.locator("#row-2")).to_have_count(0)
        page.click("#row-1")
        expect(page.locator("#row-2")).to_be_visible()

        page.select_option("#rate", "16")
        page.click("#play")
        expect(page.locator("#phase")).to_have_text("success")
        expect(page.locator("#why")).to_have_text("Referee: all placed.")


def test_a_live_page_can_look_back_while_the_mission_goes_on(page, story):
    with live() as viewer:
        page.goto(viewer.url)
        expect(page.locator("#headline")).to_have_text("No mission yet")
        for pair in story[:-8]:
            viewer.add(*pair)
        expect(page.locator("#headline")).to_contain_text("Place")
        page.mouse.click(*x_of(page, 1))
        expect(page.locator("#headline")).to_contain_text("Pick: reaching")
        expect(page.locator("#stop")).to_be_enabled()
        for pair in story[-8:]:
            viewer.add(*pair)
        expect(page.locator("#stop")).to_be_disabled()
        expect(page.locator("#headline")).to_contain_text("Pick: reaching")
        page.click("#live")
        expect(page.locator("#phase")).to_have_text("success")


def test_the_page_says_when_its_server_is_gone_and_takes_up_the_next_one(page, story, make_tree):
    with live() as viewer:
        for pair in story[:-8]:
            viewer.add(*pair)
        page.goto(viewer.url)
        expect(page.locator("#failures li")).to_have_count(1)
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
    expect(page.locator("#pause")).to_be_disabled()
    with live(urlsplit(viewer.url).port) as viewer:
        viewer.add(5.0, make_tree("RUNNING", "RUNNING:anew", "INVALID"))
        expect(page.locator("#headline")).to_contain_text("anew")
        expect(page.locator("#notice")).to_be_hidden()
        expect(page.locator("#failures li, #map svg")).to_have_count(0)
        expect(page.locator("#pause")).to_be_enabled()


def test_names_and_messages_are_shown_as_text(page, story):
    markup = "<img src=x><b>&amp;"
    with Server(Address(port=0), History(), Orders(), markup) as viewer:
        for time_s, event in story:
            if isinstance(event, Progress):
                rows = tuple(replace(row, name=markup, feedback=markup) for row in event.rows)
                event = replace(event, rows=rows, failure=markup)
            elif isinstance(event, Verdict):
                event = replace(event, reason=markup)
            elif isinstance(event, Snapshot):
                event = replace(event, detections=(Detection(markup, 1.0, Box(0, 0, 9, 9)),))
            viewer.add(time_s, event)
        viewer.warn(markup)
        page.goto(viewer.url)
        for place in ("#title", "#notice", "#why", "#row-2", "#failures", "#timeline"):
            expect(page.locator(place)).to_contain_text(markup)
        assert page.locator("img").count() == 0


@pytest.mark.parametrize("size", [(1280, 640), (1024, 768), (768, 1024)])
def test_every_panel_and_control_is_on_the_screen(page, story, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    with live() as viewer:
        for pair in story:
            viewer.add(*pair)
        page.goto(viewer.url)
        for part in ("#tree svg", "#camera", "#map svg", "#bars", "#table", "#timeline", "#stop"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
