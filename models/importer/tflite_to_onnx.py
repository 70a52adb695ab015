"""Converts MediaPipe's palm and hand networks from TensorFlow Lite to ONNX.

Only the operators that those networks use are known. Feature maps are NCHW inside the result, and its input is
the picture as OpenCV holds it: [1, height, width, 3] BGR uint8.
"""

import math
from typing import Any

import numpy as np
import onnx
import tflite
from onnx import TensorProto, helper, numpy_helper

_DTYPES = {tflite.TensorType.FLOAT32: "<f4", tflite.TensorType.FLOAT16: "<f2", tflite.TensorType.INT32: "<i4"}
_OPSET = 17
_IR_VERSION = 8


def convert(flatbuffer: bytes, outputs: list[str], side: int) -> onnx.ModelProto:
    """`outputs` names the network's first outputs, in order; the others are dropped. `side` is the picture's."""
    return _Converter(tflite.Model.GetRootAsModel(flatbuffer, 0)).convert(outputs, side)


def _options(operator: Any, kind: Any) -> Any:
    table, options = operator.BuiltinOptions(), kind()
    options.Init(table.Bytes, table.Pos)
    return options


class _Converter:
    """Each public method but `convert` is named after an operator, and returns the ONNX value that it computes."""

    def __init__(self, model: Any) -> None:
        self._model = model
        self._graph = model.Subgraphs(0)
        self._nodes: list[onnx.NodeProto] = []
        self._initializers: list[onnx.TensorProto] = []
        self._values: dict[int, str] = {}
        self._dequantized: dict[int, int] = {}

    def convert(self, outputs: list[str], side: int) -> onnx.ModelProto:
        picture = self._graph.Inputs(0)
        self._values[picture] = self._node("Cast", self._node("Transpose", "picture", perm=[0, 3, 1, 2]), to=1)
        for index in range(self._graph.OperatorsLength()):
            operator = self._graph.Operators(index)
            name = tflite.opcode2name(self._model.OperatorCodes(operator.OpcodeIndex()).BuiltinCode()).lower()
            if name == "dequantize":
                self._dequantized[operator.Outputs(0)] = operator.Inputs(0)
            else:
                self._values[operator.Outputs(0)] = getattr(self, name)(operator, *operator.InputsAsNumpy())
        results = []
        for name, tensor in zip(outputs, self._graph.OutputsAsNumpy(), strict=False):
            self._nodes.append(helper.make_node("Identity", [self._values[tensor]], [name]))
            results.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, [None] * len(self._shape(tensor))))
        inputs = [helper.make_tensor_value_info("picture", TensorProto.UINT8, [1, side, side, 3])]
        graph = helper.make_graph(self._nodes, "network", inputs, results, self._initializers)
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", _OPSET)], ir_version=_IR_VERSION)

    def conv_2d(self, operator: Any, source: int, weights: int, bias: int) -> str:
        kernel = self._constant(weights).transpose(0, 3, 1, 2)
        if source == self._graph.Inputs(0):
            kernel = kernel[:, ::-1] / 255  # the original takes RGB in 0..1
        return self._convolve(_options(operator, tflite.Conv2DOptions), source, kernel, bias, groups=1)

    def depthwise_conv_2d(self, operator: Any, source: int, weights: int, bias: int) -> str:
        kernel = self._constant(weights).transpose(3, 0, 1, 2)
        return self._convolve(_options(operator, tflite.DepthwiseConv2DOptions), source, kernel, bias, len(kernel))

    def prelu(self, operator: Any, source: int, slopes: int) -> str:
        # onnxruntime has no PRelu in its blocked layout and would reorder around each one. Written as
        # a·x + (1 - a)·relu(x) in depthwise convolutions, the palm detector runs over twice as fast.
        slope = self._constant(slopes).reshape(-1, 1, 1, 1)
        x = self._values[source]
        linear = self._node("Conv", x, slope, group=len(slope))
        rectified = self._node("Conv", self._node("Relu", x), 1 - slope, group=len(slope))
        return self._node("Add", linear, rectified)

    def pad(self, operator: Any, source: int, amounts: int) -> str:
        # Only channels are ever padded. A convolution keeps the blocked layout, as in `prelu`.
        channels, added = self._shape(source)[3], int(self._constant(amounts)[3, 1])
        kernel = np.eye(channels + added, channels, dtype=np.float32)[:, :, None, None]
        return self._node("Conv", self._values[source], kernel)

    def add(self, operator: Any, first: int, second: int) -> str:
        total = self._node("Add", self._values[first], self._values[second])
        return self._activate(total, _options(operator, tflite.AddOptions))

    def max_pool_2d(self, operator: Any, source: int) -> str:
        options = _options(operator, tflite.Pool2DOptions)
        size = [options.FilterHeight(), options.FilterWidth()]
        return self._node("MaxPool", self._values[source], **self._geometry(options, source, size))

    def resize_bilinear(self, operator: Any, source: int, size: int) -> str:
        options = _options(operator, tflite.ResizeBilinearOptions)
        scales = np.array([1, 1, *(self._constant(size) / self._shape(source)[1:3])], np.float32)
        mode = "half_pixel" if options.HalfPixelCenters() else "asymmetric"
        return self._node(
            "Resize", self._values[source], "", scales, mode="linear", coordinate_transformation_mode=mode
        )

    def reshape(self, operator: Any, source: int, shape: int) -> str:
        channels_last = self._node("Transpose", self._values[source], perm=[0, 2, 3, 1])
        return self._node("Reshape", channels_last, self._constant(shape).astype(np.int64))

    def concatenation(self, operator: Any, *sources: int) -> str:
        axis = _options(operator, tflite.ConcatenationOptions).Axis()
        return self._node("Concat", *(self._values[source] for source in sources), axis=axis)

    def mean(self, operator: Any, source: int, axes: int) -> str:
        return self._node("Flatten", self._node("GlobalAveragePool", self._values[source]))

    def fully_connected(self, operator: Any, source: int, weights: int, bias: int) -> str:
        return self._node("Gemm", self._values[source], self._constant(weights), self._constant(bias), transB=1)

    def logistic(self, operator: Any, source: int) -> str:
        return self._node("Sigmoid", self._values[source])

    def _convolve(self, options: Any, source: int, kernel: np.ndarray, bias: int, groups: int) -> str:
        geometry = self._geometry(options, source, list(kernel.shape[2:]))
        result = self._node("Conv", self._values[source], kernel, self._constant(bias), group=groups, **geometry)
        return self._activate(result, options)

    def _geometry(self, options: Any, source: int, size: list[int]) -> dict[str, list[int]]:
        strides = [options.StrideH(), options.StrideW()]
        totals = [0, 0]
        if options.Padding() == tflite.Padding.SAME:
            axes = zip(self._shape(source)[1:3], strides, size, strict=True)
            totals = [max((math.ceil(n / stride) - 1) * stride + k - n, 0) for n, stride, k in axes]
        pads = [total // 2 for total in totals] + [total - total // 2 for total in totals]
        return {"kernel_shape": size, "strides": strides, "pads": pads}

    def _activate(self, value: str, options: Any) -> str:
        match options.FusedActivationFunction():
            case tflite.ActivationFunctionType.NONE:
                return value
            case tflite.ActivationFunctionType.RELU6:
                return self._node("Clip", value, np.array(0, np.float32), np.array(6, np.float32))
            case unknown:
                raise NotImplementedError(f"fused activation {unknown}")

    def _shape(self, tensor: int) -> list[int]:
        return self._graph.Tensors(tensor).ShapeAsNumpy().tolist()

    def _constant(self, index: int) -> np.ndarray:
        tensor = self._graph.Tensors(self._dequantized.get(index, index))
        data = self._model.Buffers(tensor.Buffer()).DataAsNumpy().view(_DTYPES[tensor.Type()])
        return (data.astype(np.float32) if data.dtype.kind == "f" else data).reshape(self._shape(index))

    def _node(self, kind: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = []
        for value in inputs:
            if isinstance(value, np.ndarray):
                self._initializers.append(numpy_helper.from_array(value, f"constant{len(self._initializers)}"))
                value = self._initializers[-1].name
            names.append(value)
        output = f"{kind}{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output
