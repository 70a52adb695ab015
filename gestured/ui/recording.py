"""Asks for gestures one by one, and films each as a labelled clip."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from gestured.capture.video import write_video
from gestured.errors import GesturedError
from gestured.gestures import NO_GESTURE
from gestured.teaching.demonstration import FEWEST_SIGHTINGS
from gestured.teaching.recordings import HandReader
from gestured.ui.instructions import INSTRUCTIONS, title

TimedPicture = tuple[float, np.ndarray]

READING_TIME = 3.0  # seconds between a prompt and its clip
_INTERRUPTED = 1.0  # seconds without a frame
_OTHER_THINGS = (
    "Talk with your hands.",
    "Touch your face, or fix your hair.",
    "Raise an open hand, hold it still, and lower it.",
    "Pretend to drink.",
    "Type, or reach for something.",
    "Lean, nod and look around.",
)


def prompts(gestures: Sequence[str], takes: int) -> list[tuple[str, str]]:
    """Classes and what to do, in rounds, so that a set that is cut short is still even."""
    other_things, asked = itertools.cycle(_OTHER_THINGS), []
    for name in list(gestures) * takes:
        how = next(other_things) if name == NO_GESTURE else INSTRUCTIONS.get(name, "Raise your hand and make it once.")
        asked.append((name, how if name == NO_GESTURE else f"{how} Then lower your hand."))
    return asked


def record(
    frames: Iterator[TimedPicture],
    asked: Sequence[tuple[str, str]],
    folder_of: Callable[[str], Path],
    seconds: float,
    say: Callable[[str], None],
) -> Iterator[Path]:
    """Gives each clip once it is saved. A spoilt clip is asked for again. It ends early if the frames do."""
    for number, (name, how) in enumerate(asked, 1):
        while True:
            say(f"{number} of {len(asked)}. {title(name)}: {how}")
            if not _during(frames, READING_TIME):
                return
            say("  Go!")
            if not (clip := _during(frames, seconds)):
                return
            if not (flaw := _flaw(clip, needs_a_hand=name != NO_GESTURE)):
                break
            say(f"  {flaw} Once more.")
        yield _saved(clip, folder_of(name))


def _during(frames: Iterator[TimedPicture], seconds: float) -> list[TimedPicture]:
    """Empty if they end sooner."""
    taken = []
    for time, picture in frames:
        taken.append((time, picture.copy()))  # a camera reuses its own
        if time - taken[0][0] >= seconds:
            return taken
    return []


def _flaw(clip: list[TimedPicture], needs_a_hand: bool) -> str | None:
    if np.diff([time for time, _ in clip]).max() > _INTERRUPTED or len({picture.shape for _, picture in clip}) > 1:
        return "The camera was interrupted."
    reader = HandReader(None)
    sightings = (each for each in clip if reader.wants(each[0]) and math.isfinite(reader.read(*each)[1].sum()))
    if needs_a_hand and len(list(itertools.islice(sightings, FEWEST_SIGHTINGS))) < FEWEST_SIGHTINGS:
        return "No hand was seen; keep it in the picture, lit from the front."
    return None


def _saved(clip: list[TimedPicture], folder: Path) -> Path:
    """Under the first free number. `train` passes over the hidden draft, should this be cut short."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = next(path for n in itertools.count(1) if not (path := folder / f"{n:03}.mp4").exists())
        draft = path.with_name(f".{path.name}")
        write_video(draft, [picture for _, picture in clip], rate=(len(clip) - 1) / (clip[-1][0] - clip[0][0]))
        return draft.rename(path)
    except OSError as error:
        raise GesturedError(f"{folder}: {error.strerror}") from None
