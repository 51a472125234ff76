"""The planner and the preview, beside scipy's and OpenCV's distance transforms."""
from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from scipy import ndimage

from harness import BIN, Command, Row, best_ms, peak_megabytes, run

Array = np.ndarray[Any, np.dtype[Any]]
BASE = 1
BAND = 160


def synth(folder: Path, name: str, *options: str) -> Array:
    """Makes NAME.survey and returns where its base is."""
    run([BIN / "seam", "synth", "--seed", "11", *options, "-o", f"{name}.survey"], folder)
    run(preview(name, "--export", name), folder)
    return np.asarray(np.load(folder / name / "keep.npy") == BASE)


def preview(name: str, *options: str) -> Command:
    return [BIN / "seamPreview", f"{name}.survey", *options]


def scipy_transform(base: Array) -> Array:
    return np.asarray(ndimage.distance_transform_edt(~base, return_indices=True)[0])


def distance_rows(folder: Path, what: str, base: Array) -> Iterator[Row]:
    (folder / "mask").write_bytes(base.astype(np.uint8).tobytes())
    ours, total = run([BIN / "distance_bench", "mask", str(len(base))], folder).split()
    if int(total) != int(np.rint(scipy_transform(base) ** 2).sum()):
        raise RuntimeError(f"the distances differ from scipy's on {what}")
    cv2.setNumThreads(1)
    free = (~base).astype(np.uint8)
    scipy, opencv = best_ms(lambda: scipy_transform(base),
                            lambda: cv2.distanceTransform(free, cv2.DIST_L2, cv2.DIST_MASK_PRECISE), rounds=5)
    yield Row(f"distance field, one thread, {what}", float(ours), "scipy", scipy, 1 / 10)
    yield Row(f"distance field, one thread, {what}", float(ours), "OpenCV, precise", opencv, 1 / 3)


def costs_per_band_column(folder: Path, name: str, *options: str) -> tuple[float, float]:
    """Nanoseconds and bytes, for the default picture."""
    base = synth(folder, name, *options)
    band = int(((ndimage.distance_transform_edt(~base) <= BAND) & ~base).sum())
    (time,) = best_ms(lambda: run(preview(name), folder))
    return time * 1e6 / band, peak_megabytes(preview(name), folder) * 2**20 / band


def measure(folder: Path) -> Iterator[Row]:
    square = synth(folder, "large", "--size", "2048", "--base", "square", "--base-size", "1024")
    ours, theirs = best_ms(lambda: run(preview("large", "--bare", "--scale", "1"), folder),
                           lambda: scipy_transform(square))
    yield Row("`seamPreview --bare --scale 1`, 2048x2048", ours, "scipy's distance transform alone", theirs, 1)

    peak = peak_megabytes(preview("large"), folder)
    yield Row("`seamPreview`, 2048x2048, memory a column", peak * 2**20 / square.size, "the limit", 64, 1, "B", peak)

    synth(folder, "usual", "--size", "600")
    (ours,) = best_ms(lambda: run(preview("usual"), folder))
    yield Row("`seamPreview`, 600x600", ours, "one second", 1000, 1 / 10)

    yield from distance_rows(folder, "square base", square)
    yield from distance_rows(folder, "ragged base", synth(folder, "ragged", "--size", "2048", "--base-size", "1024"))

    # 3,536 blocks along x and along z make 5,000 along the diagonal.
    thin = costs_per_band_column(folder, "thin", "--size", "3856", "--base", "diagonal")
    compact = costs_per_band_column(folder, "compact", "--size", "600", "--base", "square")
    yield Row("diagonal base 5,000 long, time a band column", thin[0], "square base", compact[0], 2, "ns")
    yield Row("diagonal base 5,000 long, memory a band column", thin[1], "square base", compact[1], 2, "B")
