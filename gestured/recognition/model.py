"""A model folder: the two trained networks, and model.json, which says how to read them."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from gestured.errors import GesturedError
from gestured.gestures import NO_GESTURE, SENSITIVITIES, Sensitivity
from gestured.recognition.features import AGES, FEATURE_COUNT
from gestured.recognition.gate import WINDOW_FRAMES
from gestured.recognition.motion import THUMBNAIL_SIDE
from gestured.recognition.runtime import Network
from gestured.resources import data_folder

FORMAT = 1
DESCRIPTION_FILE, MOTION_FILE, GESTURE_FILE = "model.json", "motion.onnx", "gesture.onnx"


@dataclass(frozen=True)
class Description:
    classes: tuple[str, ...]  # in the order of GestureNet's scores
    thresholds: dict[Sensitivity, float]
    encoder: str = "hand"
    format: int = FORMAT

    def write(self, folder: Path) -> None:
        (folder / DESCRIPTION_FILE).write_text(json.dumps(asdict(self), indent=2) + "\n")

    @classmethod
    def read(cls, folder: Path) -> "Description":
        path = folder / DESCRIPTION_FILE
        try:
            fields = json.loads(path.read_bytes())
            if (fields["format"], fields["encoder"]) != (FORMAT, cls.encoder):
                raise GesturedError(
                    f"{path}: format {fields['format']} with the {fields['encoder']} encoder needs another gestured; "
                    f"this one reads format {FORMAT} with the {cls.encoder} encoder"
                )
            thresholds = {level: float(fields["thresholds"][level]) for level in SENSITIVITIES}
            return cls(tuple(fields["classes"]), thresholds)
        except OSError as error:
            raise GesturedError(f"{path}: {error.strerror}") from None
        except KeyError as error:
            raise GesturedError(f"{path}: {error} is missing") from None
        except (ValueError, TypeError) as error:
            raise GesturedError(f"{path}: damaged: {error}") from None


class Model:
    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or data_folder("models") / "default"
        description = Description.read(folder)
        self.classes, self.thresholds = description.classes, description.thresholds
        self.gestures = tuple(name for name in self.classes if name != NO_GESTURE)
        self.motion = _network(folder / MOTION_FILE, (WINDOW_FRAMES, THUMBNAIL_SIDE, THUMBNAIL_SIDE, 3), 2)
        self._gesture = _network(folder / GESTURE_FILE, (len(AGES), FEATURE_COUNT), len(self.classes))

    def judge(self, window: np.ndarray) -> np.ndarray:
        """The classes' probabilities."""
        return self._gesture(window)[0]


def _network(path: Path, input_shape: tuple[int, ...], output_size: int) -> Network:
    network = Network(path)
    if (network.input_shape, network.output_size) != (input_shape, output_size):
        raise GesturedError(
            f"{path}: it turns {network.input_shape} into {network.output_size} scores, "
            f"but should turn {input_shape} into {output_size}"
        )
    return network
