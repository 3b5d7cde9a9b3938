"""A pool of processes on this machine, none of which outlives its parent."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import TypeVar

Job = TypeVar("Job")
Done = TypeVar("Done")
# With a job on every core, the libraries' own threads would only get in each other's way.
ONE_THREAD = {
    "LP_NUM_THREADS": "0",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
}


@contextmanager
def processes(count: int) -> Iterator[Executor]:
    """Only this process hears Ctrl-C. The others end with it, or with an error in the block."""
    context = multiprocessing.get_context("spawn")
    listening, holding = context.Pipe(duplex=False)
    with ProcessPoolExecutor(count, context, _end_with, (listening,)) as pool, listening:
        try:
            yield pool
        except BaseException:
            holding.close()
            raise
    holding.close()


def _end_with(pipe: Connection) -> None:
    def watch() -> None:
        pipe.poll(None)  # nothing is ever sent, so this returns when the other end closes
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
