"""`seam diff` beside odiff, as whole processes, on our own plans."""
from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

import cv2

from harness import BIN, Row, best_ms, run

ODIFF_DIFFERENT = 22


def install_odiff(folder: Path) -> Path:
    """Its native program: the package's own command would add the start-up of Node."""
    run(["npm", "install", "--silent", "--prefix", folder, "odiff-bin@4.5.1"], folder)
    return next(folder.glob("node_modules/@odiff/*/odiff"))


def compare(what: str, a: str, b: str, odiff: Path, folder: Path) -> Row:
    def ours() -> int:
        return int(json.loads(run([BIN / "seam", "diff", a, b, "--json"], folder, (0, 1)))["changedPixels"])

    def theirs() -> int:
        printed = run([odiff, a, b, "--threshold=0", "--parsable-stdout"], folder, (0, ODIFF_DIFFERENT))
        return int(printed.split(";")[0].strip() or 0)

    if ours() != theirs():
        raise RuntimeError(f"{what}: seam counts {ours()} changed pixels, and odiff {theirs()}")
    our_ms, their_ms = best_ms(ours, theirs)
    return Row(f"seam diff, {what}", our_ms, "odiff", their_ms, 0.5)


def measure(folder: Path) -> Iterator[Row]:
    odiff = install_odiff(folder)
    for side, scale in ((1024, 1), (4096, 2)):
        run([BIN / "seam", "synth", "--size", str(side // scale), "-o", "land.survey"], folder)
        for name, seed in (("a", 1), ("twin", 1), ("b", 2)):
            run([BIN / "seamPreview", "land.survey", "--bare", "--scale", str(scale), "--seed", str(seed),
                 "-o", f"{name}.png"], folder)
            cv2.imwrite(str(folder / f"{name}-libpng.png"), cv2.imread(str(folder / f"{name}.png")),
                        [cv2.IMWRITE_PNG_COMPRESSION, 6])
        yield compare(f"{side}², identical", "a.png", "twin.png", odiff, folder)
        yield compare(f"{side}², another seed", "a.png", "b.png", odiff, folder)
        yield compare(f"{side}², another seed, saved again by libpng", "a-libpng.png", "b-libpng.png",
                      odiff, folder)
