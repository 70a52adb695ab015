"""Cuts a stream of hand points into performances, at the performer's own pace."""

from collections.abc import Iterable, Iterator

import numpy as np

from gestured.hand import Track
from gestured.teaching.demonstration import FEWEST_SIGHTINGS, Refusal
from gestured.teaching.example import Example
from gestured.teaching.formats import LONGEST_EXAMPLE

Sample = tuple[float, np.ndarray, float]  # the time, points [21, 3] as in a track, and the aspect

# Seconds.
AWAY = 0.8  # a shorter gap is the tracker's
_RESTED = 1.8  # for a hand that stays in view
_LONGEST_TRY = 15.0  # a trembling hand never rests
_SHORTEST_TRY = 0.5
_LOOK_EVERY = 0.25
_MARGIN = 0.5  # kept around the hand


def samples_of(track: Track) -> Iterator[Sample]:
    return ((time, points, track.aspect) for time, points in zip(track.time.tolist(), track.points, strict=True))


def track_of(samples: list[Sample]) -> Track:
    time, points, aspects = zip(*samples, strict=True)
    return Track(np.array(time), np.array(points, np.float32), aspects[0])


class Tries:
    """A try ends when the hand leaves, or has come to rest after doing more than being raised."""

    def __init__(self) -> None:
        self._samples: list[Sample] = []
        self._seen_at = self._looked_at = 0.0
        self._is_sequel = False  # the hand has stayed in view since the last try

    def add(self, sample: Sample) -> Track | None:
        """Gives a try once it is over."""
        (time, points, aspect), over = sample, None
        if self._samples and (not 0 <= time - self._seen_at <= AWAY or aspect != self._samples[0][2]):
            over = self.finish()
        if has_hand := np.isfinite(points).all():
            self._seen_at = time
        elif not self._samples:
            return over
        self._samples.append(sample)
        if time - self._samples[0][0] > _LONGEST_TRY:
            over = self.finish()
            self._samples, self._is_sequel = [sample] if has_hand else [], True
        elif has_hand and time - self._samples[0][0] > _RESTED and time - self._looked_at >= _LOOK_EVERY:
            self._looked_at, over = time, self._if_rested(time)
        return over

    def finish(self) -> Track | None:
        """The try in progress: not a glimpse, nor the mere lowering of a hand that has rested after its performance."""
        samples, is_sequel, self._samples, self._is_sequel = self._samples, self._is_sequel, [], False
        if samples and (example := Example(track_of(samples))).has_hand.sum() >= FEWEST_SIGHTINGS:
            is_more = not is_sequel or example.movement or example.was_raised
            if is_more and np.ptp(example.time) >= _SHORTEST_TRY:
                return example.track
        return None

    def _if_rested(self, time: float) -> Track | None:
        example = Example(track_of(self._samples))
        if example.ends_still(_RESTED):
            core = example.movement
            if (core and time - core.end >= _RESTED) or (example.was_raised and example.was_lowered):
                self._samples, self._is_sequel = self._samples[-1:], True
                return example.track
            if not core and not example.was_raised:  # still waiting
                self._samples = [each for each in self._samples if time - each[0] <= _RESTED]
        return None


def tries(samples: Iterable[Sample]) -> list[Track]:
    cutter = Tries()
    return list(filter(None, [*map(cutter.add, samples), cutter.finish()]))


def trimmed(track: Track, number: int) -> Track:
    """One performance: the longest time for which the hand was in view, with time counted from just before it."""
    seen = track.time[np.isfinite(track.points).all(axis=(1, 2))]
    longest = max(np.split(seen, np.flatnonzero(np.diff(seen) > AWAY) + 1), key=len)
    if len(longest) < FEWEST_SIGHTINGS:
        raise Refusal(f"no hand was found in example {number}; come closer, and light your hand from the front")
    if np.ptp(longest) > LONGEST_EXAMPLE - 2 * _MARGIN:
        raise Refusal(f"example {number} lasts {np.ptp(longest):.0f} s; cut it to one performance")
    kept = (track.time >= longest[0] - _MARGIN) & (track.time <= longest[-1] + _MARGIN)
    return Track(track.time[kept] - track.time[kept][0], track.points[kept].astype(np.float32), track.aspect)
