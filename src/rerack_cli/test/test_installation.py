import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.mark.ros
@pytest.mark.timeout(900)
def test_colcon_builds_a_workspace_that_runs(tmp_path):
    if not shutil.which("colcon"):
        pytest.skip("colcon is not installed")

    def shell(script):
        command = ["bash", "-ec", script, "bash", ROOT]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    shell('colcon build --base-paths "$1" --metas "$1/colcon.meta"')
    install, installed = tmp_path / "install", "source install/local_setup.bash; "
    assert shell(installed + "command -v rerack").startswith(str(install))
    assert "run" in shell(installed + "rerack --help")
    assert "red to block 3" in shell(installed + "rerack learn -o policy.json")
    assert shell(installed + "python3 -c 'import rerack_config as c; print(c.ROOT)'").startswith(
        str(install)
    )
    assert "status 2" in shell(
        installed + 'install/rerack_behaviors/lib/rerack_behaviors/tree || echo "status $?"'
    )
    # Everything in a package's folder is needed: textures, tables and trained weights too.
    for manifest in (*ROOT.glob("*/package.xml"), *ROOT.glob("src/*/package.xml")):
        for package in manifest.parent.glob("rerack_*/__init__.py"):
            (copy,) = install.glob(f"*/**/*-packages/{package.parent.name}")
            assert files_in(copy) == files_in(package.parent)


def files_in(folder):
    files = (path.relative_to(folder) for path in folder.rglob("*.*"))
    return {path for path in files if "__pycache__" not in path.parts}  # Numba caches there too
