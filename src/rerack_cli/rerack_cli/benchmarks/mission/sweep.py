"""Runs many missions over the cores, and keeps each result so that an interruption loses none."""

import hashlib
import importlib
import json
import multiprocessing
import os
import shutil
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from rerack_cli.benchmarks.mission.runs import Case, Run, run_case
from rerack_core.errors import InputError
from rerack_core.files import replacing

FORMAT_VERSION = 1
MEASURED = ("rerack_behaviors", "rerack_config", "rerack_core", "rerack_sim", "rerack_skills")
# With a mission on every core, the libraries' own threads would only get in each other's way.
ONE_THREAD = {
    "LP_NUM_THREADS": "0",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
}


@contextmanager
def finished_runs(cases: list[Case], folder: Path, jobs: int) -> Iterator[list[Run]]:
    """Yield a run for each case. The kept results are removed when the block ends without error."""
    kept = folder / f"unfinished-{_code_digest()}"
    try:
        kept.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}. Name another with --output.") from error
    runs = {run.case: run for run in map(_load, kept.glob("[0-9]*.json"))}
    if runs:
        print(f"Resuming after {len(runs)} finished runs.", file=sys.stderr)
    for run in _run_all([case for case in cases if case not in runs], jobs):
        runs[run.case] = run
        with replacing(kept / f"{run.case.seed}.json") as scratch:
            scratch.write_text(json.dumps({"version": FORMAT_VERSION, **asdict(run)}))
        word = "success" if run.success else f"FAILURE: {run.reason}"
        print(f"[{len(runs)}/{len(cases)}] seed {run.case.seed}: {word}", file=sys.stderr)
    yield [runs[case] for case in cases]
    shutil.rmtree(kept)


def _run_all(cases: list[Case], jobs: int) -> Iterator[Run]:
    if jobs == 1:
        yield from map(run_case, cases)
        return
    os.environ.update(ONE_THREAD)
    context = multiprocessing.get_context("spawn")
    # Only this process hears Ctrl-C. It then ends the workers.
    with ProcessPoolExecutor(jobs, context, initializer=_defer_to_parent) as pool:
        try:
            for future in as_completed([pool.submit(run_case, case) for case in cases]):
                yield future.result()
        finally:
            workers = multiprocessing.active_children()
            pool.shutdown(wait=False, cancel_futures=True)
            for worker in workers:
                worker.terminate()


def _defer_to_parent() -> None:
    def end_with_parent() -> None:  # which cannot end its workers if it is killed
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _load(path: Path) -> Run:
    fields = json.loads(path.read_bytes())
    del fields["version"]
    return Run(**{**fields, "case": Case(**fields["case"])})


def _code_digest() -> str:
    """Runs kept from other code or settings must not be mixed with these."""
    digest = hashlib.sha256(str(FORMAT_VERSION).encode())
    for package in MEASURED:
        for path in sorted(Path(importlib.import_module(package).__path__[0]).rglob("*.*")):
            if path.suffix != ".pyc":
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
