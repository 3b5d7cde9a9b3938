import subprocess
import sys


def test_listing_the_commands_imports_nothing_heavy():
    script = "import sys, rerack_cli.main as main; main.build_parser(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "rerack_cli.evaluators.gesture" in loaded
    assert not {"numpy", "torch", "mujoco", "rclpy"} & set(loaded)
