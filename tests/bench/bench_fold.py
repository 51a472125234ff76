"""`seam fold` on real worlds, one thread, beside inflating and deflating the chunks that it changes."""
from __future__ import annotations

import csv
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import BIN, SHARED, Command, Row, cost, run

ROUNDS = 15


def beside_floor(name: str, box: str, folder: Path) -> Row:
    world = SHARED / "worlds" / name
    fold: Command = [BIN / "seam", "fold", "world", "--keep-box", box, "--name", "a", "--threads", "1"]
    ours, floors, chunks = [], [], ""
    for _ in range(ROUNDS):
        run(["cp", "-rL", "--no-preserve=mode", world, "world"], folder)
        ours.append(cost(fold, folder).cpu_ms)  # which leaves out waiting for the disk to sync
        chunks, floor = run([BIN / "recompress_chunks", world, "world"], folder).split()
        floors.append(float(floor))
        shutil.rmtree(folder / "world")
    peer = f"inflating and deflating its {chunks} chunks"
    return Row(f"seam fold, {name} (CPU)", min(ours), peer, min(floors), 3.0)


def measure(folder: Path) -> Iterator[Row]:
    sources = SHARED / "worlds" / "SOURCES.tsv"
    if not sources.exists():
        print(f"the fold's benchmark needs {sources}", file=sys.stderr)
        return
    for row in csv.DictReader(sources.read_text().splitlines(), delimiter="\t"):
        yield beside_floor(row["name"], row["base_box"], folder)
