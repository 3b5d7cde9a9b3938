"""Rules and fixtures for every package's tests."""

import os
import signal
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("rerack", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("rerack")
# A background job ignores Ctrl-C, and so would the processes that the tests start and interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared_data():
    """Other people's files, which are not part of the project."""
    folder = Path(os.environ.get("RERACK_DATA", Path(__file__).parent.parent / "shared/data"))
    if not folder.is_dir():
        pytest.skip(f"no folder {folder}; RERACK_DATA names another")
    return folder


@pytest.fixture(scope="session")
def hand_folder(shared_data):
    return shared_data / "shadow_hand"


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


# Old-style wrappers, as Humble's pytest 6.2 knows no others.
@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item):
    report = (yield).get_result()
    must_run = any(map(item.get_closest_marker, ("ros", "gazebo", "browser")))
    if report.skipped and must_run and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report():
    # A module that skips itself on import would otherwise take its tests out unseen.
    report = (yield).get_result()
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
