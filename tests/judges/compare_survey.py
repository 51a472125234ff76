"""Compares a survey's JSON form with what an outside reader makes of the same world.

usage: compare_survey.py CHECKS_FOLDER WORLD SURVEY.json
Prints how many columns the reader finds ground in, and in how many ground or water differ.
"""
from __future__ import annotations

import importlib
import json
import sys
from pathlib import Path

import numpy as np


def main(checks: str, world: str, survey_file: str) -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, checks)
    anvil = importlib.import_module("anvil")
    ours = json.loads(Path(survey_file).read_text())
    ground, water = (np.nan_to_num(np.array(ours[key], float), nan=anvil.NONE) for key in ("ground", "water"))
    x, z = ours["origin"]
    theirs = anvil.survey(world, (x, z, x + ground.shape[1] - 1, z + ground.shape[0] - 1))
    print((theirs.ground != anvil.NONE).sum(), ((ground != theirs.ground) | (water != theirs.water)).sum())


if __name__ == "__main__":
    main(*sys.argv[1:])
