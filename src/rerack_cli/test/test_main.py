import subprocess
import sys


def test_listing_the_commands_imports_nothing_heavy():
    script = "import sys, rerack_cli.main as main; main.build_parser(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "rerack_cli.commands.pack" in loaded
    assert not {"numpy", "torch", "mujoco", "rclpy"} & set(loaded)


def test_a_plan_is_printed_without_numpy(rerack):
    rerack("learn", "-o", "p.json")
    script = "import sys, rerack_cli.main as m; m.main(['plan', 'p.json']); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "red to block 3" in printed
    assert "numpy" not in printed.split()
