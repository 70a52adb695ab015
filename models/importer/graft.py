"""Puts our own stem in place of the landmark network's first layers, which take half of its time."""

from pathlib import Path

import onnx
from onnx import compose, version_converter
from onnx.utils import Extractor

STEM_FILE = Path(__file__).parents[1] / "stem" / "stem.onnx"
MAP_SHAPE = (24, 28, 28)  # the stem ends with the first maps of this shape


def original_stem(network: onnx.ModelProto) -> onnx.ModelProto:
    parts, joint = _opened(network)
    return parts.extract_model([network.graph.input[0].name], [joint])


def with_our_stem(network: onnx.ModelProto) -> onnx.ModelProto:
    parts, joint = _opened(network)
    stem = onnx.load(STEM_FILE)
    rest = parts.extract_model([joint], [output.name for output in network.graph.output])
    rest = version_converter.convert_version(rest, stem.opset_import[0].version)
    rest.ir_version = stem.ir_version
    return compose.merge_models(stem, rest, [(stem.graph.output[0].name, joint)])


def _opened(network: onnx.ModelProto) -> tuple[Extractor, str]:
    """With the name of the maps at which the stem ends."""
    network = onnx.shape_inference.infer_shapes(network)
    shapes = {
        maps.name: [size.dim_value for size in maps.type.tensor_type.shape.dim] for maps in network.graph.value_info
    }
    return Extractor(network), next(name for name, shape in shapes.items() if shape == [1, *MAP_SHAPE])
