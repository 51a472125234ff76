"""`seam find` beside inflating the world's chunks, and choosing a port's margin beside reading its chunks."""
from __future__ import annotations

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from bench_survey import EVERYWHERE
from harness import BIN, SHARED, Command, Row, best_ms, run

WORLDS = SHARED / "worlds"
PORTS = (("base-1.9", "snow-1.18", "160,-272,255,-177"), ("taiga-1.17", "coast-1.21", "-16,112,63,191"),
         ("rivers-1.18", "mountains-1.19", "-144,-80,143,159"))


def stage_ms(command: Command, folder: Path) -> dict[str, float]:
    """The best time of each stage, as --verbose logs them."""
    best: dict[str, float] = {}
    for _ in range(9):
        log = subprocess.run([*command, "--verbose"], cwd=folder, capture_output=True, text=True, check=True)
        for stage, taken in re.findall(r"(\w+): ([\d.]+) ms", log.stderr):
            best[stage] = min(best.get(stage, float("inf")), float(taken))
    return best


def measure(folder: Path) -> Iterator[Row]:
    if not WORLDS.exists():
        print(f"the port's benchmark needs {WORLDS}", file=sys.stderr)
        return
    for world in sorted(path for path in WORLDS.iterdir() if path.is_dir()):
        ours, floor = best_ms(lambda: run([BIN / "seam", "find", world, "--threads", "1", "--json"], folder),
                              lambda: run([BIN / "inflate_chunks", world, EVERYWHERE], folder))
        yield Row(f"seam find, {world.name}", ours, "inflating its chunks", floor, 2.0)
    for old, new, box in PORTS:
        stages = stage_ms([BIN / "seam", "port", WORLDS / old, WORLDS / new, "--keep-box", box, "--no-fold",
                           "--dry-run", "--threads", "1"], folder)
        yield Row(f"choosing a margin, {old} into {new}", stages["margin"],
                  "reading its chunks", stages["read"], 1.0)
