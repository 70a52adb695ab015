"""A folder of numbered pictures to timestamped frames."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from gestured.errors import GesturedError

RATE = 12  # frames a second, as in the Jester data set; the pictures themselves do not say
_SUFFIXES = (".jpg", ".jpeg", ".png")


def read_pictures(folder: Path) -> Iterator[tuple[float, np.ndarray]]:
    try:
        numbered = {
            int(path.stem): path
            for path in folder.iterdir()
            if path.stem.isdecimal() and path.suffix.lower() in _SUFFIXES
        }
        if not numbered:
            raise GesturedError(f"{folder}: it holds no numbered pictures, such as 00001.jpg")
        first = min(numbered)
        for number, path in sorted(numbered.items()):
            content = np.fromfile(path, np.uint8)  # OpenCV cannot open every name on Windows
            if not content.size or (frame := cv2.imdecode(content, cv2.IMREAD_COLOR)) is None:
                raise GesturedError(f"{path}: not a picture, or damaged")
            yield (number - first) / RATE, frame
    except OSError as error:
        raise GesturedError(f"{error.filename}: {error.strerror}") from None
