"""Runs each bench_NAME.py here, or those named, and prints one Markdown table.

Each module has `measure(folder: Path) -> Iterator[Row]`, and may write only to that temporary folder.
"""
from __future__ import annotations

import importlib
import sys
import tempfile
from pathlib import Path

from harness import Row, machine


def describe(row: Row) -> str:
    peak = "" if row.megabytes is None else f"{row.megabytes:.0f} MB"
    ratio = row.ours / row.theirs
    verdict = "" if row.goal is None else f"{row.goal:.2f}, {'met' if ratio <= row.goal else 'MISSED'}"
    return (f"| {row.what} | {row.ours:.1f} {row.unit} | {peak} | {row.peer} | {row.theirs:.1f} {row.unit} "
            f"| {ratio:.2f} | {verdict} |")


def main(names: list[str]) -> None:
    known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    if unknown := set(names) - set(known):
        sys.exit(f"no benchmark is named {', '.join(unknown)}; use any of: {', '.join(known)}")
    print(f"{machine()}\n\n| what | seam | its memory | against | its figure | ratio | goal |\n"
          "|---|--:|--:|---|--:|--:|---|")
    for name in names or known:
        with tempfile.TemporaryDirectory() as folder:
            for row in importlib.import_module(f"bench_{name}").measure(Path(folder)):
                print(describe(row), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
