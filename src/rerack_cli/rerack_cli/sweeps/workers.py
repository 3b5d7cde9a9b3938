"""Runs independent jobs on this machine's cores or on a Dask cluster."""

import argparse
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Workers:
    count: int = 1
    cluster: str | None = None  # a Dask scheduler's address; the count is then the cluster's

    @classmethod
    def of(cls, args: argparse.Namespace, cores_a_job: int = 1) -> "Workers":
        return cls(args.jobs or max(1, (os.cpu_count() or 1) // cores_a_job), args.cluster)

    def run(self, work: Callable[[Job], Done], jobs: Sequence[Job]) -> Iterator[Done]:
        """Yield each result as it comes. `work` is a function at the top of its module."""
        if self.cluster:
            from rerack_cli.sweeps.cluster import run_on_cluster

            yield from run_on_cluster(self.cluster, work, jobs)
        elif self.count == 1:
            yield from map(work, jobs)
        else:
            os.environ.update(ONE_THREAD)
            with processes(self.count) as pool:
                for future in as_completed([pool.submit(work, job) for job in jobs]):
                    yield future.result()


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
