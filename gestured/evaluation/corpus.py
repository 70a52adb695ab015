"""Runs the recordings of a labels file once, and scores them at any threshold."""

import bisect
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from gestured.evaluation.labels import Clip, require_within
from gestured.evaluation.playback import is_track, length_of, play
from gestured.evaluation.scoring import Tally
from gestured.evaluation.workers import in_parallel
from gestured.gestures import POSES, SLIDES, Event
from gestured.recognition.recognizer import Recognizer
from gestured.recognition.single_time import SingleTimeFilter, Timing, Verdict

T = TypeVar("T")
K = TypeVar("K")

_VIDEO_COST = 8  # roughly, against a track of the same length
_FAINT = 0.2  # a score below any threshold that is tried, which no later verdict is asked about


@dataclass(frozen=True)
class ClipEvents:
    clip: Clip
    events: list[Event]

    @property
    def is_failure(self) -> bool:
        return tally([self]).errors > 0


@dataclass(frozen=True)
class Played:
    """What came of one file."""

    events: list[Event]
    wakings: list[Event]
    verdicts: list[Verdict]  # of the frames in which it was awake


@dataclass(frozen=True)
class CorpusRun:
    classes: tuple[str, ...]
    sets: Collection[str]
    files: list[tuple[list[Clip], Played]]

    def outcomes(self, threshold: float | None = None) -> list[ClipEvents]:
        """As they were, or with the strokes filtered again at another threshold, which no score depends on.

        A set that names no pose is scored on the strokes alone.
        """
        poses = {*POSES, *SLIDES} - {*self.classes}
        with_poses = {clip.set for clips, _ in self.files for clip in clips if poses & {*clip.gestures}}
        outcomes = []
        for clips, played in self.files:
            events = played.events if threshold is None else self._filtered_again(played, threshold)
            for outcome in share_out(clips, events):
                kept = [each for each in outcome.events if outcome.clip.set in with_poses or each.gesture not in poses]
                outcomes += [ClipEvents(outcome.clip, kept)] if outcome.clip.set in self.sets else []
        return outcomes

    def wakings(self) -> Counter[str]:
        """In each set."""
        outcomes = (outcome for clips, played in self.files for outcome in share_out(clips, played.wakings))
        return Counter(outcome.clip.set for outcome in outcomes for _ in outcome.events)

    def _filtered_again(self, played: Played, threshold: float) -> list[Event]:
        single_time = SingleTimeFilter(self.classes, dict.fromkeys(self.classes, threshold))
        others = [event for event in played.events if event.gesture not in self.classes or event in played.wakings]
        return sorted([*others, *filter(None, map(single_time.update, played.verdicts))], key=lambda event: event.time)


def run_corpus(
    make_recognizer: Callable[[], Recognizer],
    clips: list[Clip],
    sets: Collection[str],
    advance: Callable[[float], None] = lambda part: None,
    cores: int | None = None,
) -> CorpusRun:
    """Plays the files that hold clips of those sets. `advance` is told each file's part of the work."""
    by_file = grouped(clips, lambda clip: clip.file)
    costs = {path: _cost(path, its) for path, its in by_file.items() if any(clip.set in sets for clip in its)}
    for path in costs:  # a wrong name or time should not surface after minutes of work
        require_within(by_file[path], length_of(path))
    files, total, jobs = [], sum(costs.values()), [by_file[path] for path in costs]
    for path, played in zip(costs, in_parallel(partial(_played, make_recognizer), jobs, cores=cores), strict=True):
        files.append((by_file[path], played))
        advance(costs[path] / total)
    return CorpusRun(make_recognizer().classes, sets, files)


def _played(make_recognizer: Callable[[], Recognizer], clips: list[Clip]) -> Played:
    """The clips are those of one file. Each that begins with the wake gesture begins asleep."""
    recognizer, played, stirred = make_recognizer(), Played([], [], []), -math.inf
    sleeps = sorted(clip.start for clip in clips if clip.gestures[:1] == (recognizer.wake,))
    for step in play(recognizer, clips[0].file):
        result = step.result
        if sleeps and sleeps[0] <= result.time + recognizer.interval:
            del sleeps[0]
            if result.state != "asleep":
                recognizer.reset()  # `sleep` would wait for a palm that is up already to go
        played.events.extend(result.events)
        played.wakings.extend(result.events[:1] if result.woke else ())
        if result.state != "asleep" and not result.woke and (verdict := recognizer.verdict):
            stirred = result.time if max(result.scores.values()) > _FAINT else stirred
            unmeant = verdict.unmeant() if result.time - stirred < Timing.wary_doubt + Timing.queue else ()
            played.verdicts.append(replace(verdict, unmeant=partial(frozenset, unmeant)))
    return played


def _cost(path: Path, clips: list[Clip]) -> float:
    return max(clip.end for clip in clips) * (1 if is_track(path) else _VIDEO_COST)


def share_out(clips: list[Clip], events: Iterable[Event]) -> list[ClipEvents]:
    """An event belongs to the last clip that started before it; one before them all belongs to none."""
    outcomes = [ClipEvents(clip, []) for clip in sorted(clips, key=lambda clip: clip.start)]
    for event in events:
        if started := bisect.bisect(outcomes, event.time, key=lambda outcome: outcome.clip.start):
            outcomes[started - 1].events.append(event)
    return outcomes


def tally(outcomes: Iterable[ClipEvents]) -> Tally:
    total = Tally()
    for outcome in outcomes:
        clip = outcome.clip
        total.add(clip.gestures, [event.gesture for event in outcome.events], clip.end - clip.start, clip.tolerated)
    return total


def tally_sets(outcomes: Iterable[ClipEvents]) -> dict[str, Tally]:
    return {name: tally(group) for name, group in grouped(outcomes, lambda outcome: outcome.clip.set).items()}


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups
