"""Timing whole processes, for the benchmarks."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(*command, repeats=1, cwd=None, **environment):
    """The wall time and peak memory of a command, from the quickest of some runs."""
    environment = os.environ | {name: str(value) for name, value in environment.items()}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"
    costs = []
    for _ in range(repeats):
        with tempfile.TemporaryFile("w+") as errors:
            start = time.perf_counter()
            process = subprocess.Popen(
                list(map(str, command)), cwd=cwd, env=environment, stdout=subprocess.DEVNULL, stderr=errors
            )
            _, status, usage = os.wait4(process.pid, 0)
            costs.append(Cost(time.perf_counter() - start, usage.ru_maxrss / 1024))
            errors.seek(0)
            if status:
                sys.exit(f"{' '.join(map(str, command))} failed:\n{errors.read()}")
    return min(costs)


def print_row(*cells):
    """One row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_head(*titles):
    print_row(*titles)
    print_row(*["---"] * len(titles))
