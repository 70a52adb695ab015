"""Draws a guide: the steps along the top, the camera and a message on the left, and the card on the right."""

import math

import pygame
from pygame import Rect

from gestured.ui.captions import clock
from gestured.ui.guide.guide import Guide
from gestured.ui.guide.step import Card, Choice, Mark, PretendPlayer, Row
from gestured.ui.window.animation_box import AnimationBox
from gestured.ui.window.canvas import AMBER, BACKGROUND, BLUE, CARD, FAINT, GREEN, TEXT, WELL, Canvas, Point
from gestured.ui.window.preview import Preview, draw_message
from gestured.ui.window.sight import Sight

CAMERA = Rect(24, 68, 640, 480)
MESSAGE = Rect(24, 564, 640, 112)
CARD_BOX = Rect(680, 68, 416, 608)
_INSIDE = CARD_BOX.inflate(-48, -44)
_BUTTON_HEIGHT, _GAP = 54, 12
_COLOURS = {"plain": BLUE, "good": GREEN, "warning": AMBER}
_FILLING = (58, 104, 150)
_KEYS = {pygame.K_1: 1, pygame.K_KP1: 1, pygame.K_RETURN: 1, pygame.K_KP_ENTER: 1, pygame.K_2: 2, pygame.K_KP2: 2}


class GuidePage:
    def __init__(self, guide: Guide, heading: str) -> None:
        self._guide, self._heading, self._animation = guide, heading, AnimationBox()

    @property
    def is_over(self) -> bool:
        return self._guide.is_over

    def see(self, sight: Sight) -> None:
        self._guide.see(sight)

    def miss_frames(self) -> None:
        self._guide.miss_frames()

    def press(self, key: int) -> None:
        if key in _KEYS:
            self._guide.choose(_KEYS[key])

    def click(self, point: Point) -> None:
        for number, (_, box) in buttons_of(self._guide.card()).items():
            if box.collidepoint(point):
                self._guide.choose(number)

    def draw(self, canvas: Canvas, preview: Preview, now: float) -> None:
        if self.is_over:
            return
        card = self._guide.card()
        self._draw_steps(canvas)
        preview.draw(canvas, CAMERA, GREEN if card.prompt.mark == "good" else BLUE)
        draw_message(canvas, MESSAGE, card.prompt.headline, card.prompt.detail, _COLOURS[card.prompt.mark])
        canvas.box(CARD_BOX, CARD)
        size = 28 if canvas.width_of(card.title, 28, bold=True) <= _INSIDE.width else 23
        canvas.text(card.title, (_INSIDE.left, _INSIDE.top + 18), _INSIDE.width, size, bold=True)
        if len(alike := [step for step in self._guide.steps if step.name == self._guide.step.name and card.tries]) > 1:
            place = f"{alike.index(self._guide.step) + 1} of {len(alike)}"
            canvas.text(place, (_INSIDE.right - canvas.width_of(place, 15), _INSIDE.top + 21), 80, 15, FAINT)
        top = _INSIDE.top + 46
        top += round(canvas.paragraph(card.text, Rect(_INSIDE.left, top, _INSIDE.width, 260), 17, FAINT)) + 16
        buttons = buttons_of(card)
        bottom = min((box.top - 34 for _, box in buttons.values()), default=_INSIDE.bottom)
        self._draw_body(canvas, card, Rect(_INSIDE.left, top, _INSIDE.width, bottom - top), now)
        for number, (choice, box) in buttons.items():
            fingers = self._guide.fingers
            _draw_button(canvas, box, number, choice.label, fingers.progress * (fingers.count == number))
        if buttons:
            how = "Hold up the fingers shown, click, or press " + " or ".join(map(str, buttons))
            is_spent = self._guide.fingers.is_spent and self._guide.fingers.count in buttons
            how = "Lower your hand before you choose again" if is_spent else how
            canvas.centred(how, (_INSIDE.centerx, bottom + 17), 14, AMBER if is_spent else FAINT)

    def _draw_steps(self, canvas: Canvas) -> None:
        canvas.text(self._heading, (CAMERA.left + 2, 35), 440, 20, bold=True)
        names = list(dict.fromkeys(step.name for step in self._guide.steps if step.name))
        current, right = self._guide.step.name, float(CARD_BOX.right - 2)
        for index, name in reversed(list(enumerate(names))):
            left = right - canvas.width_of(name, 15)
            canvas.text(name, (left, 35), 200, 15, TEXT if name == current else FAINT)
            if index < names.index(current):
                canvas.tick((left - 13, 35), 11, GREEN)
            else:
                canvas.dot((left - 13, 35), *((5, BLUE) if name == current else (3.5, WELL)))
            right = left - 42

    def _draw_body(self, canvas: Canvas, card: Card, area: Rect, now: float) -> None:
        if card.gesture:
            height = min(area.height - 64 * bool(card.tries), 290)
            self._animation.draw(canvas, area.move_to(height=height), card.gesture, card.example, now)
            _draw_tries(canvas, (area.centerx, area.top + height + 36), card.tries)
        if card.symbol:
            canvas.dot(area.center, 84, WELL)
            canvas.symbol(card.symbol, area.center, 88, BLUE)
        if card.player:
            _draw_player(canvas, area.move_to(height=190), card.player)
            area = Rect(area.left, area.top + 202, area.width, area.height - 202)
        height = min(area.height // max(len(card.rows), 1), 48)
        for index, row in enumerate(card.rows):
            _draw_row(canvas, Rect(area.left, area.top + index * height, area.width, height), row)


def buttons_of(card: Card) -> dict[int, tuple[Choice, Rect]]:
    """By the number of fingers."""
    offered = {number: choice for number, choice in enumerate((card.yes, card.no), 1) if choice}
    top = _INSIDE.bottom + _GAP - len(offered) * (_BUTTON_HEIGHT + _GAP)
    return {
        number: (choice, Rect(_INSIDE.left, top + index * (_BUTTON_HEIGHT + _GAP), _INSIDE.width, _BUTTON_HEIGHT))
        for index, (number, choice) in enumerate(offered.items())
    }


def _draw_button(canvas: Canvas, box: Rect, fingers: int, label: str, progress: float) -> None:
    canvas.box(box, WELL)
    if progress > 0.1:
        canvas.box(box.move_to(width=round(progress * box.width)), _FILLING)
    canvas.symbol(
        ("finger", "two_fingers")[fingers - 1], (box.left + 34, box.centery), 32, BLUE if fingers == 1 else FAINT
    )
    canvas.text(label, (box.left + 66, box.centery), box.width - 80, 19, bold=fingers == 1)


def _draw_mark(canvas: Canvas, centre: Point, radius: float, mark: Mark) -> None:
    canvas.dot(centre, radius, WELL if mark == "plain" else _COLOURS[mark])
    if mark == "good":
        canvas.tick(centre, radius, BACKGROUND)
    elif mark == "warning":
        canvas.symbol("exclamation", centre, 1.3 * radius, BACKGROUND)


def _draw_tries(canvas: Canvas, centre: Point, tries: tuple[Mark, ...]) -> None:
    for index, mark in enumerate(tries):
        place = centre[0] + 52 * (index - (len(tries) - 1) / 2), centre[1]
        canvas.dot(place, 18, WELL if mark == "plain" else _COLOURS[mark])
        if mark == "good":
            canvas.tick(place, 18, BACKGROUND)
        else:
            canvas.centred(str(index + 1), place, 17, FAINT if mark == "plain" else BACKGROUND, bold=True)


def _draw_row(canvas: Canvas, box: Rect, row: Row) -> None:
    if row.symbol:
        canvas.symbol(row.symbol, (box.left + 11, box.centery), 24, BLUE)
    else:
        _draw_mark(canvas, (box.left + 11, box.centery), 11, row.mark)
    note = min(canvas.width_of(row.note, 15) + 1, box.width / 2)
    canvas.text(row.text, (box.left + 34, box.centery), box.width - note - 40, 17)
    canvas.text(row.note, (box.right - note, box.centery), note, 15, AMBER if row.mark == "warning" else FAINT)


def _draw_player(canvas: Canvas, box: Rect, player: PretendPlayer) -> None:
    """Its film is a sun that crosses a landscape."""
    canvas.box(box, (38, 66, 104))
    angle = math.pi * (0.12 + 0.76 * player.position / player.duration)
    canvas.dot((box.centerx - 165 * math.cos(angle), box.top + 130 - 95 * math.sin(angle)), 19, AMBER)
    for wave, level, colour in ((47, 108, (34, 84, 96)), (71, 124, (28, 62, 72))):
        ridge = [(box.left + x, box.top + level + 13 * math.sin(x / wave + level)) for x in range(0, box.width + 1, 4)]
        canvas.shape([*ridge, (box.right, box.bottom - 30), (box.left, box.bottom - 30)], colour)
    controls = Rect(box.left, box.bottom - 44, box.width, 44)
    canvas.box(controls, BACKGROUND, 0)
    canvas.round_off(box, CARD)
    y = controls.centery
    canvas.symbol("play" if player.is_playing else "pause", (box.left + 24, y), 20, TEXT)
    canvas.text(clock(player.position), (box.left + 44, y), 44, 15)
    canvas.bar(Rect(box.left + 88, y - 3, 160, 6), player.position / player.duration, BLUE, WELL)
    canvas.symbol("louder", (box.left + 276, y), 20, TEXT)
    canvas.bar(Rect(box.left + 294, y - 3, 58, 6), player.volume, TEXT, WELL)
    if not player.is_playing:
        canvas.symbol("pause", (box.centerx, box.top + 74), 56, TEXT)
