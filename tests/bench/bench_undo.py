"""`seam undo` beside its fold, one thread, with and without the game having saved since."""
from __future__ import annotations

import csv
import shutil
import struct
import sys
import time
import zlib
from collections.abc import Iterator
from pathlib import Path

from harness import BIN, SHARED, Row, run

SECTOR = 4096
ROUNDS = 3
CLOCK = b"\x04\x00\x0aLastUpdate"


def save_again(region: Path) -> None:
    """Moves each chunk's clock on, as the game does, so that the undo has to merge every one."""
    old = region.read_bytes()
    new = bytearray(2 * SECTOR)
    for entry in range(0, min(SECTOR, len(old)), 4):
        start = (struct.unpack_from(">I", old, entry)[0] >> 8) * SECTOR
        if start == 0:
            continue
        plain = bytearray(zlib.decompress(old[start + 5:start + 4 + struct.unpack_from(">I", old, start)[0]]))
        if CLOCK in plain:
            plain[plain.index(CLOCK) + len(CLOCK) + 7] ^= 1
        packed = zlib.compress(plain, 1)
        record = struct.pack(">IB", len(packed) + 1, 2) + packed
        record += bytes(-len(record) % SECTOR)
        struct.pack_into(">I", new, entry, len(new) // SECTOR << 8 | len(record) // SECTOR)
        new += record
    region.write_bytes(new)


def fold_and_undo_ms(name: str, box: str, played: bool, folder: Path) -> tuple[float, float]:
    def timed(*words: str) -> float:
        start = time.perf_counter()
        run([BIN / "seam", *words, "--threads", "1", "--quiet"], folder)
        return (time.perf_counter() - start) * 1000

    run(["cp", "-r", "--no-preserve=mode", SHARED / "worlds" / name, "world"], folder)
    fold = timed("fold", "world", "--keep-box", box, "--name", "bench")
    for region in (folder / "world").glob("**/region/*.mca") if played else ():
        save_again(region)
    undo = timed("undo", "world", "bench")
    shutil.rmtree(folder / "world")
    return fold, undo


def measure(folder: Path) -> Iterator[Row]:
    sources = SHARED / "worlds" / "SOURCES.tsv"
    if not sources.exists():
        print(f"the undo's benchmark needs {sources}", file=sys.stderr)
        return
    for row in csv.DictReader(sources.read_text().splitlines(), delimiter="\t"):
        for played in (False, True):
            times = [fold_and_undo_ms(row["name"], row["base_box"], played, folder) for _ in range(ROUNDS)]
            fold, undo = min(pair[0] for pair in times), min(pair[1] for pair in times)
            what = f"seam undo{', every chunk saved since' if played else ''}, {row['name']}"
            yield Row(what, undo, "its fold", fold, 1.0)
