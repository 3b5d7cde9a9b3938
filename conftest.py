"""Rules and fixtures for every package's tests."""

import os
import re
import signal
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

SHARED_DATA = Path(os.environ.get("RERACK_DATA", Path(__file__).parent.parent / "shared/data"))
FULL = ("ros", "gazebo", "browser", "extra")
MARKED = re.compile(rf"^pytestmark = .*pytest\.mark\.({'|'.join(FULL)})", re.MULTILINE)

settings.register_profile("rerack", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("rerack")
# A background job ignores Ctrl-C, and so would the processes that the tests start and interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared_data():
    """Other people's files, which are not part of the project."""
    if not SHARED_DATA.is_dir():
        pytest.skip(f"no folder {SHARED_DATA}; RERACK_DATA names another")
    return SHARED_DATA


@pytest.fixture(scope="session")
def hand_folder(shared_data):
    return shared_data / "shadow_hand"


@pytest.fixture(scope="session")
def any_hand(request, tmp_path_factory):
    """For ROS tests, which may not skip: the real hand, or else loose hinges with its names."""
    if SHARED_DATA.is_dir():
        return request.getfixturevalue("hand_folder")
    from rerack_skills.gesture.actuators import NAMES

    driven = {name: name.replace("J0", "J2") for name in NAMES}
    joints = [*driven.values(), *(name.replace("J0", "J1") for name in NAMES if "J0" in name)]
    bodies = "".join(
        f'<body><joint name="lh_{joint}" damping="0.05"/><geom size="0.02" contype="0"/></body>'
        for joint in joints
    )
    servos = "".join(f'<position name="lh_A_{a}" joint="lh_{j}"/>' for a, j in driven.items())
    folder = tmp_path_factory.mktemp("hand")
    (folder / "left_hand.xml").write_text(
        f'<mujoco><option integrator="implicitfast"/><worldbody><body>{bodies}</body></worldbody>'
        f"<actuator>{servos}</actuator></mujoco>"
    )
    return folder


@pytest.fixture(scope="module")
def chromium():
    from rerack_core.errors import MissingPartError
    from rerack_viewer.chromium import headless_chromium

    with ExitStack() as stack:
        try:
            yield stack.enter_context(headless_chromium())
        except MissingPartError as error:
            pytest.skip(str(error))


@pytest.fixture
def page(chromium):
    """A browser's tab. An error in its scripts, or a request to another host, fails the test."""
    from playwright.sync_api import expect

    def check_host(request):
        if not request.url.startswith("http://127.0.0.1:"):
            problems.append(request.url)

    expect.set_options(timeout=60_000)
    tab, problems = chromium.new_page(viewport={"width": 1366, "height": 768}), []
    tab.on("pageerror", problems.append)
    tab.on("request", check_host)
    yield tab
    tab.close()
    assert not problems


def pytest_addoption(parser):
    parser.addoption(
        "--part",
        choices=("full", "light"),
        help=f"only the tests marked {' or '.join(FULL)}, or only the others",
    )


def pytest_collection_modifyitems(config, items):
    if part := config.getoption("part"):
        others = {item for item in items if needs_full_environment(item) != (part == "full")}
        config.hook.pytest_deselected(items=list(others))
        items[:] = [item for item in items if item not in others]


def needs_full_environment(item):
    return any(map(item.get_closest_marker, FULL))


# Old-style wrappers, as Humble's pytest 6.2 knows no others.
@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item):
    report = (yield).get_result()
    if report.skipped and os.environ.get("CI"):
        is_unmarked = "could not import" in str(report.longrepr)  # and so would run in no part
        if is_unmarked or any(map(item.get_closest_marker, ("ros", "gazebo", "browser"))):
            report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report(collector):
    """A module that skips itself on import would otherwise take its tests out unseen."""
    report = (yield).get_result()
    if not report.skipped:
        return
    if collector.config.getoption("part") == "light" and MARKED.search(
        Path(collector.fspath).read_text()
    ):
        report.outcome, report.longrepr, report.result = "passed", None, []  # the full part has it
    elif os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
