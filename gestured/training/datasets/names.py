"""The names of classes: as data sets write them, and in a mirror."""

from collections.abc import Collection

from gestured.gestures import GESTURES, NO_GESTURE
from gestured.teaching.store import checked_name

# Jester's classes that are our gestures, or none.
JESTER_NAMES = {
    "Swiping Left": "swipe_left",
    "Swiping Right": "swipe_right",
    "Swiping Up": "swipe_up",
    "Swiping Down": "swipe_down",
    "Pushing Hand Away": "push",
    "Pulling Hand In": "fold_up",
    "Turning Hand Clockwise": "turn_clockwise",
    "Turning Hand Counterclockwise": "turn_counterclockwise",
    "Zooming In With Full Hand": "fist_to_palm",
    "Zooming Out With Full Hand": "palm_to_fist",
    "No gesture": NO_GESTURE,
    "Doing other things": NO_GESTURE,
}
_OTHER_NAMES = {"clockwise": "turn_clockwise", "counterclockwise": "turn_counterclockwise", "none": NO_GESTURE}

_SIDES = (("left", "right"), ("clockwise", "counterclockwise"), ("cw", "ccw"))
_OTHER_SIDE = {one: other for pair in _SIDES for one, other in (pair, pair[::-1])}


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


_KNOWN = {
    _letters(name): ours for name, ours in ({name: name for name in GESTURES} | JESTER_NAMES | _OTHER_NAMES).items()
}


def class_named(written: str) -> str:
    """`Swiping Left` and `SwipeLeft` are `swipe_left`; `Thumb Up` is `thumb_up`."""
    return _KNOWN.get(_letters(written)) or checked_name(written)


def classes_of(names: Collection[str]) -> tuple[str, ...]:
    """No gesture first. Flipped clips teach the other side of a gesture, so that is a class too."""
    named = {*names, *filter(None, map(in_a_mirror, names))} - {NO_GESTURE}
    return NO_GESTURE, *(name for name in GESTURES if name in named), *sorted(named - set(GESTURES))


def in_a_mirror(name: str) -> str | None:
    """None if its name does not tell: flipped, `next` might be `previous`."""
    other = "_".join(_OTHER_SIDE.get(word, word) for word in name.split("_"))
    return other if other != name or name in (NO_GESTURE, *GESTURES) else None


def mirror_places(classes: tuple[str, ...]) -> tuple[list[int], list[bool]]:
    """For each class, the index of what it is in a mirror, and whether that is known. If not, its own index."""
    others = [in_a_mirror(name) for name in classes]
    places = [classes.index(other or name) for name, other in zip(classes, others, strict=True)]
    return places, [other is not None for other in others]
