"""`python -m rerack_bringup.outlast LOCK COMMAND...` runs a command that ends after the skills.

Ctrl-C reaches all of a launch's processes at once. But the skills, which hold a lock on the file
LOCK, need the arm's and the gripper's controllers while they put down their load.
"""

import fcntl
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from rerack_ros.programs import ENDING_SIGNALS

PATIENCE_S = 12.0  # longer than parking may take
POLL_S = 0.05


def main() -> int:
    """The command's exit status, as a shell gives it."""
    lock, *command = sys.argv[1:]
    signalled_s: list[float] = []
    for number in ENDING_SIGNALS:
        signal.signal(number, lambda *_: signalled_s.append(time.monotonic()))
    signal.pthread_sigmask(signal.SIG_UNBLOCK, ENDING_SIGNALS)
    if signalled_s:
        return 0
    # In a session of its own it hears no terminal, so the kernel must end it if this is killed.
    child = subprocess.Popen(["setpriv", "--pdeathsig", "INT", *command], start_new_session=True)
    has_passed_on = False
    while child.poll() is None:
        time.sleep(POLL_S)
        if signalled_s and not has_passed_on:
            has_passed_on = time.monotonic() > signalled_s[0] + PATIENCE_S or _is_free(Path(lock))
            if has_passed_on:
                child.send_signal(signal.SIGINT)
    return child.returncode if child.returncode >= 0 else 128 - child.returncode


def _is_free(lock: Path) -> bool:
    with suppress(BlockingIOError), lock.open("a") as file:
        fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        return True
    return False


if __name__ == "__main__":
    sys.exit(main())
