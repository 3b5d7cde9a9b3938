"""Runs many missions, and keeps each result so that an interruption loses none."""

import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from rerack_bench.mission.runs import Case, Run, run_case
from rerack_bench.sweeps.fingerprint import code_fingerprint
from rerack_bench.sweeps.workers import Workers
from rerack_core.files import FileKind, make_folder, replacing

FORMAT_VERSION = 1
RESULTS_FILE = FileKind.starting("a benchmark's result", rb'\{\s*"version": \d+,\s*"(worlds|case)"')


@contextmanager
def finished_runs(cases: list[Case], folder: Path, workers: Workers) -> Iterator[list[Run]]:
    """Yield a run for each case. The kept results are removed when the block ends without error."""
    kept = make_folder(folder / f"unfinished-{code_fingerprint()}", "--output")
    runs = {run.case: run for run in map(_load, kept.glob("[0-9]*.json"))}
    if runs:
        print(f"Resuming after {len(runs)} finished runs.", file=sys.stderr)
    for run in workers.run(run_case, [case for case in cases if case not in runs]):
        runs[run.case] = run
        with replacing(kept / f"{run.case.seed}.json", RESULTS_FILE) as scratch:
            scratch.write_text(json.dumps({"version": FORMAT_VERSION, **asdict(run)}))
        word = "success" if run.success else f"FAILURE: {run.reason}"
        print(f"[{len(runs)}/{len(cases)}] seed {run.case.seed}: {word}", file=sys.stderr)
    yield [runs[case] for case in cases]
    shutil.rmtree(kept)


def _load(path: Path) -> Run:
    fields = json.loads(path.read_bytes())
    del fields["version"]
    return Run(**{**fields, "case": Case(**fields["case"])})
