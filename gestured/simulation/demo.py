"""A simulated person who performs gestures by the book, for the demo and for end-to-end tests."""

from collections.abc import Sequence
from pathlib import Path

import cv2

from gestured.errors import GesturedError
from gestured.simulation.dice import Dice, TypicalDice
from gestured.simulation.episode import Episode, Setting
from gestured.simulation.film import Film, Staging

_SETTING = Setting(distance=0.75)  # nearer, the landmark network now and then misreads the drawn fist


def demo_film(gestures: Sequence[str]) -> Film:
    episode = Episode(TypicalDice("demo"), _SETTING)
    for gesture in gestures:
        episode.gesture(gesture).rest()
    return Film(episode.record(), Staging(), Dice("demo"))


def write_video(path: Path, gestures: Sequence[str]) -> None:
    """The path's ending, .mp4 or .avi, chooses the container."""
    film = demo_film(gestures)
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), _SETTING.rate, film.size)
    if not video.isOpened():
        raise GesturedError(f"{path}: cannot write a video there")
    for _, frame in film:
        video.write(frame)
    video.release()
