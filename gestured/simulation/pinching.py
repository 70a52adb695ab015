"""Pointing, pinching and sliding, and the idle finger movements that look most like them."""

from typing import NamedTuple

from gestured.simulation.dice import Dice
from gestured.simulation.gesturing import reach
from gestured.simulation.performance import Performance, shifted
from gestured.simulation.postures import FINGER_NAMES, Shape, curled, drifted, fist, open_palm, raised, relaxed
from gestured.simulation.skeleton import Pose

_OTHERS = FINGER_NAMES[1:]


class Touch(NamedTuple):
    """When the fingers of a pinch are together."""

    start: float
    end: float


def pointing(dice: Dice) -> Shape:
    """The first finger out. The thumb is tucked in, or stands ready to pinch."""
    thumb = dice.pick({dice.between(0.7, 1.1): 3, dice.between(-0.1, 0.5): 2})
    return fist(dice) | curled(dice, dice.between(0.7, 1.1)) | {"first": dice.between(-0.08, 0.22), "thumb": thumb}


def about_to_pinch(dice: Dice) -> Shape:
    """The thumb faces the first finger; the other fingers are out, loose or folded."""
    others = dice.pick({dice.between(0, 0.25): 4, dice.between(0.25, 0.75): 1.5, dice.between(0.75, 1.1): 4})
    thumb = {"thumb": dice.between(-0.1, 0.3), "oppose": dice.between(0.1, 1.1)}
    return open_palm(dice) | curled(dice, others, 0.05) | {"first": dice.between(0, 0.35)} | thumb


def closed_on(dice: Dice, pose: Pose) -> Pose:
    """The pose with its thumb and first finger together. The wrist nods, and fingers that are out follow."""
    first = {"first": dice.between(0.35, 0.78), "claw": dice.between(-0.8, 0.4)}
    thumb = {"thumb": dice.between(0.05, 0.4), "oppose": dice.between(0.2, 1), "touch": dice.between(0.8, 1.1)}
    following = dice.pick({dice.between(-0.05, 0.12): 3, dice.between(0.12, 0.3): 1})
    others = {name: getattr(pose, name) + following * max(1 - getattr(pose, name) / 0.8, 0) for name in _OTHERS}
    nod = {"pitch": dice.around(3, 4), "twist": dice.around(0, 3), "y": dice.around(0.001, 0.002)}
    return shifted(pose, **nod)._replace(**first, **thumb, **others)


def point(hand: Performance, seconds: float = 1.2) -> None:
    reach(hand, held_up(hand.dice, pointing(hand.dice)))
    hand.pointings.append((hand.now, hand.now + seconds))
    hand.hold(seconds)


def steer(hand: Performance) -> None:
    """A point that is held, or carried from place to place."""
    dice = hand.dice
    point(hand, dice.between(0.5, 2.5))
    start = hand.now
    for _ in range(dice.count(0, 3)):
        hand.move(drifted(dice, hand.pose, 0.025), dice.between(0.5, 1))
        hand.hold(dice.between(0, 0.5))
    hand.pointings.append((start, hand.now))


def prepare_to_pinch(hand: Performance) -> None:
    reach(hand, held_up(hand.dice, about_to_pinch(hand.dice)))
    hand.hold(hand.dice.between(0.15, 0.5))


def pinch(hand: Performance, seconds: float = 0.12, x: float = 0, y: float = 0) -> Touch:
    """From the pose that the hand has, and back to it. Meanwhile it moves by `x` and `y`, in metres."""
    dice, apart = hand.dice, hand.pose
    closing = dice.scale(0.12, 0.4)
    hand.move(closed_on(dice, apart), closing)
    start = hand.now - 0.2 * closing
    if x or y:
        hand.hold(dice.between(0.05, 0.25))
        hand.move(shifted(hand.pose, x=x, y=y), seconds)
        hand.hold(dice.between(0.1, 0.3))
    else:
        hand.hold(seconds)
    end = hand.now + 0.2 * closing
    hand.move(shifted(apart, x=x, y=y), closing * dice.between(0.8, 1.2))
    return Touch(start, end)


def fling(hand: Performance, x: float, y: float) -> Touch:
    """A slide that sets off as the fingers meet and lets go on the way, often with the whole hand."""
    dice, apart = hand.dice, hand.pose
    closing, seconds = dice.scale(0.12, 0.3), dice.scale(0.35, 0.9)
    hand.move(closed_on(dice, apart), closing)
    start = hand.now - 0.2 * closing
    hand.hold(dice.between(-0.05, 0.15))
    hand.move(shifted(hand.pose, x=x, y=y, pitch=y * dice.between(0, 200), roll=x * dice.between(0, 200)), seconds)
    hand.hold(-seconds * dice.between(0, 0.6))
    end, opened = hand.now + 0.2 * closing, open_palm(dice) if dice.chance(0.4) else {}
    hand.move(apart._replace(x=hand.pose.x, y=hand.pose.y, **opened), closing)
    hand.hold(0.3 * seconds)
    return Touch(start, end)


def tap(hand: Performance) -> Touch:
    """A whole pinch, from wherever the hand is."""
    prepare_to_pinch(hand)
    return pinch(hand)


def slide(hand: Performance, x: float, y: float, seconds: float = 0.8) -> Touch:
    """Pinch, move, let go. A positive `x` is to the performer's left, and a positive `y` is down."""
    prepare_to_pinch(hand)
    return pinch(hand, seconds, x, y)


def held_up(dice: Dice, shape: Shape) -> Pose:
    """Upright, aimed at the screen, or on its side."""
    pose = raised(dice, shape)
    at_the_screen = pose._replace(pitch=dice.between(25, 85), yaw=dice.around(5, 15), twist=dice.between(-10, 90))
    return dice.pick({pose: 3, shifted(pose, twist=dice.between(10, 55)): 4, at_the_screen: 4})


def dangle(hand: Performance) -> None:
    """A loose hand that roams and flexes, so that the thumb often passes the first finger in the picture."""
    dice = hand.dice
    for _ in range(dice.count(3, 7)):
        shape = relaxed(dice) | curled(dice, dice.between(0, 0.65), dice.between(0.03, 0.15))
        pose = held_up(dice, shape | {"oppose": dice.between(0, 1), "touch": dice.between(0, 0.4)})
        pose = shifted(pose, x=dice.around(0, 0.04), y=dice.around(0, 0.03))
        pose = pose._replace(pitch=dice.between(20, 110), yaw=dice.around(10, 25), twist=dice.around(10, 25))
        hand.move(pose, dice.scale(0.25, 0.9))
        hand.hold(dice.between(-0.1, 0.3))


def clench(hand: Performance) -> None:
    """A fist made from an open or a pointing hand, in which the thumb lands on the first finger."""
    dice = hand.dice
    apart = held_up(dice, dice.pick({open_palm: 4, relaxed: 2, pointing: 1, about_to_pinch: 1})(dice))
    reach(hand, apart)
    for _ in range(dice.count(1, 2)):
        hand.hold(dice.between(0.1, 0.6))
        hand.move(apart._replace(**fist(dice)), dice.scale(0.15, 0.9))
        hand.hold(dice.between(0.1, 0.6))
        hand.move(apart, dice.scale(0.15, 0.6))


def drum(hand: Performance) -> None:
    """The fingers wave one after another, and the first comes near the thumb each time."""
    dice = hand.dice
    curl, hertz, seconds = dice.between(0.15, 0.4), dice.between(1.2, 3.5), dice.between(1, 2)
    reach(hand, held_up(dice, relaxed(dice) | curled(dice, curl) | {"touch": dice.between(0, 0.4)}))
    lag = dice.side() * dice.between(0.1, 0.25)
    for number, finger in enumerate(FINGER_NAMES):
        hand.swing(seconds * hertz, hertz, number * lag, **{finger: curl * dice.between(0.7, 1.2)})
    hand.hold(seconds)
