"""Ports the base of each real world into each other one that is as new, and judges it with an outside reader.

usage: sweep_ports.py SHARED_FOLDER [--styles calm,slope] [--only TEXT] [--seam PROGRAM]
Prints a line a pair and the totals, and exits with 1 if any falls short. It works on copies.
"""
from __future__ import annotations

import argparse
import csv
import functools
import importlib
import itertools
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

Pos = tuple[int, int]
SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))
TALL = 6


class Sweep:
    def __init__(self, shared: Path, program: Path, folder: Path) -> None:
        sys.dont_write_bytecode = True
        sys.path.insert(0, str(shared / "checks"))
        self.anvil = importlib.import_module("anvil")
        self.check_world = importlib.import_module("check_world")
        self.worlds, self.program, self.folder = shared / "worlds", program, folder
        self.raw = functools.cache(self.read_chunks)
        self.surface = functools.cache(self.read_surface)
        self.ratios: list[float] = []
        self.tall = self.found = 0

    def read_chunks(self, name: str) -> Any:
        return self.anvil.raw_chunks(self.worlds / name)

    def read_surface(self, name: str, at: Pos) -> Any:
        columns = self.anvil.chunk_survey(self.anvil.Chunk(self.raw(name)[at]))
        return np.maximum(columns.ground, columns.water).astype(int)

    def seam(self, *arguments: str | Path) -> str:
        return subprocess.run([self.program, *arguments, "--quiet"], cwd=self.folder, capture_output=True,
                              text=True, check=True).stdout

    def steps(self, old: str, new: str, chunks: set[Pos]) -> Iterator[tuple[tuple[int, int, bool], int]]:
        """Each step along the outline, by the column to its east or south and whether it runs along z."""
        for (cx, cz), (dx, dz), along in itertools.product(sorted(chunks), SIDES, range(16)):
            if (cx + dx, cz + dz) in chunks:
                continue
            x, z = (15 * (dx > 0), along) if dx else (along, 15 * (dz > 0))
            outside = self.surface(new, (cx + dx, cz + dz))[(z + dz) % 16, (x + dx) % 16]
            place = 16 * cx + x + (dx > 0), 16 * cz + z + (dz > 0), dx != 0
            yield place, abs(int(self.surface(old, (cx, cz))[z, x] - outside))

    def walls(self) -> list[dict[str, Any]]:
        return list(json.loads(self.seam("find", "new", "--json"))["walls"])

    def records(self, world: Path, kind: str, chunks: set[Pos]) -> dict[Pos, bytes]:
        folder = self.anvil.region_folder(world).parent / kind
        raws = self.anvil.raw_chunks(folder) if any(folder.glob("r.*.mca")) else {}
        return {at: raw for at, raw in raws.items() if at in chunks}

    def undo(self, new: str) -> Iterator[str]:
        self.seam("undo", "new", "base")
        rules = self.check_world.same_world(self.worlds / new, self.folder / "new")
        yield from (rule for rule, good, _ in rules if not good)

    def judge_bare(self, old: str, new: str, port: list[str | Path]) -> Iterator[str]:
        even = json.loads(self.seam(*port, "--no-fold", "--dry-run", "--margin", "even"))["edgeStepP75"]
        ours = json.loads(self.seam(*port, "--no-fold"))
        chunks = {(x, z) for x, z in ours["chunks"]}
        steps = dict(self.steps(old, new, chunks))
        if np.percentile(list(steps.values()), 75) != ours["edgeStepP75"]:
            yield "edgeStepP75 is not the outside reader's"
        if ours["edgeStepP75"] > even:
            yield "worse than an even margin"
        self.ratios.append(ours["edgeStepP75"] / even if even else 1)
        for kind in "region", "entities", "poi":
            sent = self.records(self.worlds / old, kind, chunks)
            if sent != self.records(self.folder / "new", kind, chunks):
                yield f"{kind} did not arrive as it was"
        reported = {(x, z, along_z) for wall in self.walls() for along_z in (False, True)
                    if wall["from"][not along_z] == wall["to"][not along_z]
                    for x in range(wall["from"][0], wall["to"][0] + 1)
                    for z in range(wall["from"][1], wall["to"][1] + 1)}
        tall = {place for place, step in steps.items() if step >= TALL}
        self.tall += len(tall)
        self.found += len(tall & reported)
        if len(tall & reported) < 0.95 * len(tall):
            yield "tall steps were not reported"
        print(f"{len(chunks):4} chunks  step {ours['edgeStepP75']:5} / {even:<5}"
              f" found {len(tall & reported):3} / {len(tall):<3}", end="")
        yield from self.undo(new)

    def judge(self, old: str, new: str, box: str, styles: list[str]) -> Iterator[str]:
        shutil.rmtree(self.folder / "new", ignore_errors=True)
        shutil.copytree(self.worlds / new, self.folder / "new", copy_function=shutil.copyfile)
        port: list[str | Path] = ["port", self.worlds / old, "new", "--keep-box", box, "--json"]
        port += ["--name", "base"]
        try:
            self.seam(*port, "--dry-run", "--set", "overgrowth=0", "--style", "slope")
        except subprocess.CalledProcessError as refusal:
            if not any(cause in refusal.stderr for cause in ("would overwrite", "not generated yet")):
                raise
            print("refused:", refusal.stderr.splitlines()[0][:90], end="")
            return
        # A world's own walls would be counted against the port.
        has_walls = bool(self.walls())
        yield from self.judge_bare(old, new, port)
        for style in [] if has_walls else styles:
            self.seam(*port, "--style", style)
            yield from (f"{style} leaves a wall {wall['height']} high at {wall['teleport']}"
                        for wall in self.walls())
            yield from self.undo(new)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--styles", default="calm,slope")
    parser.add_argument("--only", default="", help="the pairs whose 'OLD>NEW' holds this text")
    parser.add_argument("--seam", type=Path, default=Path(__file__).parents[2] / "build/bin/seam")
    options = parser.parse_args()
    sources = (options.shared / "worlds/SOURCES.tsv").read_text()
    rows = list(csv.DictReader(sources.splitlines(), delimiter="\t"))
    faults = 0
    with tempfile.TemporaryDirectory() as folder:
        sweep = Sweep(options.shared.resolve(), options.seam.resolve(), Path(folder))
        for old, new in itertools.permutations(rows, 2):
            name = f"{old['name']}>{new['name']}"
            versions = [int(row["data_version"].split(",")[0]) for row in (old, new)]
            if versions[0] > versions[1] or options.only not in name:
                continue
            print(f"{name:30}", end="")
            styles = [style for style in options.styles.split(",") if style]
            found = list(sweep.judge(old["name"], new["name"], old["base_box"], styles))
            print("".join(f"\n    FAIL {fault}" for fault in found), flush=True)
            faults += len(found)
    median = statistics.median(sweep.ratios)
    print(f"{len(sweep.ratios)} ports: the step is {median:.2f} of an even margin's in the median, and at "
          f"worst {max(sweep.ratios):.2f}")
    print(f"{sweep.found} of {sweep.tall} tall steps were reported; {faults} faults")
    return int(faults > 0 or median > 0.4)


if __name__ == "__main__":
    sys.exit(main())
