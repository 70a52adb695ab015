"""Smooth shapes from one primitive: a line with round ends and corners, which may be filled."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

_OVERSAMPLING = 4  # Pillow draws hard edges, so it draws larger and the result is averaged down


class Polyline(NamedTuple):
    points: Sequence[complex]  # x + yj, with y downward
    width: float
    is_filled: bool = False
    erases: bool = False


def line(*coordinates: float, width: float = 2.3) -> Polyline:
    """Through x, y, x, y… One point makes a disc."""
    return Polyline([complex(x, y) for x, y in zip(coordinates[::2], coordinates[1::2], strict=True)], width)


def solid(*coordinates: float, rounding: float = 1.0) -> Polyline:
    """A polygon, grown by `rounding` on every side."""
    return line(*coordinates, *coordinates[:2], width=2 * rounding)._replace(is_filled=True)


def box(left: float, top: float, right: float, bottom: float, rounding: float = 1.0) -> Polyline:
    left, top, right, bottom = left + rounding, top + rounding, right - rounding, bottom - rounding
    return solid(left, top, right, top, right, bottom, left, bottom, rounding=rounding)


def arc(x: float, y: float, radius: float, start: float, end: float, width: float = 2.3) -> Polyline:
    """Angles are in degrees, clockwise from the top."""
    steps = max(1, math.ceil(abs(end - start) / 6))
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return Polyline([complex(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle in angles], width)


def cut(polyline: Polyline) -> Polyline:
    """Takes this shape out of what was drawn before it."""
    return polyline._replace(erases=True)


def moved(polylines: Iterable[Polyline], about: complex, factor: complex = 1, by: complex = 0) -> list[Polyline]:
    """Scaled and turned by `factor` (1j is a quarter turn clockwise), then shifted."""
    return [
        each._replace(
            points=[about + (point - about) * factor + by for point in each.points], width=each.width * abs(factor)
        )
        for each in polylines
    ]


def coverage(polylines: Iterable[Polyline], size: tuple[int, int], scale: float) -> Image.Image:
    """A mask of how much of each pixel the polylines cover. `scale` is pixels for each of their units."""
    mask = Image.new("L", (size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING))
    draw, scale = ImageDraw.Draw(mask), scale * _OVERSAMPLING

    def fill(corners: Iterable[complex], ink: int) -> None:
        draw.polygon([(round(corner.real - 0.5), round(corner.imag - 0.5)) for corner in corners], ink)

    for polyline in polylines:
        points, radius = [point * scale for point in polyline.points], polyline.width * scale / 2 - 0.5
        ink = 0 if polyline.erases else 255
        if polyline.is_filled:
            fill(points, ink)
        for start, end in pairwise(points):
            side = (end - start) / (abs(end - start) or 1) * radius * 1j
            fill((start + side, end + side, end - side, start - side), ink)
        for point in points:
            edges = (point.real - radius, point.imag - radius, point.real + radius, point.imag + radius)
            draw.ellipse([round(edge - 0.5) for edge in edges], ink)
    return mask.reduce(_OVERSAMPLING)
