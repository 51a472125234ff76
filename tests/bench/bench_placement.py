"""Each terrain mode against reading its blocks, and the ruins' share of a preview."""
from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

from harness import BIN, Command, Row, best_ms, run


def measure(folder: Path) -> Iterator[Row]:
    for line in run([BIN / "placement_bench"], folder).splitlines():
        mode, planning, reading, blocks = line.split()
        yield Row(f"plan a 9x9 structure: {mode}", float(planning), f"reading its {blocks} blocks",
                  float(reading), 10 if mode == "foundation" else None, "µs")

    run([BIN / "seam", "synth", "--seed", "7", "--size", "600", "-o", "usual.survey"], folder)
    preview: Command = [BIN / "seamPreview", "usual.survey"]
    with_ruins, without = best_ms(lambda: run([*preview], folder),
                                  lambda: run([*preview, "--set", "ruinSpacing=0"], folder), rounds=25)
    yield Row("a usual preview with ruins", with_ruins, "without", without, 1.1)

    def stages() -> float:
        run([*preview, "--report", "report.json"], folder)
        times = json.loads((folder / "report.json").read_text())["timingsMs"]
        return float(times["ruin pieces"] + times["ruins"])

    yield Row("loading and placing those ruins", min(stages() for _ in range(9)), "the preview without",
              without, 0.1)
