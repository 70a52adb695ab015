import numpy as np

from gestured import Recognizer
from gestured.evaluation.ablation import WithoutMotionNet, WithoutPostProcess, WithoutSingleTimeFilter
from gestured.evaluation.playback import play_frames
from gestured.recognition.single_time import Verdict
from gestured.simulation.dice import Dice, TypicalDice
from gestured.simulation.episode import Episode, Setting
from gestured.simulation.film import Film, Staging


def test_each_ablation_stays_awake_as_its_name_says():
    episode = Episode(TypicalDice("ablation"), Setting(0.75)).gesture("swipe_left")
    episode.performance.hold(2)
    episode.rest().performance.hold(3)
    frames = list(Film(episode.record(), Staging(240), Dice("ablation")))
    kinds = WithoutPostProcess, Recognizer, WithoutMotionNet
    briefly, usually, always = (sum(step.snapshot.awake for step in play_frames(kind(), frames)) for kind in kinds)
    assert 0 < briefly < usually < always == len(frames) + 1


def test_without_the_single_time_filter_a_flicker_fires_twice_and_the_way_back_once():
    classes = ("no_gesture", "swipe_left", "swipe_right")
    verdicts = [Verdict(n / 15, np.eye(3)[int(best)], 0) for n, best in enumerate("0111011000002220")]
    for kind, expected in ((Recognizer, [1]), (WithoutSingleTimeFilter, [1, 1, 2])):
        events = filter(None, map(kind.filter_type(classes, dict.fromkeys(classes, 0.7)).update, verdicts))
        assert [classes.index(event.gesture) for event in events] == expected
