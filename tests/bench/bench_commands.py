"""Every command as a whole process, on a small and a large input, beside inflating the world's chunks."""
from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path

from bench_scale import LARGER, SOURCE, USUAL, Box, make_world, tiled_region
from harness import BIN, ROOT, Row, best_ms, cost, run

CITADEL = ROOT / "configs" / "citadel" / "citadel.json"


def command_lines(base: Box) -> list[str]:
    """In an order in which each finds what it needs."""
    x0, z0, x1, z1 = base
    keep = f"--keep-box {x0},{z0},{x1},{z1}"
    area = f"--area {x0 - 160},{z0 - 160},{x1 + 160},{z1 + 160}"
    return ["config", "palette", f"synth --size {x1 - x0 + 321} -o made.survey", f"biomes coast {area}",
            f"survey world {keep} -o land.survey", "preview land.survey",
            "preview land.survey --view iso -o iso.png", "sweep land.survey --vary seed=1,2",
            "check suite.json --update", "diff plan.png golden.png",
            f"place land.survey --script {CITADEL} {area}", "find world",
            f"fold world {keep} --name job", "history world", "undo world job",
            f"port old world {keep} --name port", "undo world port",
            "site world --at 250,250 --name site"]


def measure(folder: Path) -> Iterator[Row]:
    if not SOURCE.exists():
        print(f"the benchmark of the commands needs {SOURCE}", file=sys.stderr)
        return
    (folder / "tile.mca").write_bytes(tiled_region())
    (folder / "suite.json").write_text(
        '{"cases": [{"name": "a", "survey": "land.survey", "seed": 2, "golden": "golden.png"}]}')
    for size, bases in ("small", USUAL), ("large", LARGER["a base of ten times the band"]):
        make_world(folder, bases, "old")
        make_world(folder, bases)
        (floor,) = best_ms(lambda: run([BIN / "inflate_chunks", "world", "-9999,-9999,9999,9999"], folder), rounds=1)
        for line in command_lines(bases[0]):
            words = line.split()
            name = " ".join([words[0], *(word for word in words if word in ("iso", "port") and word != words[0])])
            used = cost([BIN / "seam", *words], folder, allowed=(0, 1))
            yield Row(f"seam {name}, {size}", used.wall_ms, "inflating the world", floor, None, "ms", used.megabytes)
