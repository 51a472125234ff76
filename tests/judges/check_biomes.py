"""Checks what `seam biomes --export` wrote against the range rule and scipy's distance transform.

Usage: check_biomes.py STRUCTURE.json EXPORT
"""
from __future__ import annotations

import json
import sys
from pathlib import Path

import numpy as np
from scipy import ndimage


def main(structure_file: Path, folder: Path) -> None:
    structure = json.loads(structure_file.read_text(encoding="utf-8-sig"))
    names = [name.lower() for name in json.loads((folder / "meta.json").read_text())["biomes"]]
    biome, density, edge = (np.load(folder / f"{name}.npy") for name in ("biome", "density", "edge_distance"))

    ranges = structure.get("Biomes", [])
    expected = np.full(biome.shape, names.index(structure.get("DefaultBiome", "").lower()))
    for entry in reversed(list(ranges.values()) if isinstance(ranges, dict) else ranges):
        inside = (density >= entry.get("Min", -1)) & (density <= entry.get("Max", 1))
        expected[inside] = names.index(entry["Biome"].lower())
    if wrong := np.count_nonzero(expected != biome):
        sys.exit(f"{wrong} columns break the range rule")

    radius = structure.get("DefaultTransitionDistance", 32) // 2
    reach = min(max(radius, structure.get("MaxBiomeEdgeDistance", 0)), 512)
    distance = np.full(biome.shape, float(reach))
    for code in np.unique(biome):
        own = biome == code
        if not own.all():
            distance[own] = np.minimum(ndimage.distance_transform_edt(own)[own] - 1, reach)
    # Near the rim an edge may lie outside the export, so there scipy gives only an upper bound.
    inner = (slice(reach + 1, -reach - 1),) * 2
    if wrong := np.count_nonzero(edge[inner] != distance[inner]) + np.count_nonzero(edge > distance):
        sys.exit(f"{wrong} edge distances differ from scipy's")
    print(f"{len(np.unique(biome))} biomes; {edge[inner].size} edge distances equal scipy's")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
