import re
import subprocess
import sys
import time

import pytest

SMALL = """
robot: {x: 0, y: 0, yaw: 0}
dumbbells: [{color: pink, x: 0.7, y: 0}]
blocks: [{label: 5, x: 2.2, y: 0.9, yaw: 0}]
goal: {pink: 5}
"""


class Program(subprocess.Popen):
    def __init__(self, folder, name, words):
        self._out, self._err = folder / f"{name}.out", folder / f"{name}.err"
        with self._out.open("w") as out, self._err.open("w") as err:
            super().__init__([sys.executable, "-m", *map(str, words)], stdout=out, stderr=err)

    def output(self):
        return self._out.read_text()

    def said(self, pattern):
        deadline = time.monotonic() + 120
        while True:
            has_ended, text = self.poll() is not None, self._err.read_text() + self.output()
            if found := re.search(pattern, text):
                return found[0]
            assert not has_ended, text
            assert time.monotonic() < deadline, text
            time.sleep(0.05)

    def url(self):
        return self.said(r"http://127\.0\.0\.1:\d+/")


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts a Python module as a process with no screen, in a folder that has small.yaml."""
    monkeypatch.chdir(tmp_path)
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "small.yaml").write_text(SMALL)
    programs = []

    def start(*words):
        programs.append(Program(tmp_path, len(programs), words))
        return programs[-1]

    yield start
    for program in programs:
        program.kill()
        program.wait()
