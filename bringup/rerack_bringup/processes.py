"""Child processes that never outlive their parent."""

import ctypes
import os
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

PR_SET_PDEATHSIG = 1
GRACE_S = 2.0


class Processes:
    """A context manager. Each child's output goes to NAME.log in `folder`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._children: dict[str, subprocess.Popen[bytes]] = {}

    def __enter__(self) -> "Processes":
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._ask_to_end()
        finally:  # also on a second Ctrl-C
            for child in self._children.values():
                with suppress(ProcessLookupError):
                    os.killpg(child.pid, signal.SIGKILL)
                child.wait()

    def start(self, name: str, command: Sequence[str], niceness: int = 0) -> None:
        """Run a command in a process group of its own."""
        prctl, parent = ctypes.CDLL(None).prctl, os.getpid()

        def prepare() -> None:
            # The kernel ends the child if this process is killed and cannot do so itself.
            prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
            if os.getppid() != parent:
                os._exit(1)
            os.setpgid(0, 0)  # a terminal's Ctrl-C then reaches only the parent
            os.nice(niceness)

        with (self._folder / f"{name}.log").open("wb") as log:
            self._children[name] = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, preexec_fn=prepare
            )

    def ended(self) -> dict[str, int]:
        """Exit statuses by name; a signal's is negative."""
        statuses = {name: child.poll() for name, child in self._children.items()}
        return {name: status for name, status in statuses.items() if status is not None}

    def output(self, name: str) -> str:
        """All that a child has printed."""
        return (self._folder / f"{name}.log").read_text(errors="replace")

    def _ask_to_end(self) -> None:
        for child in self._children.values():
            child.send_signal(signal.SIGINT)
        deadline = time.monotonic() + GRACE_S
        for child in self._children.values():
            with suppress(subprocess.TimeoutExpired):
                child.wait(max(0.0, deadline - time.monotonic()))
