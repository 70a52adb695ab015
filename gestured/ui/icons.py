"""The tray's icons. They differ in shape or in lightness, so that colour is not the only clue."""

import numpy as np
from PIL import Image

from gestured.ui.polylines import coverage, line
from gestured.ui.symbols import symbol_mask

_WHITE, _GREEN = (255, 255, 255), (30, 150, 85)
_SYMBOL = 0.68  # of the icon's width
# The disc's colour, the symbol and its colour.
_CAMERA_CLOSED = (110, 110, 118), "pause", _WHITE
_LOOKS = {
    "asleep": ((44, 50, 62), "palm", (150, 176, 166)),
    "watching": (_GREEN, "palm", _WHITE),
    "pointing": (_GREEN, "pointer", _WHITE),
    "disarmed": ((205, 130, 0), "fist", _WHITE),
    "lent": ((45, 115, 215), "camera", _WHITE),
    "error": ((205, 45, 45), "exclamation", _WHITE),
}


def icon(look: str, size: int) -> np.ndarray:
    """RGBA uint8, [size, size, 4]. `look` is the daemon's state, or "asleep" or "pointing" while it watches."""
    colour, symbol, ink = _LOOKS.get(look, _CAMERA_CLOSED)
    inset = round(size * (1 - _SYMBOL) / 2)
    picture = Image.new("RGB", (size, size), colour)
    picture.paste(ink, (inset, inset), symbol_mask(symbol, size - 2 * inset))
    picture.putalpha(coverage([line(0.5, 0.5, width=0.98)], picture.size, size))
    return np.array(picture)
