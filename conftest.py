"""Rules and fixtures for every package's tests."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("rerack", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("rerack")


@pytest.fixture(scope="session")
def shared_data():
    """Other people's files, which are not part of the project."""
    folder = Path(os.environ.get("RERACK_DATA", Path(__file__).parent.parent / "shared/data"))
    if not folder.is_dir():
        pytest.skip(f"no folder {folder}; RERACK_DATA names another")
    return folder


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    needs_ros = item.get_closest_marker("ros") or item.get_closest_marker("gazebo")
    if report.skipped and needs_ros and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    # A module that skips itself on import would otherwise take its tests out unseen.
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report
