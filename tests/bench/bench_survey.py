"""`seam survey` on real worlds, one thread, beside merely inflating the same chunks and beside prismarine."""
from __future__ import annotations

import csv
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import BIN, SHARED, Command, Row, best_ms, run

BAND = 160
EVERYWHERE = "-30000000,-30000000,30000000,30000000"
PRISMARINE_WORLD, PRISMARINE_VERSION = "mountains-1.19", "1.19"
# It only loads the chunks, and prints how long that took without the start-up of Node.
PRISMARINE = """
const [folder, version, box] = process.argv.slice(1);
const [x0, z0, x1, z1] = box.split(',').map(n => Number(n) >> 4);
const anvil = new (require('prismarine-provider-anvil').Anvil(version))(folder);
(async () => {
  const start = performance.now();
  for (let z = z0; z <= z1; z++) for (let x = x0; x <= x1; x++) await anvil.load(x, z);
  console.log(performance.now() - start);
  await anvil.close();
})();
"""


def with_band(box: str) -> str:
    x0, z0, x1, z1 = map(int, box.split(","))
    return f"{x0 - BAND},{z0 - BAND},{x1 + BAND},{z1 + BAND}"


def beside_inflate(name: str, keep: list[str], read: str, folder: Path) -> list[float]:
    world = SHARED / "worlds" / name
    ours: Command = [BIN / "seam", "survey", world, *keep, "--threads", "1", "--quiet", "-o", "land.survey"]
    floor: Command = [BIN / "inflate_chunks", world, read]
    return best_ms(lambda: run(ours, folder), lambda: run(floor, folder), rounds=31)


def prismarine_ms(box: str, folder: Path) -> float:
    run(["npm", "install", "--silent", "--prefix", folder, "prismarine-provider-anvil@2.13"], folder)
    # A copy, as it opens region files for writing.
    run(["cp", "-r", "--no-preserve=mode", SHARED / "worlds" / PRISMARINE_WORLD / "region", "region"], folder)
    return float(run(["node", "-e", PRISMARINE, "region", PRISMARINE_VERSION, with_band(box)], folder))


def measure(folder: Path) -> Iterator[Row]:
    sources = SHARED / "worlds" / "SOURCES.tsv"
    if not sources.exists():
        print(f"the survey's benchmark needs {sources}", file=sys.stderr)
        return
    rows = csv.DictReader(sources.read_text().splitlines(), delimiter="\t")
    boxes = {row["name"]: row["base_box"] for row in rows}
    times = {}
    for name, box in boxes.items():
        times[name], floor = beside_inflate(name, ["--keep-box", box], with_band(box), folder)
        yield Row(f"seam survey --keep-box, {name}", times[name], "inflating its chunks", floor, 2.0)
    for name in ("base-1.9", "snow-1.18"):
        ours, floor = beside_inflate(name, ["--keep-built"], EVERYWHERE, folder)
        yield Row(f"seam survey --keep-built, {name}", ours, "inflating the whole world", floor, None)
    yield Row(f"seam survey --keep-box, {PRISMARINE_WORLD}", times[PRISMARINE_WORLD],
              "prismarine-provider-anvil loading its chunks", prismarine_ms(boxes[PRISMARINE_WORLD], folder), None)
