"""Hands jobs to a Dask cluster. The scheduler gives a lost worker's jobs to the others."""

import multiprocessing
import os
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from functools import partial

from rerack_bench.sweeps.fingerprint import code_fingerprint
from rerack_bench.sweeps.pool import ONE_THREAD, Done, Job, processes
from rerack_core.errors import InputError, require_extra

CONNECT_S = 10
POLL_S = 1.0
WITHOUT_WORKERS_S = 120
AGAIN = "Finished runs are kept, so the same command carries on."


def run_on_cluster(
    address: str, work: Callable[[Job], Done], jobs: Sequence[Job]
) -> Iterator[Done]:
    """Raises InputError."""
    require_extra("cluster", "--cluster")
    import distributed

    try:
        client = distributed.Client(address, timeout=CONNECT_S, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"--cluster {address}: no Dask scheduler answers ({error}). Start one with "
            "'dask scheduler', and give the address that it prints."
        ) from error
    with client:
        pool, task = client.get_executor(pure=False), partial(_apart, code_fingerprint(), work)
        pending, staffed_s = {pool.submit(task, job) for job in jobs}, time.monotonic()
        try:
            while pending:
                done, pending = futures.wait(pending, POLL_S, futures.FIRST_COMPLETED)
                yield from (future.result() for future in done)
                if client.status != "running":
                    raise futures.CancelledError
                if done or client.nthreads():
                    staffed_s = time.monotonic()
                elif time.monotonic() > staffed_s + WITHOUT_WORKERS_S:
                    raise InputError(
                        f"--cluster {address}: no worker for {WITHOUT_WORKERS_S} s. Start one "
                        f"with 'dask worker {address}'. {AGAIN}"
                    )
        except (futures.CancelledError, distributed.comm.CommClosedError) as error:
            raise InputError(f"--cluster {address}: the scheduler is gone. {AGAIN}") from error
        except distributed.KilledWorker as error:
            raise InputError(f"--cluster {address}: workers keep dying. {AGAIN}") from error


def _apart(fingerprint: str, work: Callable[[Job], Done], job: Job) -> Done:
    """A worker's threads would share random generators and OpenGL, so each job gets a process."""
    multiprocessing.current_process().daemon = False  # as Dask starts it, it may have no children
    if code_fingerprint() != fingerprint:
        raise InputError("--cluster: a worker has another Rerack. Install the same one on each.")
    os.environ.update(ONE_THREAD)
    with processes(1) as pool:
        return pool.submit(work, job).result()
