"""Timing and reporting that every benchmark shares."""
from __future__ import annotations

import os
import resource
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
BIN = ROOT / "build" / "bin"
SHARED = ROOT.parent / "shared"

Command = Sequence[str | Path]


class Row(NamedTuple):
    """One comparison. It meets its goal if ours / theirs is at most `goal`; None is a figure with no goal."""

    what: str
    ours: float
    peer: str
    theirs: float
    goal: float | None
    unit: str = "ms"
    megabytes: float | None = None  # our peak memory


def best_ms(*jobs: Callable[[], object], rounds: int = 9) -> list[float]:
    """The best time of each job. They take turns, so that a busy machine slows all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[index] = min(best[index], (time.perf_counter() - start) * 1000)
    return best


def run(command: Command, folder: Path, allowed: Sequence[int] = (0,)) -> str:
    """Runs a program in `folder` and returns what it printed."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode not in allowed:
        raise RuntimeError(f"{command} exited with {done.returncode}: {done.stderr}")
    return done.stdout


class Cost(NamedTuple):
    wall_ms: float
    cpu_ms: float
    megabytes: float  # the most that it held


def cost(command: Command, folder: Path, allowed: Sequence[int] = (0,)) -> Cost:
    """What one run of a program took. GNU time starts it, as a child inherits Python's own peak."""
    def children_ms() -> float:
        return 1000 * sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    timed: Command = ["/usr/bin/time", "--quiet", "--format", "%M", "--output", "peak.txt", *command]
    before = children_ms()
    (wall,) = best_ms(lambda: run(timed, folder, allowed), rounds=1)
    return Cost(wall, children_ms() - before, int((folder / "peak.txt").read_text()) / 1024)


def peak_megabytes(command: Command, folder: Path) -> float:
    return cost(command, folder).megabytes


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next((line.partition(": ")[2] for line in lines if line.startswith("model name")), "unknown CPU")
    return f"{model}, {len(os.sched_getaffinity(0))} cores"
