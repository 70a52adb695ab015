"""What a hand does between gestures, while gestured is awake and judges generously."""

from collections.abc import Callable

from gestured.simulation import ordinary
from gestured.simulation.gesturing import reach
from gestured.simulation.performance import Performance, shifted
from gestured.simulation.pinching import pinch, point, prepare_to_pinch
from gestured.simulation.postures import curled, drifted, fist, lowered, open_palm, raised, relaxed, sign


def hold_palm(hand: Performance, seconds: tuple[float, float] = (0.6, 1.5)) -> None:
    """The wake gesture, with a pause of at least and at most so many seconds."""
    dice = hand.dice
    reach(hand, raised(dice, open_palm(dice))._replace(pitch=dice.around(8, 9), twist=dice.around(8, 12)))
    hand.wakings.append(hand.now)
    hand.hold(dice.between(*seconds))


def hover(hand: Performance) -> None:
    """A loose hand, tipped toward the camera, never quite still."""
    dice = hand.dice
    home = raised(dice, relaxed(dice))._replace(pitch=dice.between(48, 105), roll=dice.around(12, 18))
    home = home._replace(yaw=dice.around(12, 22), twist=dice.around(0, 14), thumb=dice.between(0, 0.4))
    size, roaming, curl = dice.scale(0.6, 1.5), dice.scale(0.03, 0.12), dice.between(0, 0.5)
    if hand.pose.pitch > 30 and dice.chance(0.35):  # it comes up from rest in some shape, and then lets go of that
        reach(hand, shifted(home, pitch=-dice.between(0, 60))._replace(**dice.pick({fist: 2, sign: 1})(dice)))
        hand.hold(dice.between(0.3, 1.2))
    for _ in range(dice.count(4, 9)):
        aside = dice.around(0, roaming)
        target = shifted(drifted(dice, home, 0.03 * size), x=aside, yaw=120 * aside, z=dice.around(0, 0.6 * roaming))
        target = shifted(target, **{name: dice.around(0, 11 * size) for name in ("roll", "yaw", "twist")})
        target = shifted(target, pitch=dice.around(0, 16 * size))
        fingers = curled(dice, max(curl + dice.around(0, 0.14), 0), 0.12)
        hand.move(target._replace(**fingers), dice.between(0.28, 1.1))
        hand.hold(dice.between(-0.25, 0.3))


def relax(hand: Performance) -> None:
    """The fingers sag and the hand droops and sinks. It may straighten up again."""
    dice = hand.dice
    palm = hand.pose
    loose = shifted(drifted(dice, palm, 0.025), y=dice.between(0, 0.13), pitch=dice.between(0, 75))
    loose = shifted(loose, roll=dice.around(5, 14), twist=dice.around(15, 25))
    hand.move(loose._replace(**relaxed(dice) | curled(dice, dice.between(0.2, 0.55), 0.08)), dice.between(0.4, 1.5))
    hand.hold(dice.between(0.2, 1.5))
    if dice.chance(0.4):
        hand.move(drifted(dice, palm, 0.015), dice.between(0.7, 1.3))
        hand.hold(dice.between(0.2, 0.8))


def lower(hand: Performance) -> None:
    """Straight down, or to one side, and often still open."""
    dice = hand.dice
    rest = lowered(dice)._replace(y=dice.between(0.28, 0.55))
    if dice.chance(0.5):
        rest = hand.pose._replace(x=rest.x, y=rest.y, z=rest.z, pitch=dice.between(15, 100))
    if dice.chance(0.3):  # it tips over on the way
        rest = shifted(rest, roll=dice.around(15, 50))
    hand.move(rest, dice.between(0.35, 1.1), fingers=(dice.between(0, 0.5), 1))
    hand.hold(dice.between(0.4, 1))


def adjust(hand: Performance) -> None:
    """The palm looks for a better place: a short way briskly, or further at leisure."""
    dice = hand.dice
    home = hand.pose
    for _ in range(dice.count(1, 3)):
        seconds = dice.scale(0.3, 1.8)
        step = {axis: dice.between(-1, 1) * (0.03 + 0.055 * seconds) for axis in "xyz"}
        target = shifted(hand.pose, **step)._replace(roll=home.roll + dice.around(0, 10))
        hand.move(target._replace(twist=home.twist + dice.around(0, 15)), seconds)
        hand.hold(dice.between(0, 0.8))


def point_or_pinch(hand: Performance) -> None:
    """These are gestures too, but no strokes."""
    dice = hand.dice
    palm = hand.pose
    if dice.chance(0.4):
        point(hand, dice.between(0.3, 1))
    else:
        if dice.chance(0.75):
            prepare_to_pinch(hand)
        slide = {dice.pick({"x": 1, "y": 1}): dice.pick({0.0: 1, dice.around(0, 0.13): 1})}
        pinch(hand, dice.between(0.2, 1), **slide)
    hand.move(palm._replace(x=hand.pose.x, y=hand.pose.y), dice.between(0.2, 0.6))
    hand.hold(dice.between(0.1, 0.6))


PUTTING_AWAY = (lower, relax, ordinary.drink, ordinary.eat, ordinary.touch_the_face, ordinary.finger_to_the_face)

# What may follow a held palm, and how often each is drawn for training.
AFTER_WAKING: dict[Callable[[Performance], None], float] = {
    hover: 3,
    relax: 3.5,
    lower: 4,
    adjust: 2.5,
    point_or_pinch: 3,
    ordinary.touch_the_face: 4,
    ordinary.drink: 2.5,
    ordinary.eat: 0.4,
    ordinary.reach_for_something: 0.7,
    ordinary.type_on_keys: 0.4,
    ordinary.talk: 0.7,
}
