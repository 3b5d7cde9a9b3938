"""`python -m rerack_bringup.one_interrupt [--after LOCK] COMMAND...` ends a command in order.

With no terminal, Ctrl-C reaches a launch's processes twice, and other projects' nodes die of the
second, or of one that comes while they start. Here the command hears one, and the end that it
was asked for counts as a success, however it went.

With --after, it hears that only once the skills have let go of the file LOCK. They need the arm's
and the gripper's controllers while they put down their load.
"""

import fcntl
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from rerack_ros.programs import ENDING_SIGNALS

PATIENCE_S = 12.0  # longer than parking may take
POLL_S = 0.05
AWAITED = {*ENDING_SIGNALS, signal.SIGCHLD}


def main() -> int:
    """The command's exit status, as a shell gives it, or 0 if it was told to end."""
    words = sys.argv[1:]
    lock, command = (Path(words[1]), words[2:]) if words[0] == "--after" else (None, words)
    signal.pthread_sigmask(signal.SIG_BLOCK, AWAITED)
    if signal.sigpending() & set(ENDING_SIGNALS):
        return 0
    # The kernel must end it if this process is killed.
    child = subprocess.Popen(["setpriv", "--pdeathsig", "KILL", *command], preexec_fn=_set_apart)
    passed_on: set[int] = set()
    while child.poll() is None:
        number = signal.sigwait(AWAITED)
        if number in ENDING_SIGNALS and number not in passed_on:
            deadline_s = time.monotonic() + PATIENCE_S
            while lock and not passed_on and not _is_free(lock) and time.monotonic() < deadline_s:
                time.sleep(POLL_S)
            # The first is always Ctrl-C, on which ROBOTIS's driver folds the arm.
            child.send_signal(number if passed_on else signal.SIGINT)
            passed_on.add(number)
    if passed_on:
        return 0
    return child.returncode if child.returncode >= 0 else 128 - child.returncode


def _set_apart() -> None:
    os.setpgid(0, 0)  # where a terminal's Ctrl-C does not reach it
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, AWAITED)


def _is_free(lock: Path) -> bool:
    with suppress(BlockingIOError), lock.open("a") as file:
        fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        return True
    return False


if __name__ == "__main__":
    sys.exit(main())
