"""Writes docs/gallery.md and its pictures. Defaults and descriptions come from the program itself."""
from __future__ import annotations

import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

HERE = Path(__file__).resolve().parent
SEAM = HERE.parents[1] / "build" / "bin" / "seam"
SYNTH = "synth --size 480 --base-size 160 -o land.survey"

WHOLE = "--crop -200,-200,199,199 --scale 1"
CLOSE = "--crop -20,-180,179,19 --scale 2"
LIP = "--crop -66,-140,66,-8 --scale 3"


class Strip(NamedTuple):
    """A knob's default is put between its low and high values, unless it is one of them."""

    key: str
    low: str
    high: str
    view: str


STRIPS = [
    Strip("style", "slope", "gorge", WHOLE),
    Strip("seed", "0", "2", WHOLE),
    Strip("bandWidth", "48", "240", WHOLE + " --view cutfill"),
    Strip("lagoonWidth", "16", "80", WHOLE),
    Strip("fissureDepth", "0", "24", CLOSE),
    Strip("lagoonDrop", "2", "16", CLOSE),
    Strip("warp", "0", "28", WHOLE + " --view zones"),
    Strip("slopeRun", "1", "6", WHOLE + " --view cutfill"),
    Strip("islets", "0", "3", CLOSE),
    Strip("lipFalls", "0", "0.8", LIP),
    Strip("fallsPer100Blocks", "0", "4", LIP),
    Strip("seamBelt", "4", "48", WHOLE),
    Strip("overgrowth", "0.2", "3", CLOSE),
    Strip("ruinSpacing", "24", "96", CLOSE),
    Strip("seamBiome", "false", "true", WHOLE),
]

INTRODUCTION = f"""# Gallery

Each main knob at a low value, its default and a high value, with the others at their defaults.
`./dev gallery` writes this page. The [table of knobs](config.md#knobs) has them all. The land is made up:

```sh
seam {SYNTH}
```
"""


def seam(arguments: str, folder: Path) -> str:
    command = [str(SEAM), *arguments.split(), "--quiet"]
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout


def draw(strip: Strip, knob: dict[str, Any], folder: Path) -> str:
    """Saves the strip's picture, as JPEG to keep it small, and returns its part of the page."""
    values = dict.fromkeys([strip.low, json.dumps(knob["default"]).strip('"'), strip.high])
    sweep = f"sweep land.survey --vary {strip.key}={','.join(values)} --bare {strip.view}"
    seam(sweep, folder)
    with Image.open(folder / "sheet.png") as sheet:
        sheet.save(HERE / f"{strip.key}.jpg", quality=75, subsampling=0, optimize=True)
    return (f"\n## {strip.key}\n\n{knob['description']}\n\n"
            f"![{strip.key} at {', '.join(values)}](gallery/{strip.key}.jpg)\n\n```sh\nseam {sweep}\n```\n")


def draw_cover(folder: Path) -> None:
    """The README's picture: the middle of a bundled survey."""
    shutil.copy(HERE.parents[1] / "testdata" / "coast.survey", folder)
    seam("preview coast.survey --view iso --bare --scale 4 --from nw", folder)
    with Image.open(folder / "plan.png") as whole:
        x, y = whole.width // 2, whole.height // 2 - 60
        whole.crop((x - 880, y - 420, x + 880, y + 420)).save(HERE / "cover.jpg", quality=82, subsampling=0)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        draw_cover(folder)
        seam(SYNTH, folder)
        knobs = json.loads(seam("config --schema", folder))["properties"]
        sections = [draw(strip, knobs[strip.key], folder) for strip in STRIPS]
    HERE.with_suffix(".md").write_text(INTRODUCTION + "".join(sections))


if __name__ == "__main__":
    main()
