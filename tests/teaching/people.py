"""A simulated user who has gestures of their own."""

import numpy as np

from gestured.evaluation.playback import play_track
from gestured.hand import Track, palm_centre, palm_length
from gestured.simulation.dice import Dice
from gestured.simulation.episode import Episode, Recording, Setting
from gestured.simulation.gesturing import reach
from gestured.simulation.performance import shifted
from gestured.simulation.skeleton import Hand, Pose
from gestured.simulation.viewpoint import Viewpoint

OPEN = Pose(first=0.05, middle=0.05, ring=0.05, little=0.05, thumb=0.2)
HORNS = Pose(middle=1, ring=1, thumb=0.9)
POINTING = Pose(middle=1, ring=1, little=1, thumb=0.9)
LOWERED = Pose(y=0.45, pitch=60, first=0.3, middle=0.3, ring=0.3, little=0.3, thumb=0.3)
ASPECT = 4 / 3


def up(hand, pose, pause=0.6):
    dice = hand.dice
    place = {"x": dice.around(0, 0.02), "y": dice.around(0, 0.015), "roll": dice.around(0, 5)}
    reach(hand, shifted(pose, **place, twist=dice.around(0, 8)))
    hand.hold(pause * dice.between(0.7, 1.3))


def horns(hand, seconds=1.2):
    up(hand, HORNS, seconds)


def rest(hand):
    up(hand, OPEN, 1.2)


def tap(hand):
    """One finger nods, and nothing else moves."""
    up(hand, OPEN)
    hand.move(shifted(hand.pose, first=0.45), hand.dice.between(0.25, 0.35))
    hand.move(shifted(hand.pose, first=-0.45), hand.dice.between(0.25, 0.35))
    hand.hold(0.6)


def slow_slide(hand):
    up(hand, POINTING)
    hand.move(shifted(hand.pose, x=hand.dice.between(0.09, 0.12)), hand.dice.between(2.2, 3))
    hand.hold(0.6)


def trembling_tilt(hand):
    up(hand, HORNS, 0)
    hand.swing(14, 5, hand.dice.between(0, 1), x=0.006, roll=3)
    hand.hold(0.7)
    hand.move(shifted(hand.pose, roll=-hand.dice.between(35, 45)), hand.dice.between(0.9, 1.3))
    hand.hold(0.8)


def wave(hand):
    up(hand, OPEN._replace(pivot=-0.2), 0.3)
    hertz, cycles = hand.dice.between(2, 2.8), hand.dice.count(3, 4)
    hand.swing(cycles, hertz, x=0.02, roll=20)
    hand.hold(cycles / hertz + 0.3)


def oval(hand):
    """Judged generously, its first side is a swipe."""
    up(hand, shifted(OPEN, x=0.1, y=-0.05), 0.5)
    for side in ({"x": -0.2}, {"y": 0.1}, {"x": 0.2}, {"y": -0.1}):
        hand.move(shifted(hand.pose, **side), hand.dice.between(0.45, 0.55))
        hand.hold(-0.15)
    hand.hold(0.7)


def short_swipe(hand):
    """To the user's left, by a third of what a swipe takes."""
    up(hand, OPEN)
    hand.move(shifted(hand.pose, x=hand.dice.between(0.06, 0.075)), hand.dice.between(0.5, 0.7))
    hand.hold(0.6)


def stroke(seconds_held=0.5, then=lambda hand: None, **change):
    def act(hand):
        up(hand, shifted(OPEN, **{name: -amount / 2 for name, amount in change.items()}))
        hand.move(shifted(hand.pose, **change), 0.45)
        hand.hold(seconds_held)
        then(hand)

    return act


def recording(*acts, seed=0, rest_at=LOWERED):
    episode = Episode(Dice(f"user {seed}"), Setting())
    hand = episode.performance
    hand.move(rest_at, 0.1)
    hand.hold(1)
    for act in acts:
        act(hand)
        hand.move(rest_at, 0.6)
        hand.hold(1.2 if rest_at is LOWERED else 3)
    time = np.arange(1, hand.now, 1 / 15)
    view = Viewpoint(ASPECT, 1.1, np.array([0, 0.02, 0.55]), np.eye(3))
    return Recording(time - 1, hand.poses(time), Hand.random(Dice("user")), np.array([0, 0.1, 0.3]), view, [])


def track(*acts, seed=0, **options):
    return track_of(recording(*acts, seed=seed, **options), seed)


def track_of(made, seed):
    """With a good tracker's jitter."""
    points = made.seen_points.copy()
    points[..., 2] = (points[..., 2] - points[:, :1, 2]) * made.view.focal_length / points[:, :1, 2]
    points += np.random.default_rng(seed).normal(0, 0.012, points.shape) * palm_length(points)[:, None, None]
    points[~made.view.shows(palm_centre(points))] = np.nan
    return Track(made.time, points.astype(np.float32), ASPECT)


def examples(act, count=5):
    return [track(act, seed=seed) for seed in range(count)]


def fired(recognizer, played):
    return [event.gesture for step in play_track(recognizer, played) for event in step.events]
