"""Tells which layout a data set has, and chooses its clips."""

from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path

from gestured.errors import GesturedError
from gestured.evaluation.labels import Clip, read_labels
from gestured.evaluation.playback import is_track
from gestured.gestures import NO_GESTURE
from gestured.training.datasets import jester
from gestured.training.datasets.class_folders import read_class_folders
from gestured.training.datasets.names import class_named
from gestured.training.datasets.split import Split, split


def read_data_set(
    path: Path, keep: Collection[str], private: bool, only_video: bool, tell: Callable[[str], None]
) -> Split:
    """`keep` names the classes that are gestures, or says `all`. A `private` model may use untrainable clips."""
    keeps_all = "all" in keep
    keep = set() if keeps_all else {class_named(name) for name in keep}
    given: list[Clip] = []
    if path.is_dir() and (tables := jester.tables(path, "train")):
        clips = jester.read_table(_only(tables), path)
        if tables := jester.tables(path, "val"):
            given = jester.read_table(_only(tables), path)
        if not keep and not keeps_all:
            keep = {name for clip in (*clips, *given) for name in clip.gestures if name not in jester.OTHER_CLASSES}
    elif path.is_dir() and not (path / "labels.csv").exists():
        clips = read_class_folders(path)
    else:
        clips = _labelled(path / "labels.csv" if path.is_dir() else path, private, tell)
    if only_video and (tracks := sum(is_track(clip.file) for clip in clips)):
        tell(f"Leaving out {tracks} hand tracks, which have no pictures")
        clips = [clip for clip in clips if not is_track(clip.file)]

    names = {name for clip in (*clips, *given) for name in clip.gestures}
    if not names:
        raise GesturedError(
            f"{path}: no clips of gestures; give a folder of videos for each class, Jester's layout, or a labels.csv"
        )
    if missing := sorted(keep - names - {NO_GESTURE}):
        raise GesturedError(f"{path}: there is no clip of {missing[0]}, only of {', '.join(sorted(names))}")
    if keep and (others := sorted(names - keep)):
        tell(f"These count as no gesture, unless --class names them, or is all: {', '.join(others)}")
        clips, given = ([_keeping(clip, keep) for clip in part] for part in (clips, given))
    if both := {clip.file for clip in clips} & {clip.file for clip in given}:
        raise GesturedError(f"{min(both)}: it is listed for both training and validation")
    return Split(clips, given, "of the data set's validation part") if given else split(clips)


def _only(tables: list[Path]) -> Path:
    if len(tables) > 1:
        raise GesturedError(f"cannot tell whether to read {tables[0]} or {tables[1]}; move one away")
    return tables[0]


def _labelled(path: Path, private: bool, tell: Callable[[str], None]) -> list[Clip]:
    clips = read_labels(path)
    if not private and (barred := sum(not clip.trainable for clip in clips)):
        tell(f"Leaving out {barred} clips that are not marked trainable; --private uses them, for a model you keep")
        clips = [clip for clip in clips if clip.trainable]
    try:
        named = [(clip, map(class_named, clip.gestures)) for clip in clips]
        return [replace(clip, gestures=tuple(name for name in names if name != NO_GESTURE)) for clip, names in named]
    except GesturedError as error:
        raise GesturedError(f"{path}: {error}") from None


def _keeping(clip: Clip, keep: Collection[str]) -> Clip:
    return replace(clip, gestures=tuple(name for name in clip.gestures if name in keep))
