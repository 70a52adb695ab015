"""Turns a network that reads a picture to 8-bit arithmetic."""

import logging
import os
from pathlib import Path

import numpy as np

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import, so it has to come first

from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static

_TILES = (2, 4, 7, 14, 28) * 2  # a side, in each calibration picture


class _Mosaics(CalibrationDataReader):
    """Random tiles give the same ranges as photographs of hands do, and need no data."""

    def __init__(self, side: int) -> None:
        random = np.random.RandomState(0)  # the generator whose numbers never change
        tiles = (random.randint(40, 220, (1, count, count, 3)).astype(np.uint8) for count in _TILES)
        self._pictures = (tile.repeat(side // tile.shape[1], 1).repeat(side // tile.shape[1], 2) for tile in tiles)

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(({"picture": picture} for picture in self._pictures), None)


def quantise(path: Path, side: int) -> None:
    """In place. The weights keep 7 bits, since 8 can overflow on CPUs without VNNI."""
    logging.disable(logging.WARNING)  # it advises a preprocessing that these graphs do not need
    try:
        quantize_static(
            path,
            path,
            _Mosaics(side),
            op_types_to_quantize=["Conv", "Add", "Clip", "MaxPool"],
            per_channel=True,
            reduce_range=True,
            activation_type=QuantType.QUInt8,
        )
    finally:
        logging.disable(logging.NOTSET)
