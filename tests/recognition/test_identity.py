import numpy as np
import pytest

from gestured import Recognizer
from gestured.evaluation.playback import play_frames
from gestured.recognition.hand_networks import Sighting
from gestured.recognition.history import Moment
from gestured.recognition.identity import is_another
from gestured.simulation.demo import demo_film
from gestured.simulation.dice import Dice
from gestured.simulation.skeleton import Hand, Pose

HAND = Sighting(Hand.random(Dice("identity")).points(np.array([Pose()]))[0], presence=1, rightness=0.9)


@pytest.mark.parametrize(
    ("palms", "seconds", "rightness", "expected"),
    [
        (5, 0.07, 0.9, True),
        (5, 0.4, 0.9, False),  # a swipe that was too blurred to follow
        (5, 0.4, 0.1, True),
        (1.5, 0.01, 0.1, False),
    ],
)
def test_a_hand_is_another_if_it_leapt_or_changed_sides(palms, seconds, rightness, expected):
    found = Sighting(HAND.points + np.array([palms * HAND.palm_length, 0, 0]), 1, rightness)
    assert is_another(found, seconds, [Moment(0, HAND)]) == expected
    assert not is_another(found, seconds, [])


def test_no_path_leads_from_one_hand_to_the_other():
    film = demo_film(["push"])
    raised = film.frame(np.searchsorted(film.recording.time, film.recording.strokes[0].start))
    one = np.roll(raised, -110, axis=1)
    steps = list(play_frames(Recognizer(), ((n / 15, one if n < 15 else one[:, ::-1]) for n in range(30))))
    assert steps[14].snapshot.points[0, 0] < 0.5 < 0.8 < steps[-1].snapshot.points[0, 0]
    assert steps[14].snapshot.moment.hand is None, "the first hand should be forgotten"
    assert not any(step.events for step in steps)
