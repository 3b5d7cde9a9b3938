from pathlib import Path

import pytest

import rerack

SMALL = """
robot: {x: 0, y: 0, yaw: 0}
dumbbells: [{color: pink, x: 0.7, y: 0}]
blocks: [{label: 5, x: 2.2, y: 0.9, yaw: 0}]
goal: {pink: 5}
"""


@pytest.fixture
def small(tmp_path, monkeypatch):
    """A world of one dumbbell, as small.yaml in the working folder."""
    monkeypatch.chdir(tmp_path)
    Path("small.yaml").write_text(SMALL)
    return rerack.load_scenario("small.yaml")


@pytest.fixture
def examples():
    return Path(__file__).parents[3] / "examples"
