"""A simulated person who performs gestures by the book, for the demo and for end-to-end tests."""

from collections.abc import Sequence

from gestured.simulation.dice import Dice, TypicalDice
from gestured.simulation.episode import Episode, Setting
from gestured.simulation.film import Film, Staging

_SETTING = Setting(distance=0.75)  # nearer, the landmark network now and then misreads the drawn fist


def demo_film(gestures: Sequence[str]) -> Film:
    episode = Episode(TypicalDice("demo"), _SETTING)
    for gesture in gestures:
        episode.gesture(gesture).rest()
    return Film(episode.record(), Staging(), Dice("demo"))
