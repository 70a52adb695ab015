import cv2
import numpy as np
import pytest

from gestured.frames import as_frame
from gestured.hand import palm_length
from gestured.recognition.hand_networks import Landmarker, Sighting
from gestured.simulation.dice import Dice
from gestured.simulation.episode import Episode, Setting
from gestured.simulation.film import Film, Staging
from gestured.simulation.idling import hold_palm
from models.stem.pictures import simulated_shots, varied_pair


@pytest.mark.parametrize("light", ["bright", "dim"])
def test_the_grafted_network_finds_the_points_of_a_palm(light):
    landmarker, errors = Landmarker(), []
    for person in range(5):
        dice = Dice(f"graft/{person}")
        recording = Episode(dice, Setting(0.7)).ordinary(hold_palm).record()
        picture, true = Film(recording, Staging(light=light), dice).frame(-1), recording.seen_points[-1]
        seen = landmarker.look(as_frame(picture), Sighting(true, 1, 0.5).crop)
        errors.append(np.linalg.norm((seen.points - true)[:, :2], axis=1).mean() / palm_length(true))
    assert np.median(errors) < 0.12


def test_the_stem_and_its_teacher_are_shown_the_same_crop():
    for number, shot in enumerate(simulated_shots(3)):
        clean, poor = varied_pair(shot, Dice(f"pair/{number}"), 224, 112)
        coarse = (cv2.resize(picture[..., :3], (28, 28), interpolation=cv2.INTER_AREA) for picture in (clean, poor))
        assert np.corrcoef([picture.ravel() for picture in coarse])[0, 1] > 0.9
