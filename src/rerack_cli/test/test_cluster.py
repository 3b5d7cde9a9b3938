"""A Dask scheduler and two workers, on loopback."""

import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from rerack_bench.sweeps import cluster
from rerack_bench.sweeps.workers import Workers
from rerack_core.errors import InputError

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Cluster:
    def __init__(self, folder):
        self.programs, self._folder, card = [], folder, folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", 0, "--scheduler-file", card)
        self.address = wait_for(lambda: card.exists() and card.read_text())
        self.address = json.loads(self.address)["address"]

    def add_worker(self):
        return self._start("worker", self.address, "--nthreads", 1, "--no-nanny")

    def _start(self, *words):
        command = [sys.executable, "-m", "dask", *map(str, words), *LOOPBACK]
        self.programs.append(subprocess.Popen(command, cwd=self._folder))
        return self.programs[-1]


@pytest.fixture
def dask(tmp_path_factory):
    pytest.importorskip("distributed")
    made = Cluster(tmp_path_factory.mktemp("cluster"))
    yield made
    for program in made.programs:
        program.kill()
        program.wait()


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


def children_of(process):
    lists = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [child for listing in lists for child in listing.read_text().split()]


def kill_when_busy(worker):
    wait_for(lambda: len(children_of(worker)) >= 2)  # the job, and Python's resource tracker
    worker.kill()


def test_missions_equal_the_local_ones_though_a_worker_is_killed(rerack, dask):
    def runs(folder, *where):
        words = "--worlds", 2, "--seed", 212, "-o", folder, *where
        assert rerack("bench", "mission", *words)[1]["worlds"] == 2
        report = json.loads(next(Path(folder).glob("*/report.json")).read_text())
        return [run | {"wall_time_s": None} for run in report["runs"]]

    victim, _ = dask.add_worker(), dask.add_worker()
    with ThreadPoolExecutor(1) as thread:
        killing = thread.submit(kill_when_busy, victim)
        far = runs("far", "--cluster", dask.address)
        killing.result()
    assert far == runs("near", "--jobs", 2)


@pytest.mark.extra
def test_a_sweep_gives_the_local_policies_though_a_worker_is_killed_and_resumes(rerack, dask):
    pytest.importorskip("torch")
    words = "train", "gesture", "--updates", 30, "--seed", 4, "--seeds", 2

    def weights(data):
        return [np.load(run["policy"]) for run in data["runs"]]

    victim, _ = dask.add_worker(), dask.add_worker()
    with ThreadPoolExecutor(1) as thread:
        killing = thread.submit(kill_when_busy, victim)
        _, far = rerack(*words, "--cluster", dask.address, "--run-dir", "far")
        killing.result()
    _, near = rerack(*words, "--jobs", 2)
    assert [run["seed"] for run in far["runs"]] == [4, 5]
    assert far["mae_rad"] == near["mae_rad"] == np.median([run["mae_rad"] for run in far["runs"]])
    assert far["runs"][0]["mae_rad"] != far["runs"][1]["mae_rad"]
    for one, other in zip(weights(far), weights(near), strict=True):
        assert all(np.array_equal(one[name], other[name]) for name in other.files)
    assert b"--updates 30 --seed 5" in weights(far)[1]["header.json"].tobytes()
    assert Path("far/seed5/curve.png").exists()

    dask.scheduler.kill()
    assert rerack(*words, "--jobs", 1, "--run-dir", "far") == (0, far)
    status, complaint = rerack(*words, "--method", "ppo", "--run-dir", "far")
    assert (status, "another command" in complaint) == (2, True)


def test_a_cluster_without_workers_or_with_other_code_is_named(dask, monkeypatch):
    workers = Workers(cluster=dask.address)
    with monkeypatch.context() as patch, pytest.raises(InputError, match="no worker for 0 s"):  # noqa: PT012
        patch.setattr(cluster, "WITHOUT_WORKERS_S", 0)
        list(workers.run(abs, [-1]))
    dask.add_worker()
    assert list(workers.run(abs, [-1])) == [1]
    monkeypatch.setattr(cluster, "code_fingerprint", lambda: "another")
    with pytest.raises(InputError, match="a worker has another Rerack"):
        list(workers.run(abs, [-1]))


def test_a_scheduler_that_dies_ends_the_run(dask):
    worker = dask.add_worker()
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(list, Workers(cluster=dask.address).run(time.sleep, [100]))
        wait_for(lambda: children_of(worker))
        dask.scheduler.kill()
        with pytest.raises(InputError, match="the scheduler is gone"):
            running.result()


def test_an_address_where_nothing_answers_is_named(rerack, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_S", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        status, complaint = rerack("bench", "mission", "--cluster", address)
    assert (status, "no Dask scheduler answers" in complaint) == (2, True)
