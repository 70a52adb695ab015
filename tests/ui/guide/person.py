"""A simulated person in front of the camera, who reads what the guide shows and acts on it."""

from dataclasses import replace

import numpy as np

from gestured import Recognizer
from gestured.cli import borrowing, guided
from gestured.simulation.dice import Dice, TypicalDice
from gestured.simulation.film import Film, Staging
from gestured.simulation.performance import Performance, shifted
from gestured.simulation.skeleton import Pose
from gestured.ui.guide.guide import Guide
from tests.teaching import people

RATE = 15
OPEN = people.OPEN
FIST = Pose(first=1, middle=1, ring=1, little=1, thumb=0.8)
FINGERS = {1: people.POINTING, 2: Pose(ring=1, little=1, thumb=0.9, spread=1)}
_STAGE = people.recording()
_GREY_WALL = np.full((48, 64, 3), 128, np.uint8)
_PATIENCE = 6  # seconds


class Person:
    """`script(person)` is a generator of frames, made of `yield from` the methods here."""

    def __init__(self, script, camera=lambda picture: picture):
        self._camera = camera
        self.pose, self.now, self.guide = people.LOWERED, 0.0, None
        self.frames = script(self)

    def shows(self, recording):
        """Something for each of its frames."""
        film = Film(recording, Staging(360, restlessness=0), Dice("demo"))
        return (self._camera(picture) for _, picture in film)

    @property
    def card(self):
        return self.guide.card()

    def move(self, pose, seconds=0.5, then=0.0):
        """And holds still for `then` seconds."""
        hand = Performance(TypicalDice(f"person {self.now}"), self.pose, 0.55)
        hand.move(pose, seconds)
        time, self.pose = np.arange(1, round((seconds + then) * RATE) + 1) / RATE, pose
        for frame in self.shows(replace(_STAGE, time=time, poses=hand.poses(time))):
            self.now += 1 / RATE
            yield self.now, frame

    def stroke(self, seconds=0.45, then=0.9, **change):
        yield from self.move(shifted(self.pose, **change), seconds, then)

    def wait_for(self, words):
        """Keeps still until the card's title or message says so."""
        for frame in self.move(self.pose, 0.1, _PATIENCE):
            if words in self.card.title or words in self.card.prompt.headline:
                return
            yield frame
        raise AssertionError(f"{words!r} never showed; the card is {self.card}")

    def choose(self, label):
        """By holding up the fingers of that button."""
        card, step = self.card, self.guide.step
        (count,) = (count for count, choice in enumerate((card.yes, card.no), 1) if choice and choice.label == label)
        yield from self.move(OPEN, 0.2, 0.3)
        for frame in self.move(FINGERS[count], 0.3, _PATIENCE / 2):
            yield frame
            if self.guide.step is not step or self.card.title != card.title:
                return
        raise AssertionError(f"{label!r} was not chosen")


class TrackedPerson(Person):
    """Their frames are their true points, so that a long script does not depend on how drawn hands are read."""

    def __init__(self, script, is_mirrored=False):
        self._is_mirrored = is_mirrored
        super().__init__(script)

    def shows(self, recording):
        points = people.track_of(recording, round(self.now * RATE)).points
        return points * (-1, 1, 1) + (people.ASPECT, 0, 0) if self._is_mirrored else points

    def sits_down(self, monkeypatch):
        """In place of the camera and the tracker of the command that runs next."""

        def read_by_them(*arguments):
            self.guide = Guide(*arguments)
            return self.guide

        monkeypatch.setattr(guided, "Guide", read_by_them)
        monkeypatch.setattr(borrowing, "SharedCamera", lambda: self)
        monkeypatch.setattr(Recognizer, "see", lambda it, _, time: it.see_points(self._points, time, people.ASPECT))
        return self

    def open(self, *wishes):
        return self

    def read(self, wants):
        frame = next(self.frames, None)
        assert frame, f"the script has ended, and the card is {self.card}"
        time, self._points = frame
        return (time, _GREY_WALL) if wants(time) else None

    def close(self):
        pass
