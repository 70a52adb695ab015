"""The animations and the view, with no window."""

from pathlib import Path

import numpy as np
import pygame
import pytest

from gestured.gestures import GESTURES
from gestured.teaching.example import Example
from gestured.ui.instructions import INSTRUCTIONS
from gestured.ui.practice.coach import Coach
from gestured.ui.practice.page import ANIMATION, SCORES, PracticePage
from gestured.ui.window.animation import SECONDS, Animation
from gestured.ui.window.canvas import BLUE, GREEN, WELL, Canvas
from gestured.ui.window.loop import SIZE
from gestured.ui.window.preview import Preview
from gestured.ui.window.sight import Sight
from tests.teaching import people

DOCS = Path(__file__).parents[3] / "docs"


def skin(gesture, seconds, example=None):
    picture = Animation(gesture, (200, 150), WELL, BLUE, example).at(seconds).astype(int)
    return picture[..., 0] > picture[..., 2] + 20


@pytest.mark.parametrize("gesture", INSTRUCTIONS)
def test_each_gesture_has_an_animation_and_the_same_words_in_the_manual(gesture):
    before, after = skin(gesture, 0.3), skin(gesture, SECONDS / 2 - 0.1 if gesture == "pinch" else SECONDS - 0.3)
    assert min(before.sum(), after.sum()) > 300 and (before != after).sum() > (20 if gesture == "hold_palm" else 150)
    assert f"| `{gesture}` | {INSTRUCTIONS[gesture]} |" in (DOCS / "practice.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("gesture", ["swipe_left", "mine"])
def test_the_animation_is_a_mirror_and_a_taught_gesture_is_drawn_from_its_example(gesture):
    example = Example(people.track(people.stroke(x=0.25)), gesture) if gesture == "mine" else None
    before, after = (np.nonzero(skin(gesture, seconds, example))[1].mean() for seconds in (0.3, SECONDS - 0.3))
    assert after < before - 40


def test_the_picture_for_the_readme_is_small():
    assert (DOCS / "gestures.webp").stat().st_size < 1_000_000


def drawn(view, size=SIZE):
    pygame.font.init()
    surface = pygame.Surface(size)
    view.draw(Canvas(surface, SIZE), Preview(np.zeros((9, 16, 3), np.uint8), None), 0)
    return surface


def pixels_of(colour, surface, box):
    return (pygame.surfarray.array3d(surface.subsurface(box)) == colour).all(axis=-1).sum()


def test_a_bar_grows_with_its_score_and_turns_green_at_its_own_threshold():
    view = PracticePage(Coach({"swipe_left": 0.9, "push": 0.6, "fold_up": 0.6}), str, {})
    view.see(Sight(0, 16 / 9, 1, True, None, {"swipe_left": 0.8, "push": 0.8, "fold_up": 0.2}))
    surface, rows = drawn(view), view.rows()
    assert [name for name, row in rows.items() if pixels_of(GREEN, surface, row)] == ["push"]
    assert pixels_of(BLUE, surface, rows["swipe_left"]) > 3 * pixels_of(BLUE, surface, rows["fold_up"]) > 0


def test_many_taught_gestures_scroll_and_need_no_animation():
    coach = Coach(dict.fromkeys([*GESTURES, *(f"my_{'long_' * 20}{number}" for number in range(20))], 0.7))
    coach.skip(-1)
    view = PracticePage(coach, lambda gesture: "type " + "long\n" * 500, {})
    assert SCORES.contains(view.rows()[coach.asked])
    assert pixels_of(WELL, drawn(view), ANIMATION) > 0.9 * ANIMATION.width * ANIMATION.height


def test_a_tiny_window_is_still_drawn():
    surface = drawn(PracticePage(Coach({"push": 0.7}), str, {}), (30, 20))
    assert pixels_of(WELL, surface, surface.get_rect())
