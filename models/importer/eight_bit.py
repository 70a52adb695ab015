"""Turns a network that reads a picture to 8-bit arithmetic."""

import logging
import os
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import, so it has to come first

from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static

_TILES = (2, 4, 7, 14, 28) * 2  # a side, in each calibration picture
# onnxruntime's quick kernels take channels in fours, and depthwise ones in sixteens.
_PICTURE_CHANNELS, _STEM_CHANNELS = 4, 32


class _Mosaics(CalibrationDataReader):
    """Random tiles give the same ranges as photographs of hands do, and need no data."""

    def __init__(self, side: int) -> None:
        random = np.random.RandomState(0)  # the generator whose numbers never change
        tiles = (random.randint(40, 220, (1, count, count, 3)).astype(np.uint8) for count in _TILES)
        tiles = (_widened(tile, {3: _PICTURE_CHANNELS}) for tile in tiles)
        self._pictures = (tile.repeat(side // tile.shape[1], 1).repeat(side // tile.shape[1], 2) for tile in tiles)

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(({"picture": picture} for picture in self._pictures), None)


def quantise(path: Path, side: int) -> None:
    """In place; the picture becomes BGRA. The weights keep 7 bits, since 8 can overflow on CPUs without VNNI."""
    model = onnx.load(path)
    _widen_the_stem(model.graph)
    onnx.save(model, path)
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


def _widen_the_stem(graph: onnx.GraphProto) -> None:
    """Adds channels of zeros to the first layers. They change no result, and save a quarter of the time."""
    graph.input[0].type.tensor_type.shape.dim[3].dim_value = _PICTURE_CHANNELS
    first, depthwise, pointwise, *_ = (node for node in graph.node if node.op_type == "Conv")
    sizes = {name: {0: _STEM_CHANNELS} for name in (*first.input[1:], *depthwise.input[1:])}
    sizes[first.input[1]][1] = _PICTURE_CHANNELS
    sizes[pointwise.input[1]] = {1: _STEM_CHANNELS}
    for constant in graph.initializer:
        if constant.name in sizes:
            wider = _widened(numpy_helper.to_array(constant), sizes[constant.name])
            constant.CopyFrom(numpy_helper.from_array(wider, constant.name))
    next(attribute for attribute in depthwise.attribute if attribute.name == "group").i = _STEM_CHANNELS


def _widened(array: np.ndarray, sizes: dict[int, int]) -> np.ndarray:
    return np.pad(array, [(0, sizes.get(axis, size) - size) for axis, size in enumerate(array.shape)])
