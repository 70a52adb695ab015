"""The camera's picture as in a mirror, with the tracked hand and whether gestured is awake; and the line under it."""

from typing import NamedTuple

import cv2
import numpy as np
from pygame import Rect

from gestured.hand import BONES, KNUCKLES, palm_centre, palm_length
from gestured.ui.window.animation import Colour, draw_ring
from gestured.ui.window.canvas import BACKGROUND, BLUE, CARD, FAINT, GREEN, TEXT, Canvas
from gestured.ui.window.sight import Sight

_RING = 1.3  # palm lengths


class Preview(NamedTuple):
    picture: np.ndarray | None  # BGR, already as in a mirror
    sight: Sight | None
    pause: str = ""  # why there are no frames for now

    def draw(self, canvas: Canvas, box: Rect, colour: Colour = BLUE) -> None:
        """`colour` is the hand's."""
        canvas.box(box, CARD)
        if self.picture is not None and (sight := self.sight):
            fitted = Rect(0, 0, *self.picture.shape[1::-1]).fit(box)
            shown = cv2.cvtColor(cv2.resize(self.picture, canvas.pixels(fitted).size), cv2.COLOR_BGR2RGB)
            if sight.points is not None:  # onto the picture, which clips a hand that reaches out of it
                _draw_hand(shown, sight.points, sight.ring, FAINT if sight.state == "asleep" else colour)
            canvas.picture(shown // 3 if self.pause else shown, fitted)
            canvas.round_off(box, BACKGROUND)
        if self.pause:
            width = canvas.width_of(self.pause, 18) + 10
            note = (Rect(0, 0, width, 25) if width < 520 else Rect(0, 0, 520, 75)).move_to(center=box.center)
            canvas.box(note.inflate(40, 28), BACKGROUND)
            canvas.paragraph(self.pause, note, 18)
        elif self.sight and self.sight.state == "asleep":
            draw_badge(canvas, box, box.top + 12, "Asleep", FAINT)
        elif self.sight and self.sight.time_left is not None:
            bar = draw_badge(canvas, box, box.top + 12, "Awake", GREEN, room=72)
            canvas.bar(bar.inflate(0, -26), self.sight.time_left, GREEN, CARD)


def draw_badge(canvas: Canvas, on: Rect, top: int, text: str, colour: Colour, room: int = 0) -> Rect:
    """Gives the `room` that it has left after the text."""
    width = min(canvas.width_of(text, 16) + 1, on.width - 70)
    badge = Rect(on.left + 12, top, width + 44 + room + 10 * bool(room), 32)
    canvas.box(badge, BACKGROUND, 16)
    canvas.dot((badge.left + 17, badge.centery), 5, colour)
    canvas.text(text, (badge.left + 30, badge.centery), width, 16)
    return Rect(badge.right - 14 - room, top, room, badge.height)


def draw_message(canvas: Canvas, box: Rect, headline: str, detail: str, colour: Colour) -> None:
    inner = box.inflate(-56, -28)
    canvas.box(box, CARD)
    canvas.box(Rect(box.left + 12, inner.top + 2, 4, inner.height - 4), colour, 2)
    canvas.text(
        headline, (inner.left + 4, inner.top + 16 if detail else box.centery), inner.width, 24, colour, bold=True
    )
    canvas.paragraph(detail, Rect(inner.left + 4, inner.top + 36, inner.width, inner.height - 30), 17)


def _draw_hand(picture: np.ndarray, points: np.ndarray, ring: float, colour: Colour) -> None:
    """`picture` is mirrored and `points` are not."""
    height, width, _ = picture.shape
    pixels = points[:, :2] * (-height, height) + (width, 0)
    places = (pixels * 16).astype(np.int32)
    bones, thickness = [places[bone] for bone in BONES], max(1, round(height / 240))
    cv2.polylines(picture, bones, False, BACKGROUND, thickness + 2, cv2.LINE_AA, 4)
    cv2.polylines(picture, bones, False, colour, thickness, cv2.LINE_AA, 4)
    for place in places.tolist():
        cv2.circle(picture, place, 20 * thickness, TEXT, -1, cv2.LINE_AA, 4)
    if ring:
        middle = (palm_centre(pixels) + pixels[KNUCKLES[1] + 1]) / 2
        draw_ring(picture, middle, _RING * float(palm_length(pixels)), ring, GREEN)
