"""Reading and writing chunks of each era, against merely inflating and deflating them."""
from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

from harness import BIN, SHARED, Row, run


def measure(folder: Path) -> Iterator[Row]:
    for name in "base-1.9", "taiga-1.17", "coast-1.21":
        if not (world := SHARED / "worlds" / name).is_dir():
            continue
        rounds = [json.loads(run([BIN / "write_bench", world], folder)) for _ in range(3)]
        yield Row(f"read and write {rounds[0]['chunks']} chunks of {name}",
                  1000 * min(each["read"] + each["write"] for each in rounds),
                  "inflating and deflating them", 1000 * min(each["floor"] for each in rounds), None)
