"""Plays each recording once through the built-in recogniser, and prepares its clips for training."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gestured.atomic_write import write_atomically
from gestured.errors import GesturedError
from gestured.evaluation.labels import Clip, require_within
from gestured.evaluation.playback import is_track, length_of, play
from gestured.recognition.motion import thumbnail
from gestured.recognition.pixels import PICTURE_SIDE
from gestured.recognition.recognizer import Recognizer
from gestured.recognition.result import Result
from gestured.recognition.scene import observations_of
from gestured.recognition.scheduler import Attention
from gestured.training.recorded.prepared_clip import compressed, write_prepared
from gestured.training.recorded.stroke_times import find_strokes

LONGEST_GESTURE_CLIP = 60  # seconds
_PIECE = 8  # seconds; a clip of no gesture may be of any length, and is cut into pieces
_FEWEST_FRAMES = 4


class _Frame(NamedTuple):
    result: Result
    jpeg: bytes


@dataclass
class Preparation:
    """What came of one recording."""

    prepared: list[tuple[int, str]] = field(default_factory=list)  # which of its clips each is from, and its name
    problems: list[str] = field(default_factory=list)


def prepare(folder: Path, with_pictures: bool, clips: list[Clip]) -> Preparation:
    """The clips are all of one file. What `folder` already holds of them is not made again."""
    try:
        index = _index(folder, clips, with_pictures=True)  # clips with pictures serve any training
        index = index if index.exists() else _index(folder, clips, with_pictures)
    except OSError as error:
        return Preparation(problems=[f"{clips[0].file}: {error.strerror}"])
    if not index.exists():
        index.parent.mkdir(parents=True, exist_ok=True)
        try:
            result = _read(index, with_pictures, clips)
        except GesturedError as error:
            return Preparation(problems=[str(error)])
        write_atomically(index, json.dumps(vars(result)).encode())
    return Preparation(*json.loads(index.read_bytes()).values())


def _index(folder: Path, clips: list[Clip], with_pictures: bool) -> Path:
    file = clips[0].file
    status, labels = file.stat(), [(clip.start, clip.end, clip.gestures, clip.tolerated) for clip in clips]
    identity = file.resolve(), status.st_size, status.st_mtime_ns, labels, with_pictures
    name = hashlib.sha256(repr(identity).encode()).hexdigest()[:24]
    return folder / name[:2] / f"{name}.json"  # some file systems are slow with very many files in a folder


def _read(index: Path, with_pictures: bool, clips: list[Clip]) -> Preparation:
    if clips[0].file.is_file():
        require_within(clips, length_of(clips[0].file))
    result, unseen = Preparation(), set(range(len(clips)))
    for number, frames in _pieces(clips, with_pictures):
        clip, path = clips[number], index.with_name(f"{index.stem}-{len(result.prepared)}")
        if len(frames) >= _FEWEST_FRAMES:
            unseen.discard(number)
            try:
                _keep(path, clip, frames)
                result.prepared.append((number, str(path.relative_to(index.parent.parent))))
            except GesturedError as error:
                result.problems.append(f"{_described(clip)}: {error}")
    result.problems += [f"{_described(clips[number])}: under {_FEWEST_FRAMES} frames" for number in sorted(unseen)]
    return result


def _pieces(clips: list[Clip], with_pictures: bool) -> Iterator[tuple[int, list[_Frame]]]:
    def place(frame: _Frame) -> tuple[int, int] | None:
        time = frame.result.time
        number = next((number for number, clip in enumerate(clips) if clip.start <= time < clip.end), None)
        if number is None:
            return None
        clip = clips[number]
        if clip.gestures and time - clip.start > LONGEST_GESTURE_CLIP:
            raise GesturedError(f"{_described(clip)}: a clip of a gesture may last {LONGEST_GESTURE_CLIP} s at most")
        return number, 0 if clip.gestures else int((time - clip.start) / _PIECE)

    for where, frames in groupby(_frames(clips[0].file, with_pictures), place):
        if where:
            yield where[0], list(frames)


def _frames(file: Path, with_pictures: bool) -> Iterator[_Frame]:
    for step in play(_recognizer(), file):
        if step.frame is not None or is_track(file):  # the last step of a video only repeats a frame
            jpeg = compressed(thumbnail(step.frame, PICTURE_SIDE)) if step.frame is not None and with_pictures else b""
            yield _Frame(step.result, jpeg)


def _keep(path: Path, clip: Clip, frames: list[_Frame]) -> None:
    seen = observations_of([frame.result.scene for frame in frames])
    scores = {name: np.array([frame.result.scores[name] for frame in frames]) for name in frames[0].result.scores}
    strokes = find_strokes(clip.gestures, seen, scores)
    write_prepared(path, seen, strokes, clip.tolerated, [frame.jpeg for frame in frames if frame.jpeg])


@cache
def _recognizer() -> Recognizer:
    """A new MotionNet must not inherit what the built-in one misses."""
    return Recognizer(attention=Attention.ALWAYS)


def _described(clip: Clip) -> str:
    return f"{clip.file} at {clip.start:g} s" if clip.start else str(clip.file)
