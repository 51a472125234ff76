"""The designer's loop: --watch beside a plain run, and a sweep beside separate runs."""
from __future__ import annotations

import itertools
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import BIN, Command, Row, best_ms, run

WIDTHS = (20, 32, 44, 56, 68, 80)
PREVIEW: Command = [BIN / "seamPreview", "land.survey", "-c", "knobs.json"]


def watch(what: str, folder: Path) -> Row:
    seeds = itertools.count()

    def save() -> None:
        (folder / "knobs.tmp").write_text(f'{{"seed": {next(seeds)}}}')
        (folder / "knobs.tmp").rename(folder / "knobs.json")

    save()
    with subprocess.Popen([*PREVIEW, "--watch"], cwd=folder, stdout=subprocess.PIPE, text=True) as watcher:

        def wait_for_picture() -> None:
            if not any(line.startswith("wrote") for line in watcher.stdout or ()):
                raise RuntimeError("--watch ended")

        def save_and_wait() -> None:
            save()
            wait_for_picture()

        try:
            wait_for_picture()
            ours, plain = best_ms(save_and_wait, lambda: run([*PREVIEW, "-o", "plain.png"], folder))
        finally:
            watcher.terminate()
    return Row(f"--watch, save to picture, {what}", ours, "a plain run", plain, 1.0)


def sweep(what: str, folder: Path) -> Row:
    values = ",".join(map(str, WIDTHS))
    ours, separate = best_ms(
        lambda: run([BIN / "seam", "sweep", "land.survey", "--vary", f"lagoonWidth={values}", "--scale", "1"],
                    folder),
        lambda: [run([*PREVIEW, "--set", f"lagoonWidth={width}", "--scale", "1"], folder)
                 for width in WIDTHS],
        rounds=5)
    return Row(f"seam sweep, {len(WIDTHS)} tiles, {what}", ours, "separate runs", separate, None)


def measure(folder: Path) -> Iterator[Row]:
    for side in (600, 1500):
        run([BIN / "seam", "synth", "--size", str(side), "-o", "land.survey"], folder)
        yield watch(f"{side}²", folder)
        yield sweep(f"{side}²", folder)
