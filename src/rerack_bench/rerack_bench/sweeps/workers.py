"""Runs independent jobs on this machine's cores or on a Dask cluster."""

import argparse
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import as_completed
from dataclasses import dataclass

from rerack_bench.sweeps.cluster import run_on_cluster
from rerack_bench.sweeps.pool import ONE_THREAD, Done, Job, processes


@dataclass(frozen=True)
class Workers:
    """Where jobs run."""

    count: int = 1
    cluster: str | None = None  # a Dask scheduler's address; the count is then the cluster's

    @classmethod
    def of(cls, args: argparse.Namespace, cores_a_job: int = 1) -> "Workers":
        """From --jobs and --cluster."""
        return cls(args.jobs or max(1, (os.cpu_count() or 1) // cores_a_job), args.cluster)

    def run(self, work: Callable[[Job], Done], jobs: Sequence[Job]) -> Iterator[Done]:
        """Yield each result as it comes. `work` is a function at the top of its module."""
        if self.cluster:
            yield from run_on_cluster(self.cluster, work, jobs)
        elif self.count == 1:
            yield from map(work, jobs)
        else:
            os.environ.update(ONE_THREAD)
            with processes(self.count) as pool:
                for future in as_completed([pool.submit(work, job) for job in jobs]):
                    yield future.result()
