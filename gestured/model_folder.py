"""A model folder: trained networks, and model.json, which says how to read them. Quick commands use it too."""

import json
import math
import zlib
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

from gestured.errors import GesturedError
from gestured.gestures import GESTURES, NAME, NO_GESTURE, SENSITIVITIES, Sensitivity
from gestured.resources import data_folder

FORMAT = 1
DESCRIPTION_FILE, MOTION_FILE, GESTURE_FILE, ENCODER_FILE = "model.json", "motion.onnx", "gesture.onnx", "encoder.onnx"
CONTEXT_FILE = "context.onnx"  # only a model of the built-in gestures has it
FINGER_FILE = "fingers.onnx"  # a folder without it uses the one in models/fingers

Encoder = Literal["hand", "pixels"]
ENCODERS: tuple[Encoder, ...] = get_args(Encoder)
Way = Literal["strict", "generous"]  # of judging
WAYS: tuple[Way, ...] = get_args(Way)
Odds = dict[Way, dict[str, float]]  # factors on the gestures' scores; 1 where none is given
_NETWORKS = {"hand": (MOTION_FILE, GESTURE_FILE), "pixels": (MOTION_FILE, GESTURE_FILE, ENCODER_FILE)}


def built_in_model() -> Path:
    return data_folder("models") / "default"


@dataclass(frozen=True)
class Description:
    classes: tuple[str, ...]  # in the order of GestureNet's scores
    thresholds: dict[Sensitivity, float]
    encoder: Encoder = "hand"
    odds: Odds = field(default_factory=dict)
    has_context: bool = False

    @property
    def networks(self) -> tuple[str, ...]:
        return _NETWORKS[self.encoder] + (CONTEXT_FILE,) * self.has_context

    @property
    def gestures(self) -> tuple[str, ...]:
        return tuple(name for name in self.classes if name != NO_GESTURE)

    def write(self, folder: Path) -> None:
        """Once the networks are there."""
        checksums = {name: _checksum(folder / name) for name in self.networks}
        fields = {"format": FORMAT} | asdict(self) | {"crc32": checksums}
        (folder / DESCRIPTION_FILE).write_text(json.dumps(fields, indent=2) + "\n")

    @classmethod
    def read(cls, folder: Path) -> "Description":
        """Checks the networks too: one with damaged weights would still load, and fire at random."""
        path = folder / DESCRIPTION_FILE
        try:
            if not path.exists():
                cause = f"it has no {DESCRIPTION_FILE}" if folder.is_dir() else "there is no such folder"
                raise GesturedError(f'{folder}: not a model that "gestured train" wrote: {cause}')
            fields = json.loads(path.read_bytes())
            if fields["format"] != FORMAT:
                raise GesturedError(f"{path}: format {fields['format']} needs another gestured; this reads {FORMAT}")
            description = cls._from(fields)
            for name in description.networks:
                if _checksum(folder / name) != fields["crc32"][name]:
                    raise GesturedError(f"{folder / name}: damaged, or from another model")
            return description
        except OSError as error:
            raise GesturedError(f"{error.filename}: {error.strerror}") from None
        except KeyError as error:
            raise GesturedError(f"{path}: {error} is missing") from None
        except (ValueError, TypeError) as error:
            raise GesturedError(f"{path}: damaged: {error}") from None

    @classmethod
    def _from(cls, fields: dict[str, Any]) -> "Description":
        classes = tuple(fields["classes"])
        thresholds = {level: float(fields["thresholds"][level]) for level in SENSITIVITIES}
        if fields["encoder"] not in ENCODERS:
            raise ValueError(f"the encoder must be {' or '.join(ENCODERS)}")
        if NO_GESTURE not in classes or len(set(classes)) < len(classes) or not all(map(NAME.fullmatch, classes)):
            raise ValueError(f"the classes must be different names in a-z, 0-9 and _, with {NO_GESTURE} among them")
        if not all(0 < threshold <= 1 for threshold in thresholds.values()):
            raise ValueError("each threshold must be above 0 and at most 1")
        given = dict(fields.get("odds", {}))
        odds = {way: {name: float(each) for name, each in dict(its).items()} for way, its in given.items()}
        if odds.keys() - WAYS:
            raise ValueError(f"odds must be given for {' or '.join(WAYS)}")
        if not all(name in classes and 0 < each < math.inf for way in odds.values() for name, each in way.items()):
            raise ValueError("odds must be positive numbers, for classes of this model")
        has_context = bool(fields.get("has_context"))
        if has_context and (classes[0], len(classes) - 1) != (NO_GESTURE, len(GESTURES)):
            raise ValueError(f"{CONTEXT_FILE} needs {NO_GESTURE} first, and then {len(GESTURES)} classes")
        return cls(classes, thresholds, fields["encoder"], odds, has_context)


def _checksum(path: Path) -> str:
    return f"{zlib.crc32(path.read_bytes()):08x}"
