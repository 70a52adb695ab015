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
_STEPS = 64  # on each side of zero, for a weight of 7 bits


class _Mosaics(CalibrationDataReader):
    """Random tiles give the same ranges as photographs of hands do, and need no data."""

    def __init__(self, picture: onnx.ValueInfoProto) -> None:
        random = np.random.RandomState(0)  # the generator whose numbers never change
        side = picture.type.tensor_type.shape.dim[1].dim_value
        tiles = (np.insert(random.randint(40, 220, (1, count, count, 3)), 3, 255, axis=-1) for count in _TILES)
        mosaics = (tile.repeat(side // tile.shape[1], 1).repeat(side // tile.shape[1], 2) for tile in tiles)
        self._inputs = ({picture.name: mosaic.astype(np.uint8)} for mosaic in mosaics)

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(self._inputs, None)


def write_in_eight_bits(network: onnx.ModelProto, path: Path) -> None:
    """It reads a BGRA picture. The weights keep 7 bits, since 8 can overflow on CPUs without VNNI."""
    _round_first_layer(network.graph)
    onnx.save(network, path)
    logging.disable(logging.WARNING)  # it advises a preprocessing that these graphs do not need
    try:
        quantize_static(
            path,
            path,
            _Mosaics(network.graph.input[0]),
            op_types_to_quantize=["Conv", "Add", "Clip"],
            per_channel=True,
            reduce_range=True,
            activation_type=QuantType.QUInt8,
        )
    finally:
        logging.disable(logging.NOTSET)


def _round_first_layer(graph: onnx.GraphProto) -> None:
    """Neighbouring pixels are alike, so each weight's rounding error is passed on to the next, where it cancels."""
    first = next(node for node in graph.node if node.op_type == "Conv")
    constant = next(each for each in graph.initializer if each.name == first.input[1])
    weights = numpy_helper.to_array(constant)
    rows = weights.reshape(len(weights), -1).astype(float)
    step = np.abs(rows).max(axis=1, keepdims=True) / _STEPS
    rounded = np.diff((rows / step).cumsum(axis=1).round(), prepend=0) * step
    constant.CopyFrom(numpy_helper.from_array(rounded.astype(np.float32).reshape(weights.shape), constant.name))
