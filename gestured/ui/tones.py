"""Short tones, played by the system's own player."""

import shutil
import sys
import wave
from pathlib import Path

import numpy as np

from gestured.actions import Run
from gestured.daemon.folders import runtime_folder
from gestured.desktop import DesktopError
from gestured.desktop.launcher import launch
from gestured.ui.notices import Tone

_PITCHES: dict[Tone, tuple[int, ...]] = {"gesture": (880,), "armed": (660, 990), "disarmed": (990, 660)}  # hertz
_NOTE_LENGTH = 0.09  # seconds
_RATE = 22050
_LOUDNESS = 0.25 * 2**15
_PLAYERS = ("paplay", "pw-play", "aplay", "afplay")


def tone_files() -> dict[Tone, Path]:
    return {tone: runtime_folder() / f"{tone}.wav" for tone in _PITCHES}


def play(tone: Tone) -> None:
    """Does not wait for the end."""
    path = tone_files()[tone]
    if not path.exists():
        _write(path, _PITCHES[tone])
    if sys.platform == "win32":
        import winsound

        winsound.PlaySound(str(path), winsound.SND_FILENAME | winsound.SND_ASYNC)
    elif player := next(filter(shutil.which, _PLAYERS), None):
        launch(Run((player, str(path))))
    else:
        raise DesktopError(f'"sound: true" needs one of {", ".join(_PLAYERS)}')


def _write(path: Path, pitches: tuple[int, ...]) -> None:
    times = np.arange(round(_NOTE_LENGTH * _RATE)) / _RATE
    notes = [np.sin(2 * np.pi * pitch * times) * np.hanning(len(times)) for pitch in pitches]
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        file.writeframes((np.concatenate(notes) * _LOUDNESS).astype(np.int16).tobytes())
