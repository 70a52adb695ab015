"""A strip of pictures for each clip that went wrong, so that its kind of failure can be seen."""

import re
from pathlib import Path

import cv2
import numpy as np

from gestured.errors import GesturedError
from gestured.evaluation.corpus import ClipEvents
from gestured.evaluation.playback import Step, play
from gestured.hand import BONES
from gestured.recognition.recognizer import Recognizer

_COLUMNS, _ROWS, _HEIGHT = 8, 2, 180
_BEFORE, _AFTER = 1.5, 0.5  # seconds shown around a false event
_YELLOW, _GREEN = (0, 230, 255), (80, 255, 80)


def write_strip(recognizer: Recognizer, failure: ClipEvents, folder: Path) -> None:
    clip, start, end = failure.clip, failure.clip.start, failure.clip.end
    if not clip.gestures:
        start, end = max(start, failure.events[0].time - _BEFORE), min(end, failure.events[0].time + _AFTER)
    wanted, tiles = list(np.linspace(start, end, _COLUMNS * _ROWS, endpoint=False)), []
    for step in play(recognizer, clip.file):
        while wanted and wanted[0] <= step.result.time:
            wanted.pop(0)
            tiles.append(_tile(step))
        if not wanted:
            break
    sheet = np.zeros((_ROWS * _HEIGHT + 24, _COLUMNS * _HEIGHT * 4 // 3, 3), np.uint8)
    for index, tile in enumerate(tiles):
        top, left = 24 + index // _COLUMNS * _HEIGHT, index % _COLUMNS * tile.shape[1]
        sheet[top : top + _HEIGHT, left : left + tile.shape[1]] = tile
    fired = ", ".join(f"{event.gesture} at {event.time:.2f}" for event in failure.events)
    _write(sheet, f"expected: {' '.join(clip.gestures) or 'nothing'}    fired: {fired or 'nothing'}", 16)
    name = re.sub(r"[^\w.]+", "-", f"{clip.set}-{clip.file.stem}-{clip.start:.2f}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.png").write_bytes(cv2.imencode(".png", sheet)[1].tobytes())
    except OSError as error:
        raise GesturedError(f"{folder}: {error.strerror}") from None


def _tile(step: Step) -> np.ndarray:
    tile, result = np.full((_HEIGHT, _HEIGHT * 4 // 3, 3), 30, np.uint8), step.result
    scale = float(_HEIGHT)
    if step.frame is not None:
        shrink = min(tile.shape[0] / step.frame.shape[0], tile.shape[1] / step.frame.shape[1])
        picture = cv2.resize(step.frame, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        tile[: picture.shape[0], : picture.shape[1]], scale = picture, picture.shape[0]
    if result.scene.points is not None:
        pixels = (result.scene.points[:, :2] * scale).astype(np.int32)
        cv2.polylines(tile, [pixels[line] for line in BONES], False, _GREEN, 1, cv2.LINE_AA)
    best = max(result.scores, key=result.scores.__getitem__)
    verdict = f"{best} {result.scores[best]:.2f}" if result.scene.is_tracked else "not tracked"
    _write(tile, f"{result.time:.2f} {'asleep' if result.state == 'asleep' else verdict}", 14)
    return tile


def _write(picture: np.ndarray, text: str, baseline: int) -> None:
    cv2.putText(picture, text, (4, baseline), cv2.FONT_HERSHEY_SIMPLEX, 0.42, _YELLOW, 1, cv2.LINE_AA)
