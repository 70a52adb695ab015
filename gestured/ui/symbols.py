"""The symbols of the overlay and the tray, drawn on a grid of 24 by 24."""

import functools

from PIL import Image

from gestured.ui.polylines import Polyline, arc, box, coverage, cut, line, moved, solid

_GRID = 24
_MIDDLE = 12 + 12j


def _mirrored(polylines: list[Polyline]) -> list[Polyline]:
    return [each._replace(points=[_GRID - point.conjugate() for point in each.points]) for each in polylines]


def _fingers(*tips: float, base: float = 14) -> list[Polyline]:
    """From the first to the little one, each reaching up to its height."""
    return [line(x, base, x, tip, width=2.7) for x, tip in zip((8.4, 11.9, 15.4, 18.9), tips, strict=True)]


_HEEL = [solid(12.6, 17, 14.7, 17, rounding=5.55), box(7.05, 11.8, 20.25, 17.5)]
_THUMB = [line(3.3, 12.4, 7.2, 17.2, width=3), line(5.4, 15.2, 9.6, 20.2, width=3.1)]
_PALM = [*_fingers(4.4, 2.6, 3.8, 7), *_HEEL, *_THUMB]
_FIST = [
    *(line(x, 11, x, top, width=3.4) for x, top in ((5.9, 6.6), (10.1, 5.4), (14.3, 5.8), (18.5, 7.2))),
    box(4.2, 9.6, 20.2, 15),
    solid(9.7, 15, 14.7, 15, rounding=5.5),
    cut(line(4, 12.6, 11.6, 12.6, width=5.2)),
    line(4.9, 12.6, 11.6, 12.6, width=3.4),
    line(4.9, 12.6, 5.4, 15.4, 8, 18.2, width=3.4),
]
_RIGHT = [line(4, 12, 19.5, 12, width=2.6), line(13, 5.3, 19.8, 12, 13, 18.7, width=2.6)]
_SIDEWAYS = [line(6.4, 7, 1.8, 12, 6.4, 17), line(17.6, 7, 22.2, 12, 17.6, 17), line(12, 12, width=6.4)]
_FORWARD = [solid(x, 6.6, x + 8, 12, x, 17.4, rounding=1.1) for x in (4.6, 13.8)]
_CLOCKWISE = [arc(12, 13.2, 8, 95, 360, width=2.5), solid(12.2, 1.6, 17, 5.2, 12.2, 8.8, rounding=0.7)]
_NEXT = [solid(5.5, 6, 14.6, 12, 5.5, 18, rounding=1.2), box(16.8, 4.8, 19.8, 19.2, 1.2)]
_SPEAKER = [solid(2.6, 9.6, 6.2, 9.6, 11, 5.2, 11, 18.8, 6.2, 14.4, 2.6, 14.4)]
_QUIETER = [*_SPEAKER, arc(11.4, 12, 5.2, 52, 128, width=2.1)]
_POINTER = [solid(7, 3.4, 19, 14, 12.2, 14.6, 7, 19.4, rounding=0.9), line(12, 14, 15.2, 20.8, width=3.2)]
_CORNER = [line(4, 9.2, 4, 4, 9.2, 4, width=2.5)]
_CAMERA = [box(1.6, 6, 16, 18, 2.8), solid(18, 11, 21.8, 8.2, 21.8, 15.8, 18, 13, rounding=0.7)]
_SLASH = [cut(line(3.2, 3.2, 20.8, 20.8, width=4.8)), line(3.2, 3.2, 20.8, 20.8, width=2.1)]
_NOTE = [line(9, 17.6, width=7.2), line(11.5, 17.4, 11.5, 4, width=2.2), solid(11.4, 3.8, 18, 5.4, 18, 8, 11.4, 6.6)]

SYMBOLS: dict[str, list[Polyline]] = {
    "palm": _PALM,
    "fist": _FIST,
    "finger": [*_fingers(2.6, 9.6, 10.4, 11.6), cut(box(9.8, 5, 10.5, 12.6, 0.3)), *_HEEL, *_THUMB],
    "two_fingers": [
        line(8.6, 14, 6.4, 2.8, width=2.7),
        line(11.7, 14, 13.8, 2.2, width=2.7),
        *_fingers(14, 14, 10.8, 11.8),
        *_HEEL,
    ],
    "pinch": [
        arc(9.6, 15.4, 5.3, -66, 246, width=3),
        *(line(*base, *tip, width=2.8) for base, tip in (((13.6, 11), (10.6, 3)), ((16.4, 13), (15.4, 3.2)))),
        line(18.6, 15, 19.8, 6.2, width=2.7),
        solid(14.4, 12, 18.5, 13.6, 18.3, 16.4, 17.4, 18.6, 15.6, 20.1, 13, 20.7, 9.6, 20.7, 15, 18, rounding=1.5),
    ],
    "push": [*moved(_PALM, _MIDDLE, 0.72), arc(12, 12, 11.4, 55, 125, 1.6), arc(12, 12, 11.4, 235, 305, 1.6)],
    "beckon": [
        line(3.5, 19, 10, 19, width=2.6),
        arc(10, 13, 6, 180, 90, width=2.6),
        line(16, 13, 16, 4.6, width=2.6),
        line(10.8, 9.4, 16, 4.2, 21.2, 9.4, width=2.6),
    ],
    **{name: moved(_RIGHT, _MIDDLE, 1j**turns) for turns, name in enumerate(("right", "down", "left", "up"))},
    "sideways": _SIDEWAYS,
    "up_and_down": moved(_SIDEWAYS, _MIDDLE, 1j),
    "clockwise": _CLOCKWISE,
    "counterclockwise": _mirrored(_CLOCKWISE),
    "forward": _FORWARD,
    "back": _mirrored(_FORWARD),
    "play": [solid(8, 5.2, 19.4, 12, 8, 18.8, rounding=1.4)],
    "pause": [box(5.6, 4.2, 10.2, 19.8, 1.5), box(13.8, 4.2, 18.4, 19.8, 1.5)],
    "play_pause": [solid(3.6, 7, 11, 12, 3.6, 17, rounding=1.1), *(box(x, 6, x + 2.9, 18, 1.1) for x in (14, 18.9))],
    "next": _NEXT,
    "previous": _mirrored(_NEXT),
    "louder": [*_QUIETER, arc(11.4, 12, 9.8, 48, 132, width=2.1)],
    "quieter": moved(_QUIETER, _MIDDLE, by=1.8),
    "muted": [*_SPEAKER, line(15.8, 9.2, 21.4, 14.8, width=2.1), line(15.8, 14.8, 21.4, 9.2, width=2.1)],
    "silence": [*_NOTE, *_SLASH],
    "full_screen": [each for turns in range(4) for each in moved(_CORNER, _MIDDLE, 1j**turns)],
    "tab": [box(2.4, 4, 21.6, 20, 3), cut(box(4.5, 9.6, 19.5, 17.9)), cut(box(12.4, 6.1, 19.5, 12))],
    "page": [
        box(2.4, 3.4, 21.6, 17, 2.6),
        cut(box(4.5, 5.5, 19.5, 14.9, 0.8)),
        line(8, 21, 12, 16.4, 16, 21, width=2.1),
    ],
    "keyboard": [
        box(1.4, 5, 22.6, 19, 3),
        *(cut(line(x, y, width=2.1)) for x in (5.6, 9.9, 14.1, 18.4) for y in (8.6, 12)),
        cut(line(8, 15.6, 16, 15.6, width=1.9)),
    ],
    "launch": [solid(13.8, 2.4, 5.4, 13.4, 11.4, 13.4, 10.2, 21.6, 18.6, 10.6, 12.6, 10.6, rounding=0.8)],
    "pointer": _POINTER,
    "click": [
        *moved(_POINTER, _MIDDLE, 0.76, by=2.4 + 3.4j),
        *(each for turn in (1, -1j, 0.707 - 0.707j) for each in moved([line(10, 4.6, 10, 2, width=2)], 10 + 9j, turn)),
    ],
    "moon": [line(12, 12, width=18.4), cut(line(17.4, 7.2, width=14.6))],
    "camera": _CAMERA,
    "camera_off": [*_CAMERA, *_SLASH],
    "star": [solid(12, 2.6, 14.3, 9.7, 21.4, 12, 14.3, 14.3, 12, 21.4, 9.7, 14.3, 2.6, 12, 9.7, 9.7, rounding=0.8)],
    "question": [
        arc(12, 8.2, 4.6, -80, 150, width=2.8),
        line(14.3, 12.2, 12.6, 13.3, 12, 14.9, width=2.8),
        line(12, 20, width=3.5),
    ],
    "exclamation": [line(12, 4.6, 12, 13.6, width=3.5), line(12, 19.4, width=4)],
}


@functools.lru_cache(maxsize=64)
def symbol_mask(name: str, pixels: int) -> Image.Image:
    return coverage(SYMBOLS[name], (pixels, pixels), pixels / _GRID)
