"""How survey, preview and fold grow with the band, and with a second thread, in a world tiled from a real one."""
from __future__ import annotations

import json
import math
import os
import shutil
import struct
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean

from harness import BIN, SHARED, Command, Cost, Row, best_ms, cost, run

SOURCE = SHARED / "worlds" / "mountains-1.19" / "region"
FIRST_CHUNK, CHUNKS = -8, 15  # a square of finished chunks in it, with no structure at the surface
SECTOR, REGION, BAND = 4096, 512, 160
ROUNDS = 3
ALIKE = 1.1  # runs of one command differ by a tenth
Box = tuple[int, int, int, int]

USUAL: list[Box] = [(192, 192, 287, 287)]
LARGER: dict[str, list[Box]] = {
    "a base of ten times the band": [(192, 192, 2335, 2335)],
    "100 bases": [(192 + x, 192 + z, 287 + x, 287 + z) for x in range(0, 5120, 512) for z in range(0, 5120, 512)],
    "a frontier 20,000 long": [(192, 192, 20191, 287)],
    "two bases 100,000 apart": [*USUAL, (100_544, 192, 100_639, 287)],
}


def stored_record(x: int, z: int) -> bytes:
    region = (SOURCE / f"r.{x >> 5}.{z >> 5}.mca").read_bytes()
    (entry,) = struct.unpack_from(">I", region, 4 * (x % 32 + z % 32 * 32))
    return region[(entry >> 8) * SECTOR:][:entry % 256 * SECTOR].ljust(entry % 256 * SECTOR, b"\0")


def tiled_region() -> bytes:
    records = {(x, z): stored_record(FIRST_CHUNK + x, FIRST_CHUNK + z) for x in range(CHUNKS) for z in range(CHUNKS)}
    region = bytearray(2 * SECTOR)
    for index in range(1024):
        record = records[index % 32 % CHUNKS, index // 32 % CHUNKS]
        struct.pack_into(">I", region, 4 * index, len(region) // SECTOR << 8 | len(record) // SECTOR)
        region += record
    return bytes(region)


def make_world(folder: Path, bases: list[Box], name: str = "world") -> None:
    """Every region is a link to one file, which a fold replaces and does not write to."""
    shutil.rmtree(folder / name, ignore_errors=True)
    (folder / name / "region").mkdir(parents=True)
    regions = {(x, z) for x0, z0, x1, z1 in bases
               for x in range((x0 - BAND) // REGION, (x1 + BAND) // REGION + 1)
               for z in range((z0 - BAND) // REGION, (z1 + BAND) // REGION + 1)}
    for x, z in regions:
        os.link(folder / "tile.mca", folder / name / "region" / f"r.{x}.{z}.mca")


def band_columns(bases: list[Box]) -> float:
    return sum(2 * BAND * (x1 - x0 + z1 - z0 + 2) + math.pi * BAND**2 for x0, z0, x1, z1 in bases)


def changed_columns(folder: Path) -> int:
    """Those of the chunks that the fold has written."""
    (job,) = json.loads(run([BIN / "seam", "history", "world", "--json"], folder))["jobs"]
    return 256 * int(job["chunks"])


def commands(bases: list[Box]) -> dict[str, Command]:
    keep = [word for base in bases for word in ("--keep-box", ",".join(map(str, base)))]
    return {"survey": [BIN / "seam", "survey", "world", *keep, "-o", "land.survey", "--quiet"],
            "preview": [BIN / "seamPreview", "land.survey", "--quiet"],
            "fold": [BIN / "seam", "fold", "world", *keep, "--name", "bench", "--quiet"]}


class Work:
    """The commands on one set of bases, and what their runs have cost so far."""

    def __init__(self, bases: list[Box]) -> None:
        self.bases = bases
        self.costs: dict[str, list[Cost]] = {name: [] for name in commands(bases)}
        self.columns = {"band": band_columns(bases)}

    def run(self, folder: Path) -> None:
        make_world(folder, self.bases)
        for name, command in commands(self.bases).items():
            self.costs[name].append(cost([*command, "--threads", "1"], folder))
        self.columns["changed"] = changed_columns(folder)

    def nanoseconds(self, name: str, unit: str) -> float:
        """The mean, as only a short run can fit into a moment when the machine is quiet."""
        return fmean(used.cpu_ms for used in self.costs[name]) * 1e6 / self.columns[unit]

    def peak_bytes(self, name: str, unit: str) -> float:
        return max(used.megabytes for used in self.costs[name]) * 2**20 / self.columns[unit]


def growth_rows(what: str, folder: Path) -> Iterator[Row]:
    usual, larger = Work(USUAL), Work(LARGER[what])
    for _ in range(ROUNDS):
        for work in (usual, usual, larger, usual, usual):
            work.run(folder)
    for name in usual.costs:
        # Much of a small base's band is corners that the ring does not reach, and that a fold only reads.
        unit = "changed" if name == "fold" else "band"
        yield Row(f"{name}, {what}: time a {unit} column", larger.nanoseconds(name, unit),
                  "a usual base", usual.nanoseconds(name, unit), ALIKE, "ns")
        yield Row(f"{name}, {what}: memory a {unit} column", larger.peak_bytes(name, unit),
                  "a usual base", usual.peak_bytes(name, unit), ALIKE, "B")


def run_pair(command: Command, folder: Path) -> None:
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(run, [command] * 2, [folder] * 2))


def thread_rows(folder: Path) -> Iterator[Row]:
    bases = LARGER["a base of ten times the band"]
    make_world(folder, bases)
    for name, command in commands(bases).items():
        # No commit and next to no picture, as syncs and PNG encoding are not what is measured.
        rest = {"preview": ["--bare", "--scale", "0.25"], "fold": ["--dry-run"]}.get(name, [])
        alone = [*command, *rest, "--threads", "1"]
        two, one, pair = best_ms(lambda: run([*command, *rest, "--threads", "2"], folder),
                                 lambda: run(alone, folder), lambda: run_pair(alone, folder), rounds=5)
        yield Row(f"{name}, ten times the band, two threads", two, "one thread", one, 1 / 1.7)
        # What the machine's second core is worth, with nothing shared.
        yield Row(f"{name}, half of two one-thread runs at once", pair / 2, "one thread", one, None)


def measure(folder: Path) -> Iterator[Row]:
    if not SOURCE.exists():
        print(f"the benchmark of scale needs {SOURCE}", file=sys.stderr)
        return
    (folder / "tile.mca").write_bytes(tiled_region())
    for what in LARGER:
        yield from growth_rows(what, folder)
    yield from thread_rows(folder)
