"""Jester's layout: a numbered folder of frames for each clip, and CSV files of numbers and labels."""

import math
import re
from pathlib import Path

from gestured.errors import GesturedError
from gestured.evaluation.labels import Clip, csv_rows
from gestured.gestures import NO_GESTURE
from gestured.training.datasets.names import class_named

# Jester's classes that are none of our gestures.
OTHER_CLASSES = {
    *(f"sliding_two_fingers_{way}" for way in ("left", "right", "up", "down")),
    *("pushing_two_fingers_away", "pulling_two_fingers_in", "rolling_hand_forward", "rolling_hand_backward"),
    *("zooming_in_with_two_fingers", "zooming_out_with_two_fingers"),
    *("thumb_up", "thumb_down", "shaking_hand", "stop_sign", "drumming_fingers"),
}


def tables(root: Path, part: str) -> list[Path]:
    """The CSV files, at the top or one folder down, with a word in their names that starts with `part`."""
    found = (path for folder in _places(root) for path in folder.iterdir() if path.suffix.lower() == ".csv")
    named = re.compile(rf"(?![._])(.*[^a-z])?{part}", re.IGNORECASE)  # not macOS's ._train.csv, nor constraints.csv
    return sorted(path for path in found if named.match(path.stem))


def read_table(table: Path, root: Path) -> list[Clip]:
    """Rows are `number;label`, or with commas. More columns, and a first row that names them, are passed over."""
    clips, places = [], _places(root)
    with csv_rows(table) as rows:
        for index, (number, *cells) in enumerate(rows):
            if index == 0 and not number.isdecimal():
                continue
            if not (number.isdecimal() and cells and cells[0]):
                raise ValueError('a row must be a clip\'s number and its label, as in "34870;Swiping Left"')
            try:
                name = class_named(cells[0])
            except GesturedError as error:
                raise ValueError(error) from None
            frames = next((place / number for place in places if (place / number).is_dir()), root / number)
            clips.append(Clip(table.stem, frames, 0, math.inf, () if name == NO_GESTURE else (name,)))
    return clips


def _places(root: Path) -> list[Path]:
    return [root, *sorted(path for path in root.iterdir() if not path.name.isdecimal() and path.is_dir())]
