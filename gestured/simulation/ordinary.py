"""What hands do when they mean nothing to the computer. These decide how silent the product is."""

from collections.abc import Callable

from gestured.simulation.gesturing import reach
from gestured.simulation.performance import Performance, shifted
from gestured.simulation.postures import (
    any_shape,
    anywhere,
    curled,
    fingers_out,
    fist,
    gripping,
    lowered,
    open_palm,
    pinched,
    raised,
    relaxed,
    sign,
)
from gestured.simulation.skeleton import Pose


def raise_and_rest(hand: Performance) -> None:
    dice = hand.dice
    reach(hand, dice.pick({raised: 3, anywhere: 1})(dice, dice.pick({open_palm: 3, fist: 1, any_shape: 2})(dice)))
    hand.hold(dice.between(0, 1.5))
    for _ in range(dice.count(0, 2)):
        _adjust(hand, dice.between(0.3, 1.2), size=1)
        hand.hold(dice.between(0, 0.6))


def wave(hand: Performance) -> None:
    dice = hand.dice
    reach(hand, raised(dice, dice.pick({open_palm: 5, sign: 1})(dice))._replace(pivot=dice.between(-0.5, 0.2)))
    hand.hold(dice.between(-0.25, 0.3))
    hertz, cycles, way = dice.between(1.5, 3.6), dice.count(3, 9) / 2, dice.side()
    sideways, tilt = way * dice.between(0, 0.14) / hertz, way * dice.between(8, 35)
    hand.swing(cycles, hertz, x=sideways, roll=tilt, twist=dice.around(0, dice.pick({12: 3, 45: 1})))
    hand.hold(cycles / hertz + dice.between(-0.15, 0.3))


def greet(hand: Performance) -> None:
    """A salute, or one slow wave: the start of a swipe, but too short."""
    dice = hand.dice
    way, travel = dice.side(), hand.least_swipe * dice.between(0.35, 0.85)
    pose = dice.pick({raised: 3, anywhere: 1})(dice, dice.pick({open_palm: 4, relaxed: 1})(dice))._replace(pivot=0.7)
    tilt = way * dice.between(0, 24)
    reach(hand, shifted(pose, x=-way * travel / 2, roll=-tilt))
    start = hand.pose
    hand.hold(dice.between(-0.1, 0.9))
    target = shifted(pose, x=way * travel / 2, roll=tilt, y=dice.around(0, 0.03), z=dice.around(-0.02, 0.04))
    seconds = dice.scale(0.25, 0.9)
    hand.move(shifted(target, twist=dice.around(0, 20)), seconds)
    hand.hold(dice.between(0, 0.7))
    if dice.chance(0.6):
        hand.move(start, seconds)


def salute(hand: Performance) -> None:
    """From the temple, outward and forward until the hand is upright: "hello" in several sign languages."""
    dice = hand.dice
    shape = open_palm(dice) | curled(dice, dice.between(0, 0.25)) | {"spread": dice.between(-0.1, 0.5)}
    start = raised(dice, shape)._replace(pivot=0.7, roll=dice.between(22, 58))
    reach(hand, shifted(start, x=0.08, y=-0.03, z=0.05, twist=dice.around(0, 20)))
    start = hand.pose
    for _ in range(dice.count(1, 2)):
        end = shifted(
            start, x=-hand.least_swipe * dice.between(0.5, 1), y=dice.around(-0.02, 0.025), z=-dice.between(0, 0.16)
        )
        seconds = dice.scale(0.3, 1)
        hand.hold(dice.between(0, 0.9))
        hand.move(end._replace(roll=dice.around(2, 7), twist=dice.around(0, 15)), seconds)
        hand.hold(dice.between(0, 0.9))
        hand.move(start, seconds * dice.between(1, 1.4))


def show_a_palm(hand: Performance) -> None:
    """It comes a little toward the camera, as any hand held out does: the start of a push, but no more."""
    dice = hand.dice
    target = raised(dice, dice.pick({open_palm: 3, sign: 1})(dice))
    if dice.chance(0.6):
        reach(hand, shifted(target, z=dice.between(0.03, 0.17), y=dice.around(0.02, 0.03), x=dice.around(0, 0.03)))
        hand.hold(dice.between(-0.2, 0.5))
    hand.move(target, dice.between(0.35, 1.3), fingers=(0, 0.6))
    hand.hold(dice.between(0.2, 1))


def draw_circles(hand: Performance) -> None:
    dice = hand.dice
    pose = raised(dice, dice.pick({sign: 3, open_palm: 2, any_shape: 1})(dice))
    reach(hand, shifted(pose, pitch=dice.between(0, 45)))
    hand.hold(dice.between(-0.2, 0.3))
    hertz, cycles, radius, phase = (
        dice.between(0.8, 2),
        dice.between(1, 2.5),
        dice.between(0.03, 0.11),
        dice.around(0, 9),
    )
    hand.swing(cycles, hertz, phase, x=radius, roll=dice.between(0, 25))
    hand.swing(cycles, hertz, phase + dice.side() / 4, y=radius * dice.between(0.7, 1.2), pitch=dice.between(0, 25))
    hand.hold(cycles / hertz + dice.between(-0.1, 0.4))


def move_up_or_down(hand: Performance) -> None:
    """An open hand not far enough for a swipe, or another shape any way."""
    dice = hand.dice
    shape, most = dice.pick({(open_palm, 0.065): 3, (sign, 0.16): 2, (gripping, 0.16): 1})
    half = dice.side() * most * dice.between(0.4, 1)
    pose = dice.pick({raised: 2, anywhere: 1})(dice, shape(dice))
    tilt = half * dice.between(0, 350)
    reach(hand, shifted(pose, y=-half, pitch=abs(tilt) - tilt))
    hand.hold(dice.between(-0.1, 0.5))
    hand.move(shifted(pose, y=half, pitch=abs(tilt) + tilt, x=dice.around(0, 0.04)), dice.between(0.3, 0.8))
    hand.hold(dice.between(0, 0.6))


def pull_back(hand: Performance) -> None:
    dice = hand.dice
    reach(hand, shifted(raised(dice, open_palm(dice)), z=-0.04))
    hand.hold(dice.between(0, 0.6))
    hand.move(shifted(hand.pose, z=dice.between(0.1, 0.3), y=dice.around(0, 0.03)), dice.between(0.3, 0.9))
    hand.hold(dice.between(0.1, 0.6))


def count_on_fingers(hand: Performance) -> None:
    """From a fist or a palm to some other shape and back, without moving: the nearest thing to opening and closing."""
    dice = hand.dice
    reach(hand, raised(dice, dice.pick({fist: 2, open_palm: 2, relaxed: 1, sign: 2})(dice)))
    for _ in range(dice.count(1, 2)):
        for shapes in ({sign: 4, pinched: 2}, {fist: 1, open_palm: 1, relaxed: 1, sign: 1}):
            hand.hold(dice.between(0.05, 0.7))
            target = shifted(hand.pose, twist=dice.around(0, 15), roll=dice.around(0, 8), z=dice.around(0, 0.02))
            hand.move(target._replace(**dice.pick(shapes)(dice)), dice.between(0.15, 0.5))


def carry_a_shape(hand: Performance) -> None:
    """Only an open hand swipes, pushes or turns."""
    dice = hand.dice
    shape = dice.pick({sign: 5, fist: 2, gripping: 2, pinched: 2})(dice)
    reach(hand, dice.pick({raised: 2, anywhere: 1})(dice, shape))
    home = hand.pose
    for _ in range(dice.count(1, 4)):
        hand.hold(dice.between(-0.1, 0.5))
        target = shifted(home, x=dice.around(0, 0.11), y=dice.around(0, 0.04), z=dice.around(0, 0.07))
        target = shifted(target, roll=dice.around(0, 28), twist=dice.around(0, 35), pitch=dice.around(0, 15))
        hand.move(target, dice.between(0.3, 0.9))


def wander(hand: Performance) -> None:
    """An open hand drifts about, without the start and the stop of a stroke."""
    dice = hand.dice
    reach(hand, raised(dice, dice.pick({open_palm: 2, relaxed: 1})(dice)))
    for _ in range(dice.count(2, 5)):
        _adjust(hand, dice.between(0.5, 1.3), size=1.3)
        hand.hold(-dice.between(0, 0.3))


def sign_language(hand: Performance) -> None:
    dice = hand.dice
    for _ in range(dice.count(2, 4)):
        hand.move(anywhere(dice, any_shape(dice)), dice.between(0.3, 0.8), (dice.between(0, 0.4), dice.between(0.6, 1)))
        if dice.chance(0.35):
            _shake(hand)
        hand.hold(dice.between(-0.1, 0.5))


def talk(hand: Performance) -> None:
    """Loose hands, low and pointing forward, that beat time, roll palm up and sweep outward."""
    dice = hand.dice
    home = Pose(dice.around(0.04, 0.06), dice.between(0, 0.2), dice.around(0.03, 0.05), pivot=0)
    home = home._replace(pitch=dice.between(40, 105), yaw=dice.around(25, 30), roll=dice.around(15, 20))
    twist, shape = dice.between(30, 150), relaxed(dice)
    for _ in range(dice.count(3, 7)):
        if dice.chance(0.4):
            twist, shape = dice.between(10, 185), dice.pick({relaxed: 5, open_palm: 3, any_shape: 2})(dice)
        target = shifted(home, x=dice.around(0, 0.05), y=dice.around(0, 0.045), z=dice.around(0, 0.04))
        target = shifted(target, pitch=dice.around(0, 16), yaw=dice.around(0, 30), twist=twist + dice.around(0, 15))
        hand.move(target._replace(**shape), dice.between(0.22, 0.7), arc=dice.between(0, 0.04))
        hand.hold(dice.pick({dice.between(-0.1, 0.35): 4, dice.between(0.35, 1): 1}))


def sweep_while_talking(hand: Performance) -> None:
    """A wide arc that the fingers lead, and that sinks as it goes."""
    dice = hand.dice
    way, travel = dice.side(), dice.between(0.18, 0.5)
    start = anywhere(dice, dice.pick({open_palm: 1, relaxed: 1})(dice))
    start = start._replace(
        x=-way * travel / 2, y=dice.around(0, 0.04), pitch=dice.between(-10, 50), yaw=dice.around(0, 15)
    )
    reach(hand, start._replace(roll=way * dice.between(10, 70)))
    hand.hold(dice.between(-0.25, 0.2))
    end = shifted(
        start, x=way * travel, y=travel * dice.between(0, 0.5), z=dice.around(0, 0.06), twist=dice.around(0, 35)
    )
    hand.move(
        end._replace(roll=way * dice.between(60, 105)), dice.between(0.5, 1.3), arc=travel * dice.between(0, 0.25)
    )
    hand.hold(dice.between(-0.2, 0.5))


def fidget(hand: Performance) -> None:
    """Hands clasped at the chest. Their fingers hide each other, and seem to open and close."""
    dice = hand.dice
    clasped = anywhere(dice, relaxed(dice))._replace(pitch=dice.between(10, 75), twist=dice.between(80, 160))
    clasped = clasped._replace(roll=dice.between(20, 70), yaw=dice.between(15, 60))  # toward the other hand
    reach(hand, clasped)
    for _ in range(dice.count(4, 9)):
        target = shifted(clasped, x=dice.around(0, 0.012), y=dice.around(0, 0.012), pitch=dice.around(0, 15))
        target = shifted(target, roll=dice.around(0, 12), twist=dice.around(0, 15))
        hand.move(target._replace(**curled(dice, dice.between(0.1, 0.85), 0.1)), dice.between(0.08, 0.35))
        hand.hold(dice.between(0, 0.3))


def touch_the_face(hand: Performance) -> None:
    _rub_the_face(hand, hand.dice.pick({relaxed: 3, sign: 2, gripping: 2, open_palm: 2, pinched: 1}))


def finger_to_the_face(hand: Performance) -> None:
    """The one that looks like `point`."""
    _rub_the_face(hand, fingers_out)


def _rub_the_face(hand: Performance, shape: Callable[..., dict[str, float]]) -> None:
    dice = hand.dice
    reach(hand, _at_the_face(hand, shape))
    for _ in range(dice.count(1, 3)):
        dice.pick({_shake: 1, _wriggle: 1, _slide: 2})(hand)
        hand.hold(dice.between(0, 0.7))


def eat(hand: Performance) -> None:
    dice = hand.dice
    for _ in range(dice.count(1, 2)):
        hand.move(lowered(dice)._replace(**pinched(dice)), dice.between(0.5, 0.9))
        hand.move(_at_the_face(hand, pinched), dice.between(0.5, 1.1))
        hand.hold(dice.between(0.2, 0.8))


def drink(hand: Performance) -> None:
    dice = hand.dice
    cup = Pose(dice.around(0.08, 0.04), dice.between(0, 0.1), dice.between(0.05, 0.15), pitch=85, twist=90)
    reach(hand, cup._replace(yaw=dice.between(20, 80), **gripping(dice)))
    level = hand.pose
    hand.move(shifted(level, y=-0.06, pitch=-dice.between(25, 60), twist=dice.around(0, 25)), dice.between(0.5, 1.1))
    hand.hold(dice.between(0.3, 1.2))
    hand.move(level, dice.between(0.4, 0.9))


def type_on_keys(hand: Performance) -> None:
    dice = hand.dice
    keys = Pose(0, dice.between(0.05, 0.2), dice.around(0, 0.04), pitch=dice.between(60, 100), twist=15)
    for _ in range(dice.count(2, 5)):
        target = shifted(keys, x=dice.around(0, 0.045), yaw=dice.around(10, 12))._replace(**relaxed(dice))
        hand.move(target, dice.between(0.25, 0.6), arc=dice.between(0, 0.02))
        _wriggle(hand)


def reach_for_something(hand: Performance) -> None:
    """Toward the screen or across the desk, fingers first."""
    dice = hand.dice
    target = Pose(dice.around(0, 0.16), dice.between(-0.05, 0.2), -dice.between(0.02, 0.2), pitch=dice.between(50, 100))
    target = target._replace(yaw=target.x * 200, twist=dice.between(0, 100), **relaxed(dice))
    hand.move(target, dice.between(0.5, 1.1), arc=dice.between(0, 0.08))
    hand.move(target._replace(**dice.pick({gripping: 2, pinched: 1, sign: 1})(dice)), dice.between(0.2, 0.5))
    hand.hold(dice.between(0, 0.6))


def _at_the_face(hand: Performance, shape: Callable[..., dict[str, float]]) -> Pose:
    dice = hand.dice
    place = Pose(dice.around(0.09, 0.06), dice.around(-0.03, 0.06), dice.between(0.08, 0.25), roll=dice.around(20, 22))
    return place._replace(pitch=dice.around(0, 15), twist=dice.between(70, 200), **shape(dice))


def _adjust(hand: Performance, seconds: float, size: float) -> None:
    dice = hand.dice
    target = shifted(hand.pose, **{name: dice.around(0, 0.03 * size) for name in "xy"}, z=dice.around(0, 0.02 * size))
    hand.move(shifted(target, **{name: dice.around(0, 10 * size) for name in ("roll", "pitch", "twist")}), seconds)


def _slide(hand: Performance) -> None:
    dice = hand.dice
    _adjust(hand, dice.between(0.3, 0.9), size=1.2)
    hand.hold(-0.2)
    hand.move(hand.pose._replace(**curled(dice, dice.between(0.1, 0.8), 0.1)), dice.between(0.3, 0.9))


def _shake(hand: Performance) -> None:
    dice = hand.dice
    hertz, cycles = dice.between(1.8, 4), dice.count(3, 7) / 2
    channel, size = dice.pick({("x", 0.04): 1, ("y", 0.04): 2, ("z", 0.04): 1, ("twist", 40): 1, ("pitch", 25): 1})
    hand.swing(cycles, hertz, 0, **{channel: size * dice.between(0.4, 1.3) * dice.side()})
    hand.hold(cycles / hertz)


def _wriggle(hand: Performance) -> None:
    dice = hand.dice
    seconds = dice.between(0.4, 1.2)
    for finger, size in curled(dice, dice.between(0.08, 0.2)).items():
        hertz = dice.between(2, 5)
        hand.swing(seconds * hertz, hertz, dice.between(0, 1), **{finger: size})
    hand.hold(seconds)


# What anyone does at a desk, as against movement that comes close to a gesture.
EVERYDAY = (wave, talk, touch_the_face, eat, drink, type_on_keys, fidget, reach_for_something)

# What only a strict judge can tell from a casual gesture.
NEAR_MISSES = (greet, salute, move_up_or_down, carry_a_shape, sweep_while_talking, count_on_fingers, sign_language)

# How often each is drawn for training.
ACTIVITIES: dict[Callable[[Performance], None], float] = {
    raise_and_rest: 3,
    wave: 2,
    greet: 4,
    salute: 2.5,
    show_a_palm: 1.5,
    draw_circles: 1.5,
    move_up_or_down: 1.5,
    pull_back: 0.5,
    count_on_fingers: 2.5,
    carry_a_shape: 2.5,
    wander: 1,
    sign_language: 4,
    talk: 7,
    sweep_while_talking: 1.5,
    fidget: 1.2,
    touch_the_face: 2,
    eat: 0.5,
    drink: 0.5,
    type_on_keys: 0.5,
    reach_for_something: 1,
}
