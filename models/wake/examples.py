"""Small pictures with and without an open palm, each beside the same view a moment earlier."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from gestured.capture.pictures import read_pictures
from gestured.capture.video import read_video
from gestured.frames import ArrayFrame, shrunk
from gestured.hand import FINGERS, MIDDLE, PALM, THUMB, WRIST, palm_length
from gestured.recognition.hand_networks import Sighting, hand_networks
from gestured.recognition.palm import is_open_palm
from gestured.recognition.search import region_at
from gestured.simulation import postures
from gestured.simulation.dice import Dice
from gestured.simulation.episode import Episode, Setting
from gestured.simulation.film import Film, Staging
from gestured.simulation.skeleton import Pose
from gestured.training.batches import Examples

SIDE = 80  # pixels of an example, of which training shows a part
# A label is the hand's crop in pixels, and whether it is to be spotted: 1, 0, or NaN for either.
X, Y, CROP_SIDE, ANGLE, IS_PALM = range(5)
_FINE = 3 * SIDE  # photos are cut out at this size, and then shrunk
_SHORTEST, _LONGEST, _TOO_LONG = 2.8, 20, 28  # pixels of a palm; a longer one is for the shrunk copy to spot
_SHORTEST_FIST = 8  # a raised fist may be about to open, but a far one is like any speck
_HALF_CURLED = 1.15  # a finger's reach
_POSES, _APART = 6, 1.5  # of each simulated person, and the seconds between two
_PHOTOS, _MOST_OF_A_VIDEO = 5, 40  # with each of them, and photos in all from one video
_GRID = 24  # cells along a photo, among which a part is chosen

_Example = tuple[np.ndarray, np.ndarray]  # [now and earlier, SIDE, SIDE, 3], and the label


class Photo(NamedTuple):
    picture: np.ndarray
    earlier: np.ndarray  # of a still, the same
    hand: Sighting | None  # the most open one


def photos(path: Path) -> Iterator[Photo]:
    """Of a video, or a folder of numbered stills. The hand networks label them."""
    if path.is_dir():
        pairs = [(picture, picture) for _, picture in read_pictures(path)]
    else:
        frames = list({round(3 * time / _APART): frame for time, frame in read_video(path)}.values())
        pairs = [(frame, frames[max(index - 3, 0)]) for index, frame in enumerate(frames)]
        pairs = pairs[:: 1 + len(pairs) // _MOST_OF_A_VIDEO]
    return (Photo(picture, earlier, _most_open_hand(picture)) for picture, earlier in pairs)


def examples(photos: Sequence[Photo], seed: str) -> Examples:
    """Of a simulated person and some photos. The photos are few, so their hands and faces are also pasted elsewhere."""
    dice = Dice(seed)
    palms = [photo for photo in photos if photo.hand and is_open_palm(photo.hand)]

    def any_of(some: Sequence[Photo]) -> Photo:
        return some[dice.count(0, len(some) - 1)]

    def any_hand() -> tuple[np.ndarray, Sighting]:
        picture, _, hand = any_of(palms if dice.chance(0.7) else photos)
        return (picture, hand) if hand else any_hand()

    made = [*_simulated(dice), *(_photographed(dice, any_of(photos)) for _ in range(_PHOTOS))]
    for example in [example for example in made if example[1][IS_PALM] == 0]:
        if dice.chance(0.3):
            made.append(_with_a_hand(dice, example, *any_hand()))
        elif dice.chance(0.6) and (other := _photographed(dice, any_of(photos)))[1][IS_PALM] == 0:
            made.append(_with_a_patch(dice, example, other[0]))
    made.append(_just_raised(dice, *any_hand()))
    pairs, labels = map(np.stack, zip(*made, strict=True))
    return pairs, labels


def _simulated(dice: Dice) -> list[_Example]:
    rows = round(dice.pick({dice.between(88, 138): 4, dice.scale(45, 90): 1}))
    setting = replace(Setting.random(dice), distance=dice.scale(0.35, 3.8))
    poses = np.array([_any_pose(dice, 3 if number % 2 else 0.3) for number in range(_POSES)])
    recording = replace(Episode(dice, setting).record(), time=np.arange(_POSES) * _APART, poses=poses)
    staging = Staging(2 * rows, dice.between(0, 1), "dim" if dice.chance(0.5) else "bright", dice.scale(0.3, 4))
    frames = (cv2.resize(frame, None, None, 0.5, 0.5, cv2.INTER_AREA) for _, frame in Film(recording, staging, dice))
    made = []
    for (earlier, now), points in zip(pairwise(frames), recording.seen_points[1:, :, :2] * rows, strict=True):
        spare = np.array(now.shape[1::-1]) - SIDE
        corner = points.mean(axis=0) - SIDE / 2 + dice.arrays.normal(0, 12, 2)
        corner = np.rint(corner).clip(np.minimum(spare, 0), np.maximum(spare, 0))
        parts = [cv2.getRectSubPix(each, (SIDE, SIDE), (corner + (SIDE - 1) / 2).tolist()) for each in (now, earlier)]
        made.append((np.stack(parts), _label(points - corner)))
    return made


def _any_pose(dice: Dice, odds_of_a_palm: float) -> Pose:
    palm = postures.raised(dice, postures.open_palm(dice))
    if dice.chance(0.4):  # fingers together, as many people hold them
        palm = palm._replace(spread=dice.between(-0.2, 0.2), thumb=dice.between(0.1, 0.6))
    raised = postures.raised(dice, dice.pick({postures.fist: 1, postures.any_shape: 1})(dice))
    anywhere = postures.anywhere(dice, postures.any_shape(dice))
    pose = dice.pick({palm: odds_of_a_palm, postures.at_rest(dice): 0.6, raised: 0.2, anywhere: 0.3})
    return postures.drifted(dice, pose, 0.05)


def _photographed(dice: Dice, photo: Photo) -> _Example:
    """Mostly where it is skin-coloured or detailed. All in it has moved a little, so change alone is no sign."""
    small = shrunk(photo.picture, _GRID).astype(np.float32) + 20
    interest = ((small[..., 2] / small[..., 1] - 1).clip(0.01, 0.3) * np.abs(cv2.Laplacian(small[..., 1], -1))).ravel()
    cell = np.searchsorted(interest.cumsum(), dice.between(0, 0.999) * interest.sum())
    centre = (np.array([cell % _GRID, cell // _GRID]) + 0.5) / _GRID * photo.picture.shape[1::-1]
    tilt = dice.pick({dice.around(0, 12): 3, dice.between(-180, 180): 1})
    view = _view(dice, centre, dice.scale(60, 600) / len(photo.picture), tilt)
    points = _seen(photo.hand, photo.picture, view) if photo.hand else None
    return np.stack([_cut(photo.picture, view), _cut(photo.earlier, _moved(dice, view, 40))]), _label(points)


def _just_raised(dice: Dice, picture: np.ndarray, hand: Sighting) -> _Example:
    """A photo at any distance. In the earlier picture, what lies beside the hand has taken its place."""
    view, points = _view_of(dice, picture, hand)
    beside = _cut(picture, view + np.outer(dice.arrays.normal(0, 1, 2) * _hand(points).crop.side * 2, (0, 0, 1)))
    earlier = _pasted(_cut(picture, _moved(dice, view, 3)), beside, _outline(dice, points, 1.7))
    return np.stack([_cut(picture, view), earlier]), _label(points)


def _with_a_hand(dice: Dice, backdrop: _Example, picture: np.ndarray, hand: Sighting) -> _Example:
    """It is given another size, tilt and skin."""
    (view, points), (now, earlier) = _view_of(dice, picture, hand), backdrop[0]
    skin = _cut(picture, view) * dice.scale(0.35, 1.5) * (now.mean() / picture[::8, ::8].mean()) ** 0.7
    now = _pasted(now, skin * dice.arrays.normal(1, 0.08, 3), _outline(dice, points, 1))
    return np.stack([now, earlier]), _label(points)


def _with_a_patch(dice: Dice, backdrop: _Example, pair: np.ndarray) -> _Example:
    """An oval of a photo that has just come, or has moved, as a head does."""
    mask = np.zeros((_FINE, _FINE), np.uint8)
    size = (dice.scale(0.15, 0.8) * _FINE, dice.scale(0.25, 1) * _FINE)
    cv2.ellipse(mask, ((_FINE / 2, _FINE / 2), size, dice.around(0, 30)), 255, -1)
    (now, earlier), label = backdrop
    patch, was = pair * dice.scale(0.5, 1.8)
    if dice.chance(0.7):
        earlier = _pasted(earlier, was, np.roll(mask, dice.count(-20, 20), dice.count(0, 1)))
    return np.stack([_pasted(now, patch, mask), earlier]), label


def _outline(dice: Dice, points: np.ndarray, thickness: float) -> np.ndarray:
    """A fine mask of a hand and its forearm, along their bones."""
    points, mask = points * _FINE / SIDE, np.zeros((_FINE, _FINE), np.uint8)
    forearm = points[WRIST] + (points[WRIST] - points[MIDDLE[0]]) * [[0], [dice.between(0.3, 2.5)]]
    palm = cv2.convexHull(points[[*PALM, *THUMB[:2]]].astype(np.int32))[:, 0]
    cv2.fillConvexPoly(mask, palm, 255)
    for lines, width in ((points[[THUMB, *FINGERS]], 0.21), (palm[None], 0.25), (forearm[None], 0.55)):
        cv2.polylines(mask, list(lines.astype(np.int32)), False, 255, round(width * thickness * palm_length(points)))
    return mask


def _view_of(dice: Dice, picture: np.ndarray, hand: Sighting) -> tuple[np.ndarray, np.ndarray]:
    """A view of a photo's hand at any size, and the hand's points in it."""
    zoom = dice.scale(1.2 * _SHORTEST, _LONGEST) / hand.palm_length / len(picture)
    view = _view(dice, hand.crop.centre * len(picture), zoom, dice.around(0, 10))
    return view, _seen(hand, picture, view)


def _moved(dice: Dice, view: np.ndarray, most: float) -> np.ndarray:
    return view + dice.arrays.normal(0, dice.scale(0.5, most), (2, 1)) * (0, 0, 1)


def _view(dice: Dice, centre: np.ndarray, zoom: float, degrees: float) -> np.ndarray:
    """[2, 3]: from a photo's pixels to those of a fine example, with `centre` somewhere near its middle."""
    turn = cv2.getRotationMatrix2D((0, 0), degrees, zoom * _FINE / SIDE)[:, :2] * [[dice.scale(0.85, 1.18)], [1]]
    return np.column_stack([turn, dice.arrays.uniform(0.3, 0.7, 2) * _FINE - turn @ centre])


def _cut(picture: np.ndarray, view: np.ndarray) -> np.ndarray:
    fine = cv2.warpAffine(picture, view, (_FINE, _FINE), borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(fine, (SIDE, SIDE), interpolation=cv2.INTER_AREA)


def _seen(hand: Sighting, picture: np.ndarray, view: np.ndarray) -> np.ndarray:
    """[21, 2] in the example's pixels."""
    return (hand.points[:, :2] * len(picture) @ view[:, :2].T + view[:, 2]) * SIDE / _FINE


def _pasted(backdrop: np.ndarray, picture: np.ndarray, fine_mask: np.ndarray) -> np.ndarray:
    share = cv2.resize(fine_mask, (SIDE, SIDE), interpolation=cv2.INTER_AREA)[..., None] / 255
    return (backdrop + (picture - backdrop) * share).clip(0, 255).astype(np.uint8)


def _most_open_hand(picture: np.ndarray) -> Sighting | None:
    (palms, landmarker), frame, aspect = hand_networks(), ArrayFrame(picture), picture.shape[1] / len(picture)
    regions = (region_at(np.array(centre), 0.7, aspect) for centre in product((0.2, 0.5, 0.8), (0.3, 0.7)))
    crops = (crop for region in regions for crop in palms.find(frame, region, 0.4)[:1])
    hands = (landmarker.look(frame, landmarker.look(frame, crop).crop) for crop in crops)
    return max((hand for hand in hands if hand.is_sure), key=lambda h: (is_open_palm(h), min(h.reaches)), default=None)


def _hand(points: np.ndarray) -> Sighting:
    return Sighting(np.pad(points, ((0, 0), (0, 1))), presence=1, rightness=0.5)


def _label(points: np.ndarray | None) -> np.ndarray:
    """From a hand's points [21, 2] in pixels."""
    if points is None:
        return np.array([0, 0, 1, 0, 0], np.float32)
    hand = _hand(points)
    is_fist_near = hand.palm_length >= _SHORTEST_FIST
    is_wanted = is_open_palm(hand) or (is_fist_near and hand.is_presented and hand.is_fist)
    is_alike = min(hand.reaches) > _HALF_CURLED or (is_fist_near and max(hand.reaches) < _HALF_CURLED)
    answer = math.nan if (is_wanted or (is_alike and hand.is_upright)) and hand.palm_length < _TOO_LONG else 0
    if is_wanted and _SHORTEST <= hand.palm_length <= _LONGEST:
        answer = 1
    return np.array([*hand.crop.centre, hand.crop.side, hand.crop.angle, answer], np.float32)
