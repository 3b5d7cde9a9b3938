import pytest

from rerack_bench.everything.feature import MODULE_OF, feature_named
from rerack_bench.everything.table import as_table
from rerack_bench.everything.timing import Timing


def test_every_feature_has_a_baseline_or_python_work_that_gives_real_time():
    for name in MODULE_OF:
        feature = feature_named(name)
        assert ("baseline" in feature.ways) == (feature.baseline != "real time")
        assert {"baseline", "python"} & set(feature.ways)


def test_bench_alone_times_both_sizes_through_each_interface(rerack):
    status, data = rerack("bench", "--feature", "plan", "--seed", 3)
    [plan] = data["features"]
    assert (status, plan["sizes"], plan["not_run"]) == (0, [600, 6000], {})
    for figures in (plan["seconds"], plan["peak_mb"]):
        counts = {way: sum(value > 0 for value in values) for way, values in figures.items()}
        assert counts == {"command": 2, "python": 2, "baseline": 2}


@pytest.mark.ros
def test_an_action_is_timed_beside_real_time(rerack, any_hand):
    pytest.importorskip("rclpy")
    ways = "--interface", "python", "--interface", "ros"
    [gesture] = rerack("bench", "--feature", "gesture", "--hand", any_hand, *ways)[1]["features"]
    assert set(gesture["seconds"]) == {"python", "ros", "baseline"}
    assert gesture["seconds"]["baseline"][1] == pytest.approx(20, rel=0.1)  # a second a sign


def test_the_table_sets_each_interface_against_the_baseline_on_the_large_input():
    seconds = {"python": [0.002, 0.5], "baseline": [1.0, 12.0]}
    peaks = {"python": [30, 40], "baseline": [None, None]}
    text = as_table([Timing("pack", "boxes", [3, 30], "a rule", seconds, peaks, {"ros": "no ROS"})])
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines()]
    assert rows[2] == ["pack: 3 and 30 boxes", "python", "2 ms", "500 ms", "40 MB", "24"]
    assert rows[3] == ["", "a rule", "1 s", "12 s", "", ""]
    assert text.endswith("Not run: pack, ros: no ROS")
