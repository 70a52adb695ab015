"""What the practice window shows, and where."""

from collections.abc import Callable, Mapping

import pygame
from pygame import Rect

from gestured.teaching.example import Example
from gestured.ui.instructions import instruction, title
from gestured.ui.practice.coach import Coach, Judgement
from gestured.ui.window.animation_box import AnimationBox
from gestured.ui.window.canvas import AMBER, BACKGROUND, BLUE, CARD, FAINT, GREEN, TEXT, WELL, Canvas, Point
from gestured.ui.window.preview import Preview, draw_badge, draw_message
from gestured.ui.window.sight import Sight

CAMERA = Rect(20, 20, 640, 480)
FEEDBACK = Rect(20, 516, 640, 144)
TASK = Rect(676, 20, 424, 356)
ANIMATION = Rect(696, 88, 384, 196)
SCORES = Rect(676, 392, 424, 268)

_MOST_ROWS = 10
_FALL = 1.2  # of a bar's length a second; a score peaks too briefly to be read
_ACTION_STAYS = 3.0  # seconds
_KEYS = "Arrow keys or a click choose a gesture.   Esc quits.   No action is sent while you practise."
_STEPS = {pygame.K_LEFT: -1, pygame.K_UP: -1, pygame.K_RIGHT: 1, pygame.K_DOWN: 1}


class PracticePage:
    is_over = False

    def __init__(
        self,
        coach: Coach,
        action_of: Callable[[str], str],
        examples: Mapping[str, Example],
        tell: Callable[[Judgement], None] = lambda judgement: None,
        on_asking: Callable[[str], None] = lambda gesture: None,
    ) -> None:
        """`examples` show the gestures that the user has taught."""
        self._coach, self._action_of, self._examples = coach, action_of, examples
        self._tell, self._on_asking = tell, on_asking
        self._sight: Sight | None = None
        self._bars = dict.fromkeys(coach.thresholds, 0.0)
        self._fired: tuple[str, float] | None = None
        self._asked, self._animation = "", AnimationBox()

    def see(self, sight: Sight) -> None:
        elapsed = abs(sight.time - self._sight.time) if self._sight else 0
        self._bars = {name: max(sight.scores[name], bar - _FALL * elapsed) for name, bar in self._bars.items()}
        self._sight = sight
        if acting := [gesture for gesture in sight.fired if gesture != self._coach.wake]:
            self._fired = acting[-1], sight.time
        elif self._fired and not 0 <= sight.time - self._fired[1] <= _ACTION_STAYS:
            self._fired = None
        if judgement := self._coach.see(sight):
            self._tell(judgement)
        if self._asked != self._coach.asked:
            self._asked = self._coach.asked
            self._on_asking(self._asked)

    def miss_frames(self) -> None:
        if judgement := self._coach.end_try():
            self._tell(judgement)
        self._coach.restart()

    def press(self, key: int) -> None:
        if key in _STEPS:
            self._coach.skip(_STEPS[key])

    def click(self, point: Point) -> None:
        for gesture, row in self.rows().items():
            if row.collidepoint(point):
                self._coach.ask_for(gesture)

    def rows(self) -> dict[str, Rect]:
        """A long list scrolls with the gesture that is asked for."""
        names = self._coach.gestures
        first = max(0, min(names.index(self._coach.asked) - _MOST_ROWS // 2, len(names) - _MOST_ROWS))
        names, area = names[first : first + _MOST_ROWS], SCORES.inflate(-20, -20)
        height = min(area.height // len(names), 32)
        return {name: Rect(area.left, area.top + i * height, area.width, height) for i, name in enumerate(names)}

    def draw(self, canvas: Canvas, preview: Preview, now: float) -> None:
        preview.draw(canvas, CAMERA, GREEN if any(map(self._passes, self._bars)) else BLUE)
        if hindrance := self._coach.hindrance:
            draw_badge(canvas, CAMERA, CAMERA.top + 52, hindrance.headline, AMBER)
        if self._fired:
            said = f"{title(self._fired[0])} would run: {self._action_of(self._fired[0])}"
            draw_badge(canvas, CAMERA, CAMERA.bottom - 44, said, BLUE)
        self._draw_feedback(canvas)
        self._draw_task(canvas, now)
        self._draw_scores(canvas)
        canvas.text(_KEYS, (CAMERA.left + 2, 680), SCORES.right, 14, FAINT)

    def _draw_feedback(self, canvas: Canvas) -> None:
        coach = self._coach
        headline, detail, colour = "Your turn", "Raise one hand into the picture, and try the gesture.", BLUE
        is_asleep = self._sight and self._sight.state == "asleep"
        if judgement := coach.judgement:
            (headline, detail), colour = judgement.reason, GREEN if judgement.is_hit else AMBER
            if judgement.is_hit and len(coach.done) == len(coach.gestures):
                detail += " You have now made every gesture. Go on as long as you like."
            elif judgement.gesture != coach.asked:
                detail += f" Now try {title(coach.asked).lower()}."
        if coach.wake and is_asleep and not (judgement and not judgement.is_hit):
            headline, detail, colour = "Wake it first", instruction(coach.wake), BLUE
        draw_message(canvas, FEEDBACK, headline, detail, colour)

    def _draw_task(self, canvas: Canvas, now: float) -> None:
        coach, asked, left, width = self._coach, self._coach.asked, ANIMATION.left, ANIMATION.width
        canvas.box(TASK, CARD)
        canvas.text(f"TRY THIS  ·  {len(coach.done)} OF {len(coach.gestures)} DONE", (left, 40), width, 12, FAINT)
        canvas.text(title(asked), (left, 65), width, 26, bold=True)
        self._animation.draw(canvas, ANIMATION, asked, self._examples.get(asked), now)
        how = "Make it as you showed it, like this." if asked in self._examples else instruction(asked)
        canvas.paragraph(how, Rect(left, ANIMATION.bottom + 10, width, 46), 16)
        does = "Wakes gestured" if asked == coach.wake else f"Would run: {self._action_of(asked)}"
        canvas.text(does, (left, TASK.bottom - 21), width, 14, BLUE)

    def _draw_scores(self, canvas: Canvas) -> None:
        canvas.box(SCORES, CARD)
        for name, row in self.rows().items():
            is_asked, y = name == self._coach.asked, row.centery
            if is_asked:
                canvas.box(row, WELL, 8)
            if name in self._coach.done:
                canvas.tick((row.left + 16, y), 12, GREEN)
            else:
                canvas.dot((row.left + 16, y), 2.5, FAINT)
            canvas.text(title(name), (row.left + 32, y), 180, 15, TEXT if is_asked else FAINT)
            if name in self._bars:
                bar = Rect(row.left + 218, y - 5, row.width - 230, 10)
                canvas.bar(bar, self._bars[name], GREEN if self._passes(name) else BLUE, BACKGROUND)
                canvas.box(Rect(bar.left + self._coach.thresholds[name] * bar.width - 1, y - 8, 2, 16), TEXT, 0)

    def _passes(self, gesture: str) -> bool:
        return self._bars[gesture] >= self._coach.thresholds[gesture]
