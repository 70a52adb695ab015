"""Which programs are recording sound, according to PulseAudio or PipeWire."""

import json
import re
from contextlib import suppress

from gestured.desktop.programs import output_of
from gestured.desktop.values import DesktopError

_PROGRAM = "application.process.binary"


def programs_recording() -> set[str]:
    """The names of their executables. Not process ids: a browser has camera and microphone in different ones."""
    for ask in (_ask_pulseaudio, _ask_pipewire):
        with suppress(DesktopError, ValueError):
            return ask()
    return set()


def _ask_pulseaudio() -> set[str]:
    return set(re.findall(rf'{_PROGRAM} = "(.+)"', output_of("pactl", "list", "source-outputs")))


def _ask_pipewire() -> set[str]:
    objects, _ = json.JSONDecoder().raw_decode(output_of("pw-dump"))  # what changes meanwhile follows as further lists
    properties = {each["id"]: (each.get("info") or {}).get("props") or {} for each in objects}
    streams = [each for each in properties.values() if each.get("media.class") == "Stream/Input/Audio"]
    names = (stream.get(_PROGRAM) or properties.get(stream.get("client.id"), {}).get(_PROGRAM) for stream in streams)
    return set(filter(None, names))
