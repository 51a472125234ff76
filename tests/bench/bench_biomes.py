"""The simplex kernel against a plain scalar one, and a biome map against one distance transform."""
from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy import ndimage

from harness import BIN, Row, best_ms, run

EXAMPLE = {
    "Type": "NoiseRange", "DefaultBiome": "plains", "DefaultTransitionDistance": 48,
    "MaxBiomeEdgeDistance": 16,
    "Density": {"Type": "SimplexNoise2D", "Seed": "biome_selection", "Frequency": 0.002},
    "Biomes": [{"Biome": name, "Min": low, "Max": high} for name, low, high in
               [("forest", 0.2, 0.6), ("mountains", 0.6, 1), ("swamp", -0.6, -0.2), ("tundra", -1, -0.6)]]}


def measure(folder: Path) -> Iterator[Row]:
    lines = run([BIN / "noise_bench"], folder).splitlines()
    times = {name: float(nanoseconds) for name, nanoseconds, _ in map(str.split, lines)}
    scalar = times.pop("scalar")
    for target, nanoseconds in times.items():
        yield Row(f"2D simplex noise, a point, {target}", nanoseconds, "a plain scalar version", scalar,
                  0.25, "ns")

    (folder / "example.json").write_text(json.dumps(EXAMPLE))
    for side, goal in (512, None), (4096, 1.0):
        area = f"0,0,{side - 1},{side - 1}"
        command: list[str | Path] = [BIN / "seam", "biomes", "example.json", "--area", area, "--threads=1"]
        run([*command, "--export", "map"], folder)
        mask = np.load(folder / "map" / "biome.npy") == 0
        ours, theirs = best_ms(lambda: run([*command, "--scale", "1"], folder),
                               lambda: ndimage.distance_transform_edt(mask), rounds=5)
        yield Row(f"a {side}² map of five biomes, PNG included, one thread", ours,
                  "scipy's distance transform of one mask", theirs, goal)

    for side in 512, 4096:
        synth: list[str | Path] = [BIN / "seam", "synth", "--size", str(side), "-o", "land.survey"]
        making, planning = best_ms(lambda: run(synth, folder),
                                   lambda: run([BIN / "seamPreview", "land.survey"], folder), rounds=3)
        yield Row(f"make up a {side}² survey", making, "previewing it", planning, None)
