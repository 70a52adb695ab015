"""The tray's icons. Each state has a shape of its own, so that colour is not the only clue."""

from typing import NamedTuple

import numpy as np


class _Stroke(NamedTuple):
    """A line with round ends, in hundredths of the icon."""

    start: tuple[float, float]
    end: tuple[float, float]
    radius: float


_DISC = [_Stroke((50, 50), (50, 50), 49)]
_PALM = _Stroke((53, 58), (53, 62), 20)
_HAND = [
    _PALM,
    _Stroke((38, 55), (35, 28), 5),
    _Stroke((48, 50), (48, 20), 5),
    _Stroke((58, 50), (61, 22), 5),
    _Stroke((68, 57), (73, 33), 5),
    _Stroke((42, 73), (21, 53), 5.5),
]
_FIST = [_Stroke((52, 52), (52, 55), 22), *(_Stroke((x, 50), (x, 34), 6) for x in (35, 47, 58, 69))]
_BARS = [_Stroke((x, 32), (x, 68), 7) for x in (37, 63)]
_CAMERA = [
    *(_Stroke((24, y), (55, y), 6) for y in (38, 46, 54, 62)),
    *(_Stroke((x, 38), (x, 62), 6) for x in (24, 55)),
    *(_Stroke((x, 50 - reach), (x, 50 + reach), 3) for x, reach in ((68, 3), (72, 6), (76, 9), (80, 12))),
]
_EXCLAMATION = [_Stroke((50, 25), (50, 54), 7), _Stroke((50, 75), (50, 75), 8)]

_CAMERA_CLOSED = (110, 110, 118), _BARS
_LOOKS = {
    "watching": ((30, 150, 85), _HAND),
    "disarmed": ((205, 130, 0), _FIST),
    "lent": ((45, 115, 215), _CAMERA),
    "error": ((205, 45, 45), _EXCLAMATION),
}


def icon(state: str, size: int) -> np.ndarray:
    """RGBA uint8, [size, size, 4]."""
    colour, symbol = _LOOKS.get(state, _CAMERA_CLOSED)
    white = _coverage(symbol, size)[..., None]
    return np.dstack([white * 255 + (1 - white) * colour, _coverage(_DISC, size) * 255]).astype(np.uint8)


def _coverage(strokes: list[_Stroke], size: int) -> np.ndarray:
    """How much of each pixel the strokes cover, [size, size]. Points are complex numbers."""
    pixel = 100 / size
    centres = (np.arange(size) + 0.5) * pixel
    points = centres + 1j * centres[:, None]
    depths = []
    for stroke in strokes:
        start, end = complex(*stroke.start), complex(*stroke.end)
        along = np.clip(((points - start) / (end - start or 1)).real, 0, 1)
        depths.append(stroke.radius - abs(points - start - along * (end - start)))
    return np.clip(np.max(depths, axis=0) / pixel + 0.5, 0, 1)
