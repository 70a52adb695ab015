"""Turn webcam gestures into desktop actions."""

from typing import TYPE_CHECKING

from gestured.gestures import Event

if TYPE_CHECKING:
    from gestured.recognition.recognizer import Recognizer

__all__ = ["Event", "Recognizer"]


def __getattr__(name: str) -> object:
    # Imported on first use: quick commands such as `status` must not load OpenCV and onnxruntime.
    if name == "Recognizer":
        from gestured.recognition.recognizer import Recognizer

        return Recognizer
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
