"""The networks of a model folder, loaded."""

from pathlib import Path

import numpy as np

from gestured.errors import GesturedError
from gestured.model_folder import (
    CONTEXT_FILE,
    ENCODER_FILE,
    GESTURE_FILE,
    MOTION_FILE,
    WAYS,
    Description,
    Way,
    built_in_model,
)
from gestured.recognition import context_features
from gestured.recognition.context import ANSWER_COUNT
from gestured.recognition.features import AGES, FEATURE_COUNT
from gestured.recognition.gate import WINDOW_FRAMES
from gestured.recognition.pixels import ENCODED_WIDTH, PICTURE_SIDE
from gestured.recognition.runtime import Network


class Model:
    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or built_in_model()
        description = Description.read(folder)
        self.classes, self.gestures, self.thresholds = description.classes, description.gestures, description.thresholds
        self.motion = _network(folder / MOTION_FILE, (WINDOW_FRAMES, None, None, 3), 2)
        self.pixel_encoder, width = None, FEATURE_COUNT
        if description.encoder == "pixels":
            width = ENCODED_WIDTH
            self.pixel_encoder = _network(folder / ENCODER_FILE, (PICTURE_SIDE, PICTURE_SIDE, 3), width)
        self._gesture = _network(folder / GESTURE_FILE, (len(AGES), width), len(self.classes))
        self.context = None
        if description.has_context:
            shape = (context_features.STEPS, context_features.FEATURE_COUNT)
            self.context = _network(folder / CONTEXT_FILE, shape, ANSWER_COUNT)
        self._odds = {
            way: np.array([description.odds.get(way, {}).get(name, 1) for name in self.classes]) for way in WAYS
        }

    def judge(self, window: np.ndarray, way: Way = "strict") -> np.ndarray:
        """The classes' probabilities. A network that gives only one answer gives it for every way."""
        scores = self._gesture(window)[0 if way == "strict" else -1] * self._odds[way]
        return (scores / scores.sum()).astype(np.float32)


def _network(path: Path, input_shape: tuple[int | None, ...], output_size: int) -> Network:
    """None in the shape stands for the network's own second size."""
    network = Network(path)
    input_shape = tuple(size or (*network.input_shape, 0, 0)[1] for size in input_shape)
    if (network.input_shape, network.output_size) != (input_shape, output_size):
        raise GesturedError(
            f"{path}: it turns {network.input_shape} into {network.output_size} scores, "
            f"but should turn {input_shape} into {output_size}"
        )
    return network
