"""create.py LISTS PREFIX: install the first folder's conda.txt and pip.txt into the second."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

import rattler


async def install_conda_packages(lists: Path, prefix: Path) -> None:
    lines = (lists / "conda.txt").read_text().splitlines()
    specs = [line for line in lines if line and not line.startswith("#")]
    records = await rattler.solve(
        ["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, target_prefix=prefix, show_progress=sys.stderr.isatty())


def relocate_ros_wheels(prefix: Path) -> None:
    """The wheels' CMake files name the include folders of the machine that built them."""
    (python_include,) = prefix.glob("include/python3.*")
    numpy_include = prefix / "lib" / python_include.name / "site-packages/numpy/core/include"
    for path in prefix.glob("share/**/*.cmake"):
        text = path.read_text(errors="surrogateescape")
        if "/opt/python/" in text:
            text = re.sub(r'/opt/python/[^";]*/numpy/_?core/include', str(numpy_include), text)
            text = re.sub(r'/opt/python/[^";]*/include/python3\.\d+', str(python_include), text)
            path.write_text(text, errors="surrogateescape")


def main() -> None:
    lists, prefix = map(Path, sys.argv[1:])
    asyncio.run(install_conda_packages(lists, prefix))
    pip = [prefix / "bin/python", "-m", "pip", "install", "--quiet"]
    subprocess.run([*pip, "--requirement", lists / "pip.txt"], check=True)
    relocate_ros_wheels(prefix)


if __name__ == "__main__":
    main()
