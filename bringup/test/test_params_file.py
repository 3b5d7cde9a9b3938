import pytest
import yaml

from rerack_bringup.graph import RosNode
from rerack_bringup.params_file import ParamsFile
from rerack_core.errors import InputError

VALUES = "{ros__parameters: {scan_timeout_s: 1}}"


def read(folder, text, namespace="/robot1"):
    (folder / "mine.yaml").write_text(text)
    return ParamsFile(folder / "mine.yaml", namespace)


@pytest.mark.parametrize(
    "text",
    [
        f"watchdog: {VALUES}",
        f"/watchdog: {VALUES}",
        f"/robot1/watchdog: {VALUES}",
        f"/**/watchdog: {VALUES}",
        f"robot1: {{watchdog: {VALUES}}}",
    ],
)
def test_a_node_is_found_with_or_without_its_namespace(tmp_path, text):
    written = yaml.safe_load(read(tmp_path, text).write(tmp_path).read_text())
    assert repr(written) == "{'/robot1/watchdog': {'ros__parameters': {'scan_timeout_s': 1.0}}}"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("watchdog: {scan_timeout_s: 1.0}", "ros__parameters"),
        ("watchdog: {ros__parameters: {scan_timeout: 1.0}}", "unknown parameter"),
        ("watchdog: {ros__parameters: {scan_timeout_s: soon}}", "Give one like 0.45"),
        ("watchdog: {ros__parameters: {scan_timeout_s: -1}}", "above 0"),
        (f"Watchdog: {VALUES}", "Write watchdog"),
        ("watchdog: [", "not valid YAML"),
        ("a: &a {b: *a}", "not a parameter file"),
    ],
)
def test_what_ros_would_ignore_is_refused(tmp_path, text, words):
    with pytest.raises(InputError, match=words):
        read(tmp_path, text)


@pytest.mark.parametrize("name", ["tree", "/**"])
def test_it_cannot_start_a_robot_that_the_launch_keeps_waiting(tmp_path, name):
    file = read(tmp_path, f"{name}: {{ros__parameters: {{autostart: true}}}}")
    with pytest.raises(InputError, match="the launch sets this"):
        file.check_against(RosNode.ours("tree", "rerack_behaviors.ros_node", autostart=False))
