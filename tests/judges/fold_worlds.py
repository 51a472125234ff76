#!/usr/bin/python3
"""Folds copies of the real worlds in each style, undoes each fold, and has check_world.py judge both.

usage: fold_worlds.py [WORLD...] [--styles calm,gorge,slope] [--no-undo] [-- MORE OPTIONS FOR seam fold]
"""
from __future__ import annotations

import argparse
import csv
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SEAM = ROOT / "build" / "bin" / "seam"
SHARED = ROOT.parent / "shared"


def faults(command: list[str | Path], folder: Path) -> list[str]:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode == 0:
        return []
    return [line for line in done.stdout.splitlines() if line.startswith("FAIL")] or [done.stderr.strip()]


def judge_fold(world: Path, options: list[str], undo: bool) -> list[str]:
    judge: list[str | Path] = ["/usr/bin/python3", SHARED / "checks" / "check_world.py", world, "world"]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        subprocess.run(["cp", "-rL", "--no-preserve=mode", world, folder / "world"], check=True)
        shutil.copy(SEAM, folder)  # a build may replace it meanwhile
        found = faults(["./seam", "fold", "world", "--name", "trial", "--export", "plan", *options], folder)
        found = found or faults([*judge, "plan"], folder)
        if undo:
            found += faults(["./seam", "undo", "world", "trial"], folder)
            found += faults([*judge, "--same"], folder)
        return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worlds", nargs="*")
    parser.add_argument("--styles", default="calm,gorge,slope")
    parser.add_argument("--no-undo", action="store_true")
    cut = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    arguments = parser.parse_args(sys.argv[1:cut])
    rows = csv.DictReader((SHARED / "worlds" / "SOURCES.tsv").read_text().splitlines(), delimiter="\t")
    boxes = {row["name"]: row["base_box"] for row in rows}
    failed = False
    for name in arguments.worlds or boxes:
        for style in arguments.styles.split(","):
            options = ["--keep-box", boxes[name], "--style", style, *sys.argv[cut + 1:]]
            found = judge_fold(SHARED / "worlds" / name, options, not arguments.no_undo)
            print(f"{name} {style}: {'falls short' if found else 'ok'}", *found, sep="\n  ", flush=True)
            failed |= bool(found)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
